"""Small pieces of English."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# The word before this takes the ending: "flocks of bats", "apes, giant".
_AFTER_HEAD = re.compile(r" of |,| \(")
_UNCHANGING = re.compile(r"(?:folk|fish|sheep|deer|moose|dead|spawn|ceratops|\W|\d)$", re.IGNORECASE)
# Each is a stem's pattern, its ending for one and its ending for many. The first that fits is used.
_ENDINGS = (
    (r"(?:hu|sha|cai|talis)man|(?:\bo|speci|abdo)men", "", "s"),
    (r"m", "an", "en"),
    (r"el|wol|al|dwar|thie|lea", "f", "ves"),
    (r"\bkni", "fe", "ves"),
    (r"\b[ml]", "ouse", "ice"),
    (r"\bg", "oose", "eese"),
    (r"child", "", "ren"),
    (r"\box", "", "en"),
    (r"cyclop", "s", "es"),
    (r"(?:zomb|[pn]ix|brown|faer|kelp|selk|gen|valkyr)ie|axe", "", "s"),
    (r"[^aeiou]", "y", "ies"),
    (r"ss|[^aeiou]us|x|[cs]h|chaos|ceros|atlas|lens|\bgas|hades", "", "es"),
)
_FOR_ONE = [(re.compile(f"(?i)({stem}){one}$"), rf"\g<1>{many}") for stem, one, many in _ENDINGS]
_FOR_MANY = [(re.compile(f"(?i)({stem}){many}$"), rf"\g<1>{one}") for stem, one, many in _ENDINGS]
_INNER_THE = re.compile(r"(?<=[a-z] )The(?= [A-Z])")


def a(noun: str) -> str:
    return f"an {noun}" if noun[0].lower() in "aeiou" else f"a {noun}"


@lru_cache(maxsize=1024)
def singular(noun: str) -> str:
    """Players name a monster "Wolves" as readily as "Wolf"."""
    head, tail = _split(noun)
    if _UNCHANGING.search(head) or any(one.search(head) for one, _ in _FOR_ONE):
        return noun
    return _inflected(head, _FOR_MANY, re.sub(r"(?<=\w[^\W\dsui])s$", "", head)) + tail


@lru_cache(maxsize=1024)
def plural(noun: str) -> str:
    """One that is plural already stays as it is."""
    head, tail = _split(noun)
    if _UNCHANGING.search(head) or singular(noun) != noun:
        return noun
    return _inflected(head, _FOR_ONE, f"{head}es" if head.endswith("s") else f"{head}s") + tail


def _split(noun: str) -> tuple[str, str]:
    at = found.start() if (found := _AFTER_HEAD.search(noun)) else len(noun)
    return noun[:at], noun[at:]


def _inflected(word: str, rules: Sequence[tuple[re.Pattern[str], str]], regular: str) -> str:
    return next((fits.sub(ending, word) for fits, ending in rules if fits.search(word)), regular)


def count(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"


def gold(amount: int) -> str:
    return f"{amount:,} gold"


def listed(parts: Iterable[str], last: str = "and") -> str:
    *others, final = list(parts) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def tally(nouns: Iterable[str]) -> list[str]:
    """["a wolf", "two goblins"] from a list with repeats."""
    return [
        a(noun) if many == 1 else f"{_NUMBERS[many] if many < len(_NUMBERS) else many} {plural(noun)}"
        for noun, many in Counter(nouns).items()
    ]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def flowing(text: str) -> str:
    """A name such as The Crow Downs loses its capital inside a sentence."""
    return _INNER_THE.sub("the", text) if " The " in text else text


def in_turn(phrases: Sequence[T], occasion: int) -> T:
    """For a line that is said often. Unlike a random pick, it does not come twice running."""
    return phrases[occasion % len(phrases)]


def slug(name: str) -> str:
    return "-".join(name.lower().replace("'", "").replace("_", " ").split())


class UnknownName(LookupError):
    pass


def named(name: str, known: Mapping[str, T], what: str) -> T:
    """An entry by the name that somebody typed, in any letter case."""
    key = slug(name)
    if key in known:
        return known[key]
    nearest = get_close_matches(key, known, n=1, cutoff=0)[0]
    raise UnknownName(f"There is no {what} called {name!r}. Did you mean {nearest.replace('-', ' ')!r}?")
