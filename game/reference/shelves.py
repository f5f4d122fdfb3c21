"""Every entry, shelved by kind and searchable. It is built once, on first use."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from game.reference import chapters, heroes, items, monsters
from game.reference.entries import Article

LONGEST_QUERY = 100
_EXCERPT = 90
_LONG_STEM = 5
# Taken off in turn: a plural, a tense, and what English does to a word before adding either.
_ENDINGS = (
    (r"(?<=..)ie[sd]$", "y"),
    (r"(?<=..[^su])s$", ""),
    (r"(?<=...)(?:ed|ing|e)$", ""),
    (r"(?<=..)([^aeiou])\1$", r"\1"),
    (r"(?<=[lrei])v$", "f"),
)


@dataclass
class Shelf:
    kind: str
    name: str
    one: str
    icon: str
    # The topic that has the rules for these.
    topic: str
    source: Callable[[], Iterable[Article]]

    @cached_property
    def entries(self) -> dict[str, Article]:
        return {entry.id: entry for entry in self.source()}

    @cached_property
    def groups(self) -> list[tuple[str, list[Article]]]:
        groups: dict[str, list[Article]] = {}
        for entry in self.entries.values():
            groups.setdefault(entry.group, []).append(entry)
        return list(groups.items())

    @cached_property
    def pictured(self) -> bool:
        """Whether icons tell its entries apart."""
        return len({entry.icon for entry in self.entries.values()}) > 1


SHELVES = {
    shelf.kind: shelf
    for shelf in (
        Shelf("topic", "Chapters", "Rules", "book-open", "play", chapters.topics),
        Shelf("class", "Classes", "Class", "users-round", "hero", heroes.classes),
        Shelf("ability", "Abilities", "Ability", "graduation-cap", "dice", heroes.abilities),
        Shelf("spell", "Spells", "Spell", "sparkles", "magic", heroes.spells),
        Shelf("item", "Items", "Item", "backpack", "hero", items.items),
        Shelf("make", "Enchantments", "Enchantment", "wand-sparkles", "magic", items.makes),
        Shelf("monster", "Monsters", "Bestiary", "skull", "fight", monsters.monsters),
        Shelf("special", "Monsters' specials", "Special", "zap", "fight", monsters.specials),
        Shelf("trap", "Traps", "Trap", "triangle-alert", "scene", monsters.traps),
        Shelf("condition", "Conditions", "Condition", "activity", "dice", heroes.conditions),
        Shelf("table", "Treasure tables", "Treasure table", "gem", "treasure", items.tables),
    )
}


class Hit(NamedTuple):
    entry: Article
    shelf: Shelf
    excerpt: str


def search(query: str) -> list[Hit]:
    """Entries in which every word of the query begins a word or is a form of one: by name, then summary."""
    words = _words(query)
    stems = [_stem(word) for word in words]
    # A long stem may begin a word too, so that "poisoned" finds "poisonous".
    sought = (f" {stem}" if len(stem) >= _LONG_STEM else f" {stem} " for stem in stems)
    forms = [(f" {word}", stem) for word, stem in zip(words, sought, strict=True)]

    def missing(text: str) -> int:
        return sum(begun not in text and stem not in text for begun, stem in forms)

    ranked = []
    for entry, name, summary, everything in _index() if words else ():
        if not missing(everything):
            named = [_stem(word) for word in _words(entry.name)] == stems
            excerpt = _excerpt(entry, words) if missing(summary) else entry.summary
            rank = (not named, missing(name), missing(summary), -max(map(everything.count, forms[0])))
            ranked.append((rank, Hit(entry, SHELVES[entry.kind], excerpt)))
    return [hit for _, hit in sorted(ranked, key=lambda pair: pair[0])]


def nearest(query: str) -> list[Article]:
    names = {" ".join(_words(entry.name)): entry for entry, *_ in _index()}
    return [names[name] for name in get_close_matches(" ".join(_words(query)), names)]


@cache
def _index() -> list[tuple[Article, str, str, str]]:
    """The text of the page of all rulings is left out, as it would repeat every chapter's hits."""
    index = []
    for shelf in SHELVES.values():
        for entry in shelf.entries.values():
            heading = _fold(f"{entry.name} {entry.summary}")
            words = "" if entry.about == "topic/rulings" else entry.words
            index.append(
                (entry, _fold(entry.name), heading, heading + _fold(f"{shelf.kind} {entry.group} {words}"))
            )
    return index


def _fold(text: str) -> str:
    """Each word, and its stem if that differs, between spaces."""
    return f" {' '.join(form for word in _words(text) for form in {word, _stem(word)})} "


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", text.casefold()))


@lru_cache(8192)
def _stem(word: str) -> str:
    """What the forms of a word share, which need not be a word itself."""
    for ending, replacement in _ENDINGS:
        word = re.sub(ending, replacement, word)
    return word


def _excerpt(entry: Article, words: list[str]) -> str:
    longest = max(words, key=len)
    found = re.search(rf"\b(?:{longest}|{_stem(longest)})", entry.words, re.IGNORECASE)
    if not found:
        return entry.summary
    start, end = max(0, found.start() - _EXCERPT), found.end() + _EXCERPT
    excerpt = entry.words[start:end]
    # A word that was cut in two is left out.
    if start > 0:
        excerpt = "…" + excerpt.partition(" ")[2]
    if end < len(entry.words):
        excerpt = excerpt.rpartition(" ")[0] + "…"
    return excerpt
