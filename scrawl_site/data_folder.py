"""The folder that holds the database, its backups and the secret key."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from scrawl_site import locks
from scrawl_site.errors import Problem


def open_data_folder() -> Path:
    chosen = os.environ.get("SCRAWL_DATA_DIR") or user_data_path("scrawl", appauthor=False)
    folder = Path(chosen).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Problem(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set SCRAWL_DATA_DIR to a folder you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use and readable only by its owner."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_key(path)
        key = path.read_text(encoding="utf-8").strip()
    except UnicodeDecodeError:
        key = ""
    except OSError as error:
        raise Problem(f"Cannot keep a key in {path} ({error.strerror}). Set SCRAWL_SECRET_KEY.") from error
    if not (key and key.isprintable()):
        raise Problem(f"{path} is damaged. Delete it: a new key will be made, and players will log in again.")
    return key


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A private file to fill. It takes the target's name only once it is whole and on the disk."""
    handle, name = tempfile.mkstemp(dir=target.parent, suffix=".partial")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def keep_private(database: Path) -> None:
    """SQLite would let everybody read a new database. Its later files take the mode of the first."""
    # A USB stick has no modes to set, and SQLite reports any worse trouble.
    with suppress(OSError):
        if not database.exists():
            database.touch(mode=0o600)
        for part in parts_of(database):
            part.chmod(0o600)


def parts_of(database: Path) -> list[Path]:
    """The file, with its log and the log's index if it has them."""
    return [part for suffix in ("", "-wal", "-shm") if (part := Path(f"{database}{suffix}")).exists()]


def _write_key(path: Path) -> None:
    with locks.setting_up(path.parent):
        # Of two servers starting at once, both read the winner's key.
        if not path.exists():
            with drafted(path) as draft:
                draft.write_text(secrets.token_urlsafe(50), encoding="utf-8")
