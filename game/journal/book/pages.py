"""Chapters as HTML. `journal/chapter.jinja` draws them."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game.drawing.emblems import emblem
from game.journal.book.chapters import Contents
from game.journal.book.layout import Layout, route_map
from game.journal.markdown import as_html
from game.journal.models import Chapter
from rules.text.mentions import Names, is_hero, parts_of, renamed

# Chapters listed on either side of the open one.
NEARBY = 10
_LINKED = ("person/", "place/", "quest/")


@dataclass(frozen=True)
class Links:
    """Given no addresses, nothing leads anywhere."""

    names: Names
    journal: str = ""
    notes: str = ""
    hero: str = ""

    def to(self, ref: str) -> str:
        if not (self.notes and ref.startswith(_LINKED)):
            return ""
        return f"{self.hero if is_hero(ref) else self.notes}?{urlencode({'ref': ref})}"

    def pieces(self, text: str, linked: set[str]) -> Iterator[tuple[str, str]]:
        """Words, and the address that they lead to. Only a name's first use in a chapter is a link."""
        for words, ref in named_pieces(text, self.names):
            yield words, "" if ref in linked else self.to(ref)
            linked.add(ref)

    def writing(self, layout: Layout, key: int) -> SafeString:
        text, links = layout.writing.get(key, ("", ()))
        return as_html(text, self.notes, links)


def named_pieces(text: str, names: Names) -> Iterator[tuple[str, str]]:
    """Its very letters, cut at each mention, with the mention's reference."""
    at = 0
    for part in parts_of(text):
        ref, words = ("", part) if isinstance(part, str) else (part.ref, renamed(part.name, names))
        length = len(words if isinstance(part, str) else names.get(part.ref) or words)
        yield text[at : at + length], ref
        at += length


def listing(contents: Contents, chapters: list[Chapter]) -> list[tuple[Chapter, str]]:
    return [(chapter, contents.title(chapter)) for chapter in chapters]


def nearby(contents: Contents, chapter: Chapter) -> list[tuple[Chapter, str]]:
    first = max(1, min(chapter.number - NEARBY, contents.last.number - 2 * NEARBY))
    return listing(contents, contents.between(first, first + 2 * NEARBY))


def drawn(template: str, contents: Contents, layout: Layout, links: Links, **more: object) -> SafeString:
    context = {
        "layout": layout,
        "links": links,
        "linked": {layout.chapter.hero},
        "route": route_map(contents.game, layout.route),
        "emblem": emblem,
    }
    return SafeString(render_to_string(f"journal/{template}.jinja", context | more, using="jinja2"))
