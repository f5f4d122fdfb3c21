"""Rolling on a random table. In an entry, [Name] rolls on another table and 2d6 or [2d6] rolls dice."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from rules.story.oracle.dice import DiceError, DiceFormula, DiceRoll, DieSource, leading_dice, parse_dice

T = TypeVar("T")

MAX_DEPTH = 10
# Tables and inline dice together. Depth alone would let ten calls an entry become ten billion.
MAX_ROLLS = 200
# After this many rolls into a table's gaps, the nearest row answers.
_GAP_REROLLS = 20

_NAMED = re.compile(r"\[([^\[\]]+)\]")
# A call, or where a roll may start. In "Level 2 - 1d6 orcs" and "2 × 1d4" the number is no part of it.
_START = re.compile(
    rf"{_NAMED.pattern}|(?<![\w/])(?:\(+|\d[\d,]{{1,9}} ?[x×*] ?|\d{{1,6}} ?\+ ?)?\d{{0,3}}[dD](?:[\d%]|F)"
)


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    text: str
    # A longer description, where the source keeps one apart from the entry.
    note: str = ""


@dataclass(frozen=True)
class Table:
    """Plain data: `dataclasses.asdict` stores one, and pydantic's `TypeAdapter(Table)` loads it."""

    name: str
    # Empty when no usual dice fit: then every number from the first row to the last is equally likely.
    dice: str
    rows: tuple[Row, ...]
    description: str = ""

    def parsed_dice(self) -> DiceFormula:
        if self.dice:
            return parse_dice(self.dice)
        return DiceFormula.evenly(min(row.low for row in self.rows), max(row.high for row in self.rows))


@dataclass(frozen=True)
class TableRoll:
    table: str
    roll: DiceRoll
    # The entry with its calls and dice filled in.
    text: str
    note: str
    calls: tuple["TableRoll", ...]
    inline: tuple[DiceRoll, ...]
    # A limit was reached, so some of the entry was left as written.
    cut_short: bool


def roll_table(table: Table, source: DieSource, others: Iterable[Table] = ()) -> TableRoll:
    """Roll on `table`, which may call itself and `others` by name. Where rows overlap, the first wins."""
    return _Roller(source, [table, *others]).roll(table, depth=1)


def calls_in(table: Table) -> list[str]:
    """Whatever its entries have in square brackets, once each."""
    return list(dict.fromkeys(name for row in table.rows for name in _NAMED.findall(row.text)))


def with_calls(table: Table, changes: Mapping[str, str]) -> Table:
    """With each of these calls, as it is written, changed to another name."""
    rows = (
        replace(row, text=_NAMED.sub(lambda call: f"[{changes.get(call[1], call[1])}]", row.text))
        for row in table.rows
    )
    return replace(table, rows=tuple(rows))


def missing_calls(table: Table, others: Iterable[Table]) -> list[str]:
    """Its calls that name neither a table nor dice, and so stay as written."""
    known = directory((each.name, each) for each in (table, *others))
    return [name for name in calls_in(table) if name_key(name) not in known and not _only_dice(name)]


def _only_dice(text: str) -> DiceFormula | None:
    with suppress(DiceError):
        dice, rest = leading_dice(text.strip())
        return None if rest else dice
    return None


def _pieces(text: str) -> Iterator[tuple[str, str, DiceFormula | None]]:
    """An entry in order, each piece as written, with the name that it calls and the dice that it rolls."""
    at = 0
    while found := _START.search(text, at):
        yield text[at : found.start()], "", None
        written, dice = (found[0], _only_dice(found[1])) if found[1] else _dice_in_prose(text, found.start())
        yield written, found[1] or "", dice
        at = found.start() + len(written)
    yield text[at:], "", None


def _dice_in_prose(text: str, start: int) -> tuple[str, DiceFormula | None]:
    """The roll that starts there or, failing that, one character."""
    with suppress(DiceError):
        dice, rest = leading_dice(text[start:])
        written = text[start : len(text) - len(rest)]
        # The mark in "Lose 1d6!" ends a sentence, and the brackets in "claw (1d6)" are the writer's.
        if start and written.endswith("!") and re.match(r"$| [A-Z]|[\"”’]", rest):
            return _dice_in_prose(written.rstrip("!"), 0)
        if dice and not re.fullmatch(r"\([^()]*\)", written):
            return written, dice
    return text[start], None


def directory(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """By `name_key`, the first winning. "Traits: Vices" also answers to "Vices", unless that is taken."""
    last_first = list(named)[::-1]
    short = {name_key(name.rpartition(": ")[2]): each for name, each in last_first}
    return short | {name_key(name): each for name, each in last_first}


class _Roller:
    def __init__(self, source: DieSource, tables: list[Table]) -> None:
        self.source = source
        self.rolls_left = MAX_ROLLS
        self.tables = directory((table.name, table) for table in tables)

    def roll(self, table: Table, depth: int) -> TableRoll:
        self.rolls_left -= 1
        roll, row = self._land(table)
        calls: list[TableRoll] = []
        inline: list[DiceRoll] = []
        cut_short = False

        def fill(written: str, named: str, dice: DiceFormula | None) -> str:
            nonlocal cut_short
            called = self.tables.get(name_key(named)) if named else None
            if not called and not dice:
                return written
            if self.rolls_left <= 0 or (called and depth >= MAX_DEPTH):
                cut_short = True
                return written
            if called:
                calls.append(self.roll(called, depth + 1))
                cut_short |= calls[-1].cut_short
                return calls[-1].text
            assert dice
            inline.append(dice.roll(self.source))
            self.rolls_left -= 1
            return str(inline[-1].total) if named else f"{inline[-1].total} ({written})"

        text = "".join(fill(*piece) for piece in _pieces(row.text))
        return TableRoll(table.name, roll, text, row.note, tuple(calls), tuple(inline), cut_short)

    def _land(self, table: Table) -> tuple[DiceRoll, Row]:
        dice = table.parsed_dice()
        for _ in range(_GAP_REROLLS):
            roll = dice.roll(self.source)
            if row := next((row for row in table.rows if row.low <= roll.total <= row.high), None):
                return roll, row
        return roll, min(table.rows, key=lambda row: max(row.low - roll.total, roll.total - row.high))


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())
