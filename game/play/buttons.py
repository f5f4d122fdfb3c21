"""Which key makes which move, and how a priced table is divided. `play/buttons.jinja` draws them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from rules.engine.moves import Move
from rules.hero.hero import Hero

_HEX_KEYS = {
    "north-west": "q",
    "north": "w",
    "north-east": "e",
    "south-west": "a",
    "south": "s",
    "south-east": "d",
}
# A fight's buttons that keep their places and their keys from round to round.
STANDING = ("defensive", "fight-on", "escape")
# A market opens with this many of its sections unfolded.
_OPEN_SECTIONS = 2
NO_KEYS: Iterator[str] = iter("")


class Button(NamedTuple):
    move: Move
    key: str


class PricedRow(NamedTuple):
    move: Move
    affordable: bool


class ButtonSection(NamedTuple):
    name: str
    unfolded: bool
    rows: list[PricedRow]


def number_keys() -> Iterator[str]:
    """One stage's rows share them, in the order that they are drawn."""
    return iter("123456789")


def keyed(moves: Iterable[Move], keys: Iterator[str] = NO_KEYS) -> list[Button]:
    return [Button(move, _key(move, keys)) for move in moves]


def _key(move: Move, keys: Iterator[str]) -> str:
    """No stray key drops a chosen thing or gives up on life. A barred standing move still uses its number."""
    gives_up = move.id == "answer:accept" and move.perilous
    # Making room is the way on for a hero who cannot move, and says what it will drop.
    drops = move.role == "drop" and move.id != "make-room"
    if drops or gives_up or (move.refusal and move.id not in STANDING):
        return ""
    key = next(keys, "")
    return "" if move.refusal else key


def exits(moves: Iterable[Move]) -> list[Button]:
    return [Button(move, "" if move.refusal else _HEX_KEYS[move.section]) for move in moves]


def priced_table(moves: Iterable[Move], hero: Hero) -> list[ButtonSection]:
    sections = [
        (name, [PricedRow(move, _affordable(move, hero)) for move in rows])
        for name, rows in groupby(moves, lambda move: move.section)
    ]
    few = len(sections) <= _OPEN_SECTIONS + 1
    return [ButtonSection(name, few or at < _OPEN_SECTIONS, rows) for at, (name, rows) in enumerate(sections)]


def _affordable(move: Move, hero: Hero) -> bool:
    return move.stakes.price.gold <= hero.gold and move.stakes.price.xp <= hero.xp
