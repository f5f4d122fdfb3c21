"""A module: content in named sections, read from one TOML file or from a folder of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import tomli

DATA = Path(__file__).parent.parent / "data"
# The fields of [module].
HEADING = {"id": str, "title": str, "blurb": str, "start": str, "short_game": bool}


# Keys and list positions, from the section down: ("scenes", "gate", "choices", 0, "label").
Address = tuple[str | int, ...]


class ContentError(ValueError):
    """A module is wrong. The message names the file and the field."""


class Fault(NamedTuple):
    file: str
    address: Address
    message: str
    # A name that is wrong, somewhere at or under the address.
    name: str = ""

    def __str__(self) -> str:
        entry, field = self.address[1:2], ".".join(map(str, self.address[2:]))
        return ": ".join(filter(None, (self.file, *map(str, entry), field, self.message)))


class Source(NamedTuple):
    """What one file adds to one section."""

    file: str
    table: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Module:
    id: str
    title: str
    # The whole of a one-file module, which is what a save keeps. Empty for a folder.
    text: str = field(default="", repr=False)
    _sources: Mapping[str, Source] = field(default_factory=dict, repr=False)
    _folder: Path | None = None
    blurb: str = ""
    # The scene that opens when a campaign takes it up.
    start: str = ""
    # A campaign that begins with it has no tale, and is won by its ending.
    short_game: bool = False

    @property
    def sections(self) -> set[str]:
        files = self._folder.iterdir() if self._folder else ()
        return {*self._sources, *(path.stem for path in files)} - {"module", "reference"}

    def keys(self, section: str) -> list[str]:
        return [key for source in self.sources(section) for key in source.table]

    def sources(self, section: str) -> list[Source]:
        """A folder's files are parsed only when wanted, so `scrawl odds` never reads a scene."""
        found = [self._sources[section]] if section in self._sources else []
        files = self.files(section)
        return found + [Source(file.name, _parse(file.read_text("utf-8"), file.name)) for file in files]

    def files(self, section: str) -> list[Path]:
        if not self._folder:
            return []
        return [*self._folder.glob(f"{section}.toml"), *sorted(self._folder.glob(f"{section}/**/*.toml"))]


def read_module(text: str, file: str = "module.toml") -> Module:
    """From `[module]` with its `id` and `title`, then `[monsters.ID]`, `[scenes.ID]` and so on."""
    heading, sources = _split(text, file)
    return Module(**heading, text=text, _sources=sources)


def open_module(folder: Path) -> Module:
    """Beside its `module.toml`, each file or subfolder holds the section that it is named after."""
    file = folder / "module.toml"
    heading, sources = _split(file.read_text("utf-8"), f"{folder.name}/{file.name}")
    return Module(**heading, _sources=sources, _folder=folder)


def _split(text: str, file: str) -> tuple[dict[str, Any], dict[str, Source]]:
    tables = _parse(text, file)
    heading = tables.pop("module", None)
    if not (isinstance(heading, dict) and {"id", "title"} <= heading.keys()):
        raise ContentError(f"{file}: a module begins with [module], which has an id and a title")
    for key, value in heading.items():
        if type(value) is not HEADING.get(key):
            raise ContentError(f"{file}: module: {key}: this cannot go in [module]")
    for section, table in tables.items():
        if not isinstance(table, dict):
            raise ContentError(f"{file}: {section}: this must be a table, such as [{section}.some-id]")
    return heading, {section: Source(file, table) for section, table in tables.items()}


def _parse(text: str, file: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise ContentError(f"{file}: {error}") from None
