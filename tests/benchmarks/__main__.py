"""Times SCRAWL beside a floor measured in the same run, and prints Markdown. Fails if a target is missed."""

import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.benchmarks.report import Report

PARTS = [
    "moves",
    "pages",
    "clicks",
    "journal",
    "crowds",
    "transfers",
    "neighbours",
    "footprint",
    "commands",
    "odds",
    "prompts",
    "reading",
]


def main():
    parser = ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="few rounds and a short journal; never fails")
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}")
    report = Report()
    with TemporaryDirectory(prefix="scrawl-benchmarks-") as folder:
        set_up_django(Path(folder) / "scrawl")
        # Every server and command starts from compiled modules, as an installed one does.
        os.environ.update(PYTHONPYCACHEPREFIX=f"{folder}/bytecode", PYTHONDONTWRITEBYTECODE="")
        from tests.benchmarks.bench import Bench

        with Bench(Path(folder), args.quick) as bench:
            for part in args.parts or PARTS:
                import_module(f"tests.benchmarks.{part}").run(bench, report)
    print(f"{len(report.figures) - report.missed} of {len(report.figures)} targets met.")
    return int(bool(report.missed) and not args.quick)


def set_up_django(data_folder):
    """On the server's own database, so that campaigns can be put there."""
    for name in [name for name in os.environ if name.startswith(("SCRAWL_", "DATABASE_URL"))]:
        del os.environ[name]
    os.environ.update(SCRAWL_DATA_DIR=str(data_folder), DJANGO_SETTINGS_MODULE="scrawl_site.settings")
    django.setup()


if __name__ == "__main__":
    sys.exit(main())
