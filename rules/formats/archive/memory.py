"""Reads `memory.json`: what an account carries from one campaign to the next."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.formats.archive.document import Document, Many
from rules.formats.homebrew.reading import decoded

MEMORY = "memory.json"
MOST_REMEMBERED = 20_000

_Words = Annotated[str, Field(max_length=400)]


@dataclass(frozen=True)
class PastHero:
    name: _Words
    calling: _Words
    end: Literal["dead", "retired"]
    epitaph: Annotated[str, Field(max_length=2_000)]
    score: Annotated[int, Field(ge=0, lt=2**63)]


@dataclass(frozen=True)
class Met:
    """A scene or a tale."""

    ref: _Words


@dataclass(frozen=True)
class AccountMemory:
    met: list[Met]
    heroes: list[PastHero]


def read_memory(data: bytes) -> AccountMemory:
    """Raises ReadError."""
    parts = {"met": Many(Met, MOST_REMEMBERED), "heroes": Many(PastHero, MOST_REMEMBERED)}
    file = Document(decoded(data), parts, lambda: None)
    memory = AccountMemory(list(file.each("met")), list(file.each("heroes")))
    file.finish()
    return memory
