"""A module: content in named sections, read from one TOML file or from a folder of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import tomli

DATA = Path(__file__).parent.parent / "data"


class ContentError(ValueError):
    """A module is wrong. The message names the file and the field."""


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

    @property
    def sections(self) -> set[str]:
        files = self._folder.iterdir() if self._folder else ()
        return {*self._sources, *(path.stem for path in files)} - {"module", "reference"}

    def sources(self, section: str) -> list[Source]:
        """A folder's files are parsed only when wanted, so `scrawl odds` never reads a scene."""
        found = [self._sources[section]] if section in self._sources else []
        if self._folder:
            paths = [
                *self._folder.glob(f"{section}.toml"),
                *sorted(self._folder.glob(f"{section}/**/*.toml")),
            ]
            found += [Source(path.name, _parse(path.read_text("utf-8"), path.name)) for path in paths]
        return found


def read_module(text: str, file: str = "module.toml") -> Module:
    """From `[module]` with its `id` and `title`, then `[monsters.ID]`, `[scenes.ID]` and so on."""
    key, title, sources = _split(text, file)
    return Module(key, title, text, sources)


def open_module(folder: Path) -> Module:
    """Beside its `module.toml`, each file or subfolder holds the section that it is named after."""
    file = folder / "module.toml"
    key, title, sources = _split(file.read_text("utf-8"), f"{folder.name}/{file.name}")
    return Module(key, title, "", sources, folder)


def _split(text: str, file: str) -> tuple[str, str, dict[str, Source]]:
    tables = _parse(text, file)
    match tables.pop("module", None):
        case {"id": str(key), "title": str(title), **others} if not others:
            pass
        case _:
            raise ContentError(f"{file}: a module begins with [module], which has just an id and a title")
    for section, table in tables.items():
        if not isinstance(table, dict):
            raise ContentError(f"{file}: {section}: this must be a table, such as [{section}.some-id]")
    return key, title, {section: Source(file, table) for section, table in tables.items()}


def _parse(text: str, file: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise ContentError(f"{file}: {error}") from None
