"""Dice as players write them: 3d6+1, d66, d%, 4d6kh3, d6!, 4dF, (2d6+3)×1,000.

The dice box, a table's heading and the dice inside an entry are all read by `leading_dice`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import product

from rules.story.oracle import terms
from rules.story.oracle.terms import DIGIT_DICE, Die, Term
from rules.story.oracle.terms import DieSource as DieSource

MAX_DICE = 100
MAX_SIDES = 100_000
MAX_TOTAL = 1_000_000_000
MAX_LENGTH = 100

_HANDFUL = re.compile(
    r"""(?:(?P<count>\d+)\ ?)? d\ ?(?P<sides>10{0,2},000|\d+|%|(?<=d)f) (?:(?<=d\d)\ ?;\ ?1?d(?P<units>\d))?
    (?P<explodes>!{1,2}|x(?!\ ?[\d(]|\w))?
    (?: \ ?(?P<verb>k(?=[hl])|d(?=[hl])|(?<!\ )[kd](?=\d)|(?:keep|drop)\ (?:the\ )?(?=high|low))
           (?P<end>high(?:est)?|low(?:est)?|[hl])?(?:(?:(?<=[thw])\ )?(?P<many>\d+))?
      | \ ?-\ ?(?P<without>[hl]) )?
    (?=x\ ?[\d(]|[cegps]p\b|\W|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"(?i)(?:\d{1,3}(?:,\d{3})+|\d+)(?!\d|\.\d|d[\d%f]|(?:st|nd|rd|th)\b)")
_PLUS, _TIMES = re.compile(r" *([-+]) *"), re.compile(r"(?i) *(x) *")
_OPEN, _CLOSE = re.compile(r"[(\[] *"), re.compile(r" *[)\]]")
_SPELLINGS = str.maketrans({"×": "x", "*": "x", "−": "-", "–": "-", "\t": " ", "\xa0": " "})
# Words that would change the roll are refused, since a label changes nothing.
_LABEL = re.compile(
    r"(?i)(?!.*(?:\bd\d|\dd[\d%f]|[-+×*/<>=] ?\d"
    r"|\b(?:(?:dis)?adv(?:antage)?|re-?roll|explod\w+|keep|drop)\b))"
    r"(?:[ :,#]+|(?= ?\[))[-(\[ ]*([^\W\d].*?)[)\]]?"
)


class DiceError(ValueError):
    """The text is not dice, or is past a limit. The message is fit to show the player."""


@dataclass(frozen=True)
class DiceRoll:
    expression: str
    dice: tuple[Die, ...]
    total: int
    label: str = ""


@dataclass(frozen=True)
class DiceFormula:
    expression: str
    term: Term = field(compare=False, repr=False)
    label: str = ""

    @classmethod
    def evenly(cls, low: int, high: int) -> "DiceFormula":
        return cls(f"{low}–{high}", terms.combined(terms.die(high - low + 1), "+", terms.number(low - 1)))

    @property
    def low(self) -> int:
        return self.term.low

    @property
    def high(self) -> int:
        return self.term.high

    @property
    def reads_digits(self) -> bool:
        return self.expression.removeprefix("d") in map(str, DIGIT_DICE)

    def totals(self) -> range | list[int]:
        """The numbers that a table for these dice has to cover, in order."""
        if not self.reads_digits:
            return range(self.low, self.high + 1, self.term.step or 1)
        faces = ("123456789"[:sides] for sides in DIGIT_DICE[self.high])
        return [int("".join(digits)) for digits in product(*faces)]

    def roll(self, source: DieSource) -> DiceRoll:
        total, dice = self.term.throw(source)
        return DiceRoll(self.expression, tuple(dice), total, self.label)


def parse_dice(text: str) -> DiceFormula:
    """A roll and nothing else, except perhaps a label after it."""
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll can be at most {MAX_LENGTH} characters long.")
    dice, rest = leading_dice(text.strip())
    label = _LABEL.fullmatch(rest)
    if not dice or (rest and not label):
        raise DiceError(f"“{text.strip()}” is not a roll. Try 3d6+1, d66, 2d20kh1 or 4dF.")
    return replace(dice, label=label[1]) if label else dice


def roll_dice(text: str, source: DieSource) -> DiceRoll:
    return parse_dice(text).roll(source)


def leading_dice(text: str) -> tuple[DiceFormula | None, str]:
    """The longest roll that the text starts with, and the rest. A roll past a limit is a DiceError."""
    reader = _Reader(text[: 2 * MAX_LENGTH].translate(_SPELLINGS))
    term = reader.sum()
    if not term or not term.dice:
        return None, text
    _check_count(term.dice)
    if max(term.high, -term.low) > MAX_TOTAL:
        raise DiceError(f"A roll can come to at most {MAX_TOTAL:,}.")
    if reader.at > MAX_LENGTH:
        raise DiceError(f"A roll can be at most {MAX_LENGTH} characters long.")
    bare = re.sub(r"^\(([^()]*)\)$", r"\1", term.text)
    return DiceFormula(bare, term), text[reader.at :]


class _Reader:
    """Each method reads as much as makes sense, or returns None."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def sum(self) -> Term | None:
        sign = self._take(_PLUS) if self.text[self.at : self.at + 2] not in ("- ", "+ ") else None
        first = self._product()
        if first and sign and sign[1] == "-":
            first = terms.combined(terms.number(0)._replace(text=""), "-", first)
        return self._chain(first, _PLUS, self._product)

    def _product(self) -> Term | None:
        return self._chain(self._factor(), _TIMES, self._factor)

    def _chain(
        self, left: Term | None, signs: re.Pattern[str], part: Callable[[], Term | None]
    ) -> Term | None:
        while left and (sign := self._take(signs)):
            if not (right := part()):
                self.at = sign.start()
                break
            left = terms.combined(left, sign[1].lower(), right)
        return left

    def _factor(self) -> Term | None:
        if self.at < MAX_LENGTH and self._take(_OPEN):
            inner = self.sum()
            return inner._replace(text=f"({inner.text})") if inner and self._take(_CLOSE) else None
        if found := self._take(_HANDFUL):
            return _handful({part: text.lower() for part, text in found.groupdict("").items()})
        found = self._take(_NUMBER)
        return terms.number(int(found[0].replace(",", ""))) if found else None

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found


def _handful(parts: dict[str, str]) -> Term:
    count = int(parts["count"] or 1)
    _check_count(count)
    one = _die(parts["sides"] + parts["units"])
    if parts["explodes"]:
        one = terms.exploding(one)
    many, end = int(parts["many"] or 1), parts["end"] or parts["without"]
    if parts["verb"].startswith("k"):
        kept, highest = many, not end.startswith("l")
    else:
        kept, highest = count - many if parts["verb"] or end else count, not end.startswith("h")
    if not 1 <= kept <= count:
        raise DiceError(f"A roll of {count}{one.text} can keep from 1 to {count} dice.")
    return terms.handful(one, count, kept, highest)


def _die(written: str) -> Term:
    if written == "f":
        return terms.fate_die()
    digits = {"%": "100", "00": "100", "000": "1000"}.get(written, written)
    if not 1 <= (sides := int(digits.replace(",", ""))) <= MAX_SIDES:
        raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides, not {sides:,}.")
    return terms.digit_die(sides) if sides in DIGIT_DICE else terms.die(sides)


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_DICE:
        raise DiceError(f"A roll takes from 1 to {MAX_DICE} dice, not {count:,}.")
