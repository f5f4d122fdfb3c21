"""Copies of the SQLite database, taken with SQLite's own backup so that they are whole even mid-move."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from django.conf import settings

from scrawl_site import locks
from scrawl_site.data_folder import drafted, keep_private, parts_of
from scrawl_site.errors import Problem


def back_up(target: Path | None = None, label: str = "scrawl", *, unmigrated: bool = False) -> Path:
    """Copy the database to a new file: `target`, or a dated one in that folder or in the backups folder.

    An `unmigrated` database may still lack its tables."""
    live = _live_database()
    if not live.exists():
        raise Problem(f"There is nothing to back up: {live} does not exist.")
    try:
        if target is None or target.is_dir():
            target = _dated_name(target or _backups_folder(), label)
        if target.exists():
            raise Problem(f"{target} already exists. Choose another name.")
        with drafted(target) as draft:
            _copy(live, draft, journal="DELETE")
            if fault := _fault_in(draft, unmigrated):
                raise Problem(
                    f"No backup was made, because {live} is damaged ({fault}). "
                    "`scrawl restore FILE` brings back an earlier one."
                )
    except (OSError, sqlite3.Error) as error:
        raise Problem(f"Could not back up {live} to {target}: {error}") from error
    return target


def restore(source: Path) -> Path | None:
    """Replace the database with a backup, and return where the old one was kept."""
    live = _live_database()
    if not source.is_file():
        raise Problem(f"There is no file called {source}.")
    if live.exists() and source.samefile(live):
        raise Problem(f"{source} is the database in use, not a backup.")
    try:
        if fault := _fault_in(source):
            raise Problem(f"{source} is not a usable SCRAWL backup ({fault}). Nothing was changed.")
        with locks.sole_use(settings.DATA_DIR):
            kept = _set_aside(live) if live.exists() else None
            keep_private(live)
            _copy(source, live, journal="WAL")
    except (OSError, sqlite3.Error) as error:
        raise Problem(f"Could not restore {source}: {error}") from error
    return kept


def _live_database() -> Path:
    config = settings.DATABASES["default"]
    if "sqlite" not in config["ENGINE"]:
        raise Problem("DATABASE_URL is set. Use pg_dump and pg_restore for PostgreSQL.")
    return Path(config["NAME"])


def _backups_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _dated_name(folder: Path, label: str) -> Path:
    stem = f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(path for path in paths if not path.exists())


def _copy(source: Path, target: Path, journal: str) -> None:
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        writer.execute("PRAGMA fullfsync=ON")
        reader.backup(writer)
        writer.execute(f"PRAGMA journal_mode={journal}")


def _fault_in(path: Path, unmigrated: bool = False) -> str | None:
    try:
        with closing(sqlite3.connect(path)) as copy:
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            ours = copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'accounts_sharedkey'").fetchone()
    except UnicodeDecodeError:
        return "its list of tables is garbled"
    except sqlite3.DatabaseError as error:
        # A file that is locked or unreadable may not be damaged.
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            return str(error)
        raise
    if verdict != "ok":
        return " ".join(verdict.split())
    return None if ours or unmigrated else "it holds none of SCRAWL's tables"


def _set_aside(live: Path) -> Path:
    if not _fault_in(live):
        return back_up(label="before-restore")
    # SQLite will neither copy nor overwrite a damaged file, so it moves out of the way with its log.
    kept = _dated_name(_backups_folder(), "damaged")
    for part in parts_of(live):
        part.rename(kept.with_name(part.name.replace(live.name, kept.name)))
    return kept
