"""The parts of a roll: numbers, handfuls of dice, and their sums and products."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import gcd
from typing import NamedTuple, Protocol

# Dice that are read as digits, not added: d66 is a d6 for tens and a d6 for units.
DIGIT_DICE = {44: (4, 4), 66: (6, 6), 88: (8, 8), 666: (6, 6, 6)}
MAX_EXPLOSIONS = 20


class DieSource(Protocol):
    """Anything that rolls like `random.Random`."""

    def randint(self, a: int, b: int, /) -> int: ...


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    dropped: bool = False


Thrown = tuple[int, list[Die]]


class Term(NamedTuple):
    text: str
    low: int
    high: int
    # Any two of its totals differ by a multiple of this.
    step: int
    dice: int
    throw: Callable[[DieSource], Thrown]


def number(value: int) -> Term:
    return Term(str(value), value, value, 0, 0, lambda _: (value, []))


def die(sides: int) -> Term:
    def throw(source: DieSource) -> Thrown:
        face = source.randint(1, sides)
        return face, [Die(sides, face)]

    return Term(f"d{sides}", 1, sides, 1, 1, throw)


def fate_die() -> Term:
    def throw(source: DieSource) -> Thrown:
        face = source.randint(1, 3) - 2
        return face, [Die(3, face)]

    return Term("dF", -1, 1, 1, 1, throw)


def digit_die(name: int) -> Term:
    whole, *rest = map(die, DIGIT_DICE[name])
    for digit in rest:
        whole = combined(combined(whole, "x", number(10)), "+", digit)
    return whole._replace(text=f"d{name}")


def exploding(one: Term) -> Term:
    """Its highest face is thrown again and added."""

    def throw(source: DieSource) -> Thrown:
        throws = [one.throw(source)]
        while throws[-1][0] == one.high and len(throws) <= MAX_EXPLOSIONS:
            throws.append(one.throw(source))
        return sum(total for total, _ in throws), [each for _, dice in throws for each in dice]

    return one._replace(text=f"{one.text}!", high=one.high * (MAX_EXPLOSIONS + 1), throw=throw)


def handful(one: Term, count: int, kept: int, highest: bool) -> Term:
    """`count` of a die, of which the `kept` highest or lowest are added."""

    def throw(source: DieSource) -> Thrown:
        throws = [one.throw(source) for _ in range(count)]
        chosen = sorted(range(count), key=lambda index: throws[index][0], reverse=highest)[:kept]
        dice = [replace(each, dropped=at not in chosen) for at in range(count) for each in throws[at][1]]
        return sum(throws[at][0] for at in chosen), dice

    text = f"{count}{one.text}" if count > 1 else one.text
    if kept < count:
        text += f"kh{kept}" if highest else f"kl{kept}"
    return Term(text, one.low * kept, one.high * kept, one.step, one.dice * count, throw)


def combined(left: Term, sign: str, right: Term) -> Term:
    """`sign` is +, - or x."""

    def apply(a: int, b: int) -> int:
        return a * b if sign == "x" else a + b if sign == "+" else a - b

    def throw(source: DieSource) -> Thrown:
        (a, first), (b, second) = left.throw(source), right.throw(source)
        return apply(a, b), first + second

    ends = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    step = gcd(left.step, right.step)
    if sign == "x":
        step = gcd(left.step * right.step, left.step * right.low, left.low * right.step)
    return Term(f"{left.text}{sign}{right.text}", min(ends), max(ends), step, left.dice + right.dice, throw)
