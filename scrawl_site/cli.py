"""The `scrawl` command. Each module in `scrawl_site.commands` is a subcommand; the rest are Django's."""

import argparse
import ast
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from scrawl_site.errors import Problem

HELP = """\
usage: scrawl [COMMAND] [OPTIONS]

A referee for SCRAWL, Stuart Lloyd's solo d6 game. With no command, it serves the game.

commands:
{commands}

`scrawl COMMAND --help` gives a command's options, and `scrawl --version` the version.
Any other command goes to Django: `scrawl help --commands` lists those.

environment:
  SCRAWL_DATA_DIR  Where the database, backups and secret key live (default: your data folder).
  DATABASE_URL     A PostgreSQL database to use instead of SQLite.
  SCRAWL_URL       The public https:// address, when hosting behind a proxy."""


def main(argv: list[str] | None = None) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scrawl_site.settings")
    use_utf8()
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except Problem as problem:
        print(f"scrawl: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, `head` say, has had enough. Stop Python complaining as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def use_utf8() -> None:
    """Piped on Windows, these would use a code page that cannot spell every path and name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _dispatch(argv: list[str]) -> int:
    if argv in (["-h"], ["--help"], ["help"]):
        print(_help())
        return 0
    if argv == ["--version"]:
        from importlib.metadata import version

        print(f"scrawl {version('scrawl')}")
        return 0
    if not argv or argv[0].startswith("-"):
        return _run("serve", argv)
    if argv[0] == "help" and argv[1] in _commands():
        return _run(argv[1], ["--help"])
    if argv[0].lower() in _commands():
        return _run(argv[0].lower(), argv[1:])
    return _run_django(argv)


def _commands() -> dict[str, Path]:
    files = sorted((Path(__file__).parent / "commands").glob("[!_]*.py"))
    return {file.stem.replace("_", "-"): file for file in files}


def _help() -> str:
    # Docstrings are read, not imported: importing every command would load the whole game.
    lines = []
    for name, file in _commands().items():
        summary = (ast.get_docstring(ast.parse(file.read_bytes())) or "").partition("\n")[0]
        lines.append(f"  {name:<16} {summary}")
    return HELP.format(commands="\n".join(lines))


def _run(name: str, argv: list[str]) -> int:
    command = import_module(f"scrawl_site.commands.{_commands()[name].stem}")
    parser = argparse.ArgumentParser(prog=f"scrawl {name}", description=command.__doc__)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_args(argv))
    return status


def _run_django(argv: list[str]) -> int:
    from django.core.management import execute_from_command_line

    from scrawl_site.database import explained

    with explained():
        execute_from_command_line(["scrawl", *argv])
    return 0
