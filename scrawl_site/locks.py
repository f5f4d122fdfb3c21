"""Locks among the processes of one data folder. SQLite's are portable, and die with their holder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from scrawl_site.errors import Problem

_PATIENCE_SECONDS = 600
_SET_UP, _IN_USE = "set-up.lock", "in-use.lock"


@contextmanager
def setting_up(folder: Path) -> Iterator[None]:
    """Makes processes that start together take turns."""
    with closing(_take(folder / _SET_UP, "BEGIN EXCLUSIVE", _PATIENCE_SECONDS)):
        yield


@cache
def mark_in_use(folder: Path) -> sqlite3.Connection:
    """Shared with other servers. The cache keeps it, and so holds it, for the life of the process."""
    return _take(folder / _IN_USE, "BEGIN; SELECT 1 FROM sqlite_master", _PATIENCE_SECONDS)


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Refused while a server runs. One that starts meanwhile waits."""
    busy = "SCRAWL is running on this database. Stop it, then try again. Nothing was changed."
    with closing(_take(folder / _IN_USE, "BEGIN EXCLUSIVE", 1, busy)):
        yield


def _take(path: Path, statements: str, seconds: float, busy: str = "") -> sqlite3.Connection:
    try:
        lock = sqlite3.connect(path, timeout=seconds, check_same_thread=False)
        # With no journal nothing is written, so this works on a full disk.
        lock.executescript(f"PRAGMA journal_mode=OFF; {statements}")
    except sqlite3.Error as error:
        if busy and error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Problem(busy) from error
        raise Problem(f"Cannot lock {path}: {error}.") from error
    return lock
