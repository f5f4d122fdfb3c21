"""Go back to a backup, keeping a copy of the database it replaces. Stop the server first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from scrawl_site import backups, database


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a file made by `scrawl backup`")


def run(args: Namespace) -> int:
    if kept := backups.restore(args.file):
        print(f"The database it replaces is kept as {kept}")
    with database.migrated():
        print(f"Restored {args.file}.")
    return 0
