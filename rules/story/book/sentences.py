"""A chronicle line has no subject. Here it gets one."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from rules.campaign.game import Game
from rules.story.book.weights import Book, JournalLine
from rules.text.mentions import Mention, Ref, is_hero, joined, mention, parts_of, ref_of, sentence, separated
from rules.text.phrases import Value
from rules.world.hexes import hex_of, place_ref

PRONOUNS = {"she": "she, her", "he": "he, his", "": "they, their"}
_FIRST_WORD = re.compile(r"[A-Z][a-z-]+\b")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bSt\.)(?<!\b[A-Z]\.) (?=[A-Z‘“'\"])|(?<=[.!?][’”'\"]) (?=[A-Z])")
_SAME_SUBJECT = re.compile(r"\b(and|but|then) (was|has)\b")
_AGREEING = {"was": "were", "has": "have"}
_SMALL_WORDS = ("a", "an", "and", "at", "by", "for", "in", "of", "on", "the", "to", "with")
_BLANKS = re.compile(r"\{(\w+)")


class Voice(NamedTuple):
    """What the book calls a hero."""

    name: str
    pronouns: str = ""
    # First words that are no name by themselves.
    styles: Collection[str] = ()

    @property
    def short(self) -> str:
        """Maud Ashdown is Maud, once she has been introduced."""
        first, *others = self.name.split() or [self.name]
        plain = len(others) == 1 and others[0].istitle() and len(first) > 2 and first.isalpha()
        return first if plain and first.lower() not in self.styles else self.name

    @property
    def they(self) -> str:
        return self.pronouns or "they"

    @property
    def their(self) -> str:
        return PRONOUNS[self.pronouns].partition(", ")[2]


def hero_name(game: Game, ref: str) -> str:
    return game.named(mention(ref, game.heroes.get(Ref(ref), "Somebody")))


def lacks_subject(book: Book, text: str) -> bool:
    first = parts_of(text)[0] if text else None
    word = _FIRST_WORD.match(first) if isinstance(first, str) else None
    return bool(word and (word[0].lower() in book.irregular or (word[0].endswith("ed") and len(word[0]) > 3)))


def with_subject(text: str, subject: str) -> str:
    """For text that `lacks_subject`. Only "they" changes a verb."""
    first, *rest = _parts(text)
    parts = [str(first)[0].lower() + str(first)[1:], *rest]
    if subject == "they":
        parts[0] = re.sub(r"^was\b", "were", str(parts[0]))
        parts = [
            _SAME_SUBJECT.sub(lambda verb: f"{verb[1]} {_AGREEING[verb[2]]}", p) if isinstance(p, str) else p
            for p in parts
        ]
    return joined([subject, " ", *map(_as_text, parts)])


def split(text: str) -> list[str]:
    """Into sentences, with their mentions."""
    found: list[list[str]] = [[]]
    for part in _parts(text):
        first, *others = _SENTENCE_END.split(part) if isinstance(part, str) else [mention(*part)]
        found[-1].append(first)
        found += [[other] for other in others]
    return [joined(pieces) for pieces in found]


def continued(text: str, clause: str) -> str:
    """The first sentence goes on after a semicolon."""
    first, *others = split(text)
    *parts, last = parts_of(first)
    if not (clause and isinstance(last, str) and last.endswith(".")):
        return text
    return separated([joined([*map(_as_text, parts), last[:-1], "; ", clause, "."]), *others])


def titled(words: str) -> str:
    """A name keeps the capitals that it has."""
    if any(_mentions(words)):
        return sentence(words)
    return sentence(" ".join(word if word in _SMALL_WORDS else sentence(word) for word in words.split()))


def sentence_key(text: str) -> str:
    """Stands for a sentence, whatever the things in it are called."""
    bare = "".join(part if isinstance(part, str) else part.ref for part in parts_of(text))
    return f"{crc32(bare.encode()):x}"


def filled(game: Game, template: str, line: JournalLine, hero: str, their: str = "their") -> str:
    """Nothing, if the line lacks a value that the template names."""
    if not template:
        return ""
    named = {part.ref: mention(*part) for part in _mentions(line.text)}
    known: Mapping[str, object] = {"place": place_ref(line.hex), "day": line.day, "their": their}
    known = {**known, "hero": hero, **line.facts}
    values: dict[str, Value] = {}
    for name in map(str.lower, _BLANKS.findall(template)):
        value = known.get(name)
        if isinstance(value, str):
            value = named.get(Ref(value)) or _name(game, value)
        if not isinstance(value, str | int) or value == "":
            return ""
        values[name] = value
    return game.fill(template, values)


def _name(game: Game, value: str) -> str:
    if (spot := hex_of(value)) in game.world.terrain:
        return game.name_of(spot)
    if is_hero(value):
        return hero_name(game, value)
    if value.startswith(("person/", "quest/", "clock/", "place/")):
        thing = game.thing(Ref(value))
        return thing.name if thing and ref_of(thing.name) else ""
    return value


def _parts(text: str) -> Iterator[str | Mention]:
    """With neighbouring words joined, so that a sentence's end is seen whole."""
    for plain, run in groupby(parts_of(text), lambda part: isinstance(part, str)):
        parts = list(run)
        yield from ["".join(map(str, parts))] if plain else parts


def _mentions(text: str) -> Iterator[Mention]:
    return (part for part in parts_of(text) if isinstance(part, Mention))


def _as_text(part: str | Mention) -> str:
    return part if isinstance(part, str) else mention(*part)
