"""Reads the download of an account's data: the zip, or the `homebrew.json` from it."""

import zlib
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePosixPath
from typing import Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.formats.archive.contents import Archive, CampaignSummary
from rules.formats.archive.memory import MEMORY, AccountMemory, read_memory
from rules.formats.archive.reading import read_archive, summarise
from rules.formats.archive.workshop import MOST_LEFT_OUT, Workshop, claims_to_be_workshop, read_workshop
from rules.formats.homebrew.text import ReadError, quoted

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

    def contents(
        self,
        numbers: Container[int],
        left_out: list[str],
        limit: int = MOST_UNPACKED,
        between: Callable[[], None] = lambda: None,
    ) -> Iterator[tuple[int, bytes, Archive | Workshop | AccountMemory]]:
        """The files at these places in `sizes`, one at a time, since together they may not fit in memory.

        What cannot be read, or has more bytes than `limit`, is explained in `left_out`.
        """
        faults = 0
        for number, name in enumerate(self.sizes):
            if number not in numbers:
                continue
            if faults > MOST_LEFT_OUT:
                left_out.append("With so many faults, the files after those were not read.")
                return
            try:
                data = self._unpacked(name, limit)
                if PurePosixPath(name).name == WORKSHOP:
                    workshop = read_workshop(data, between)
                    left_out += workshop.warnings
                    yield number, data, workshop
                elif PurePosixPath(name).name == MEMORY:
                    yield number, data, read_memory(data)
                else:
                    yield number, data, read_archive(data, between, limit)
            except ReadError as fault:
                left_out.append(f"{quoted(name)} is left out. {fault}")
                faults += 1

    def _unpacked(self, name: str, limit: int) -> bytes:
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


@dataclass(frozen=True)
class Inventory:
    """What a download would restore."""

    campaigns: tuple[CampaignSummary, ...]
    # The names of the monsters, tables, maps and dungeons.
    workshop: dict[str, list[str]]
    remembered: dict[str, int]
    warnings: tuple[str, ...]
    kind: Literal["download"] = "download"


def take_inventory(download: Download) -> Inventory:
    campaigns: list[CampaignSummary] = []
    workshop: dict[str, list[str]] = {}
    remembered: dict[str, int] = {}
    left_out: list[str] = []
    for _, _, content in download.contents(range(len(download.sizes)), left_out):
        if isinstance(content, Archive):
            campaigns.append(summarise(content))
        elif isinstance(content, AccountMemory):
            remembered |= {"scenes and tales": len(content.met), "heroes": len(content.heroes)}
        else:
            workshop |= {kind: [each.name for each in things] for kind, things in content.things.items()}
    if not campaigns and not any(workshop.values()) and not any(remembered.values()):
        raise nothing_to_restore(left_out)
    return Inventory(tuple(campaigns), workshop, remembered, tuple(left_out))


def nothing_to_restore(left_out: list[str]) -> ReadError:
    return ReadError(" ".join(left_out[:3]) or "there are no campaigns in it, and no workshop.")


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
