"""Reads the download of an account's data: the zip, or the `homebrew.json` from it."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.archive.workshop import claims_to_be_workshop
from rules.homebrew.text import ReadError

WORKSHOP = "homebrew.json"
MOST_FILES = 10_000
MOST_UNPACKED = 500_000_000
# What a zip begins with, and what begins each line of its list of files.
_ZIP, _LISTED = b"PK\x03\x04", b"PK\x01\x02"


def claims_to_be_download(data: bytes) -> bool:
    return (data.startswith(_ZIP) and b".json" in data) or claims_to_be_workshop(data)


class Download:
    """Its JSON files, unpacked only when asked for. Raises ReadError."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._zip = _opened(data) if data.startswith(_ZIP) else None
        members = filter(_is_ours, self._zip.infolist()) if self._zip else ()
        # In bytes, by name.
        self.sizes = (
            {each.filename: each.file_size for each in members} if self._zip else {WORKSHOP: len(data)}
        )
        if not self.sizes:
            raise ReadError("this zip holds no SCRAWL campaign or workshop.")
        if sum(self.sizes.values()) > MOST_UNPACKED:
            raise ReadError(
                f"this zip unpacks to over {MOST_UNPACKED // 10**6} MB. "
                "Unpack it, and import its files one at a time."
            )

    def read(self, name: str, limit: int) -> bytes:
        if self.sizes[name] > limit:
            raise ReadError(f"it is over the limit of {limit // 10**6} MB.")
        if not self._zip:
            return self._data
        # Other methods unpack a whole block at once, however large it turns out to be.
        if self._zip.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ReadError("it is packed in an unusual way. Unpack it, and import it by itself.")
        with _unzipping(), self._zip.open(name) as member:
            # With no size given, a zip that lies about one would fill the memory.
            return member.read(self.sizes[name] + 1)


def is_workshop(name: str) -> bool:
    return PurePosixPath(name).name == WORKSHOP


def _opened(data: bytes) -> ZipFile:
    if data.count(_LISTED) > MOST_FILES:
        raise ReadError(f"this zip holds over {MOST_FILES:,} files.")
    with _unzipping():
        return ZipFile(BytesIO(data))


def _is_ours(member: ZipInfo) -> bool:
    """In any folder, since it may have been unpacked and zipped again. A Mac then adds hidden files."""
    name = PurePosixPath(member.filename).name
    return name.endswith(".json") and name != "account.json" and not name.startswith(".")


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise ReadError("the zip is damaged, cut short or locked. Download it again.") from None
