"""The written part of the reference: a topic for each Markdown file, and their rulings gathered together."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from string import Template
from typing import NamedTuple

from game.reference.entries import Article, link, paragraphs, plain, targets
from game.reference.figures import figures
from game.reference.markup import RULING
from rules.content.modules import DATA

# In reading order, each with its icon. Any other file comes after them.
PARTS = {
    "The basics": {"play": "footprints", "dice": "dice-5", "hero": "user-round", "magic": "sparkles"},
    "Trouble": {"scene": "eye", "people": "users", "fight": "swords", "treasure": "gem", "dead": "skull"},
    "The world": {"wilds": "compass", "town": "store", "dungeon": "door-open", "quests": "scroll-text"},
    "Your game": {"own": "pen-line", "oracle": "feather", "victory": "crown", "house-rules": "house"},
}
SUPPLEMENTS = "Supplements"
_RULINGS = re.compile(rf"^> {RULING}.*(?:\n>.*)*", re.MULTILINE)


class Ruling(NamedTuple):
    topic: Article
    markdown: str


def topics() -> Iterator[Article]:
    chapters = _chapters()
    yield from (chapter for chapter in chapters if chapter.group != SUPPLEMENTS)
    sections = (
        paragraphs(f"## {link('topic', topic)}", *(ruling.markdown for ruling in its_own))
        for topic, its_own in groupby(rulings(), lambda ruling: ruling.topic)
    )
    summary = "Every place where the book left room for doubt, and what the referee does about it."
    yield Article(
        "topic", "rulings", "All the rulings", summary, "Your game", "", "scale", (), paragraphs(*sections)
    )
    yield from (chapter for chapter in chapters if chapter.group == SUPPLEMENTS)


@cache
def rulings() -> tuple[Ruling, ...]:
    return tuple(Ruling(topic, text) for topic in _chapters() for text in _RULINGS.findall(topic.body))


@cache
def rulings_on(about: str) -> str:
    """A ruling also shows on the page of each monster, item or spell that it links to."""
    if about.startswith("topic/"):
        return ""
    return paragraphs(*(ruling.markdown for ruling in rulings() if about in targets(ruling.markdown)))


@cache
def _chapters() -> tuple[Article, ...]:
    places = {key: (part, icon) for part, icons in PARTS.items() for key, icon in icons.items()}
    others = sorted(path.stem for path in (DATA / "reference").glob("*.md") if path.stem not in places)
    places |= dict.fromkeys(others, (SUPPLEMENTS, "book-open"))
    quoted = figures()
    return tuple(_chapter(key, part, icon, quoted) for key, (part, icon) in places.items())


def _chapter(key: str, part: str, icon: str, quoted: dict[str, object]) -> Article:
    """Its first line is its title, and its first paragraph its summary."""
    source = (DATA / "reference" / f"{key}.md").read_text(encoding="utf-8")
    title, _, body = Template(source).safe_substitute(quoted).partition("\n")
    opening = body.strip().partition("\n\n")[0]
    return Article("topic", key, title.removeprefix("# "), plain(opening), part, icon=icon, body=body)
