"""What every page of the reference is made of, and the Markdown that pages are written in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

_LINK = re.compile(r"\[([^\]]*)\]\(([^)]*)\)")


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class Article:
    kind: str
    id: str
    name: str
    summary: str
    # Its heading in its kind's list, and the figure beside it there.
    group: str = ""
    figure: str = ""
    icon: str = ""
    facts: tuple[tuple[str, object], ...] = ()
    # Markdown, in which a link may be just an entry's `about`.
    body: str = ""
    # Shown in place of the icon.
    emblem: str = ""
    # Filled in on a copy, for one reader's list of monsters.
    chance: str = ""

    @property
    def about(self) -> str:
        return f"{self.kind}/{self.id}"

    @property
    def url(self) -> str:
        return f"/reference/{self.about}/"

    @cached_property
    def words(self) -> str:
        return plain(self.body)


def plain(markdown: str) -> str:
    return " ".join(re.sub(r"[#*>|`]|-{3,}", " ", _LINK.sub(r"\1", markdown)).split())


def targets(markdown: str) -> set[str]:
    return {target.removeprefix("/reference/").strip("/") for _, target in _LINK.findall(markdown)}


def link(kind: str, thing: Named) -> str:
    return f"[{thing.name}]({kind}/{thing.id})"


def links(kind: str, things: Iterable[Named]) -> list[str]:
    return [link(kind, thing) for thing in things]


def line(label: str, parts: Iterable[str]) -> str:
    """A labelled list, or nothing if it is empty."""
    joined = ", ".join(dict.fromkeys(parts))
    return f"**{label}:** {joined}." if joined else ""


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (heads, ["---"] * len(heads), *rows))
