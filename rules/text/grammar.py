"""Small pieces of English."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from rules.engine.stakes import Amounts
from rules.text.mentions import joined

T = TypeVar("T")

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_UNITS = {
    "km": "km",
    "gold": "gold",
    "gems": "gold in gems",
    "vitality": "Vitality",
    "will": "Will",
    "ward": "from your Shield",
    "xp": "XP",
    "fate": "Fate",
    "food": "food",
}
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


def count(number: float, noun: str) -> str:
    return f"{number:.10g} {noun if number == 1 else plural(noun)}"


def gold(amount: int) -> str:
    return f"{amount:,} gold"


def day_span(first: int, last: int) -> str:
    return f"Day {first}" if first == last else f"Days {first} to {last}"


def percent(chance: float) -> str:
    """No risk is rounded away, unless under one in a trillion."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "under 1%"
    return "over 99%" if whole == 100 and chance < 1 - 1e-12 else f"{whole}%"


def listed(parts: Iterable[str], last: str = "and") -> str:
    *others, final = list(parts) or [""]
    if not others:
        return final
    commas = [piece for part in others for piece in (part, ", ")]
    return joined([*commas[:-1], f" {last} ", final])


def amounts(these: Amounts) -> Iterator[str]:
    """Those that are not 0, as in "2 days" and "1 Will"."""
    if these.days:
        yield count(these.days, "day")
    if these.points:
        yield count(these.points, "point")
    for name, unit in _UNITS.items():
        if amount := getattr(these, name):
            yield f"{amount:,} {unit}"


def tally(nouns: Iterable[str]) -> list[str]:
    """["a wolf", "two goblins"] from a list with repeats."""
    return [
        a(noun) if many == 1 else f"{_NUMBERS[many] if many < len(_NUMBERS) else many} {plural(noun)}"
        for noun, many in Counter(nouns).items()
    ]


def in_turn(phrases: Sequence[T], occasion: int) -> T:
    """For a line that is said often. Unlike a random pick, it does not come twice running."""
    return phrases[occasion % len(phrases)]
