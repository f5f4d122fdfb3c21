"""Turns entries as they were found into tables: settles the dice, and names gaps and overlaps."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.homebrew.tables.spans import OPEN, Span
from rules.homebrew.text import MAX_NAME, ReadError, capped, check_length, quoted
from rules.oracle.dice import MAX_SIDES, Dice, parse_dice
from rules.oracle.tables import Row, Table
from rules.oracle.terms import DIGIT_DICE

MAX_ROWS = 20_000
MAX_TABLES = 1_000

_USUAL_DICE = ("d66", "d44", "d88", "d666", "2d4", "2d6", "2d8", "2d10", "2d12", "2d20", "3d6")


@dataclass(frozen=True)
class TableFile:
    tables: tuple[Table, ...]
    warnings: tuple[str, ...]
    kind: Literal["tables"] = "tables"


@dataclass(frozen=True)
class Entry:
    # Where to look for it: "line 7", or in JSON "result 7".
    place: str
    span: Span | None
    text: str
    note: str = ""


@dataclass
class Draft:
    name: str
    dice: Dice | None
    entries: list[Entry] = field(default_factory=list)
    description: str = ""
    # Another name that entries in the same file may call it by.
    anchor: str = ""


def finish(drafts: list[Draft], fallback_name: str, warnings: list[str]) -> TableFile:
    drafts = [draft for draft in drafts if draft.entries]
    if not drafts or [entry.span for draft in drafts for entry in draft.entries] == [None]:
        raise ReadError("there is no table here. Put one entry on each line, with or without numbers.")
    if len(drafts) > MAX_TABLES or sum(len(draft.entries) for draft in drafts) > MAX_ROWS:
        raise ReadError(f"a file can hold {MAX_TABLES:,} tables and {MAX_ROWS:,} rows. Split it up.")
    names = list(_unique([(draft.name or fallback_name)[:MAX_NAME] for draft in drafts]))
    if calls := {f"[{d.anchor}]": f"[{name}]" for d, name in zip(drafts, names, strict=True) if d.anchor}:
        drafts = [
            replace(draft, entries=[_calling(each, calls) for each in draft.entries]) for draft in drafts
        ]
    tables = [_table(replace(draft, name=name), warnings) for draft, name in zip(drafts, names, strict=True)]
    return TableFile(tuple(tables), capped(warnings))


def _calling(entry: Entry, calls: dict[str, str]) -> Entry:
    text = re.sub(r"\[[\w-]+\]", lambda call: calls.get(call[0], call[0]), entry.text)
    check_length(text, None)
    return replace(entry, text=text)


def _unique(names: list[str]) -> Iterator[str]:
    """Tables call one another by name, so a second "Loot" becomes "Loot 2"."""
    seen: Counter[str] = Counter()
    for name in names:
        while seen[name.casefold()]:
            seen[name.casefold()] += 1
            name = f"{name} {seen[name.casefold()]}"
        seen[name.casefold()] += 1
        yield name


def _table(draft: Draft, warnings: list[str]) -> Table:
    spans = [entry.span for entry in draft.entries if entry.span]
    dice = draft.dice
    if len(spans) < len(draft.entries):
        count = len(draft.entries)
        if dice and len(dice.totals()) != count:
            warnings.append(
                f"{draft.name}: {count} entries do not fit a {dice.expression}, so all are equally likely."
            )
            dice = None
        spans = [(total, total) for total in (dice.totals() if dice else range(1, count + 1))]
    open_ended = any(OPEN in (-low, high) for low, high in spans)
    spans = _closed(spans, dice)
    placed = [(entry.place, _row(entry, span)) for entry, span in zip(draft.entries, spans, strict=True)]
    placed.sort(key=lambda pair: pair[1].low)
    table = Table(draft.name, _dice_for(spans, dice), tuple(row for _, row in placed), draft.description)
    if open_ended and not table.dice:
        warnings.append(f"{draft.name}: no dice are named, so every number is equally likely.")
    warnings += (f"{draft.name}: {fault}" for fault in _faults(placed, table.parsed_dice()))
    return table


def _closed(spans: list[Span], dice: Dice | None) -> list[Span]:
    """Open ends stop where the dice do, and a final 0 after 9 is a d10's ten."""
    if spans[-1] == (0, 0) and max(high for _, high in spans) == 9:
        spans = [*spans[:-1], (10, 10)]
    least, most = (dice.low, dice.high) if dice else (OPEN, -OPEN)
    return [
        (min(least, high) if low == -OPEN else low, max(most, low) if high == OPEN else high)
        for low, high in spans
    ]


def _row(entry: Entry, span: Span) -> Row:
    low, high = span
    if low > high:
        raise ReadError(f"{entry.place}: the range {low}-{high} runs backwards. Put the lower number first.")
    if max(high, -low) > MAX_SIDES:
        raise ReadError(f"{entry.place}: rolls stop at {MAX_SIDES:,}.")
    return Row(low, high, entry.text, entry.note)


def _dice_for(spans: list[Span], declared: Dice | None) -> str:
    low, high = min(low for low, _ in spans), max(high for _, high in spans)
    if declared:
        # A table numbered 0-99 means its d100 that way, and a d66 numbered from 1 has 66 sides.
        counts_otherwise = low < declared.low and (declared.reads_digits or high == declared.high - 1)
        return "" if counts_otherwise else declared.expression
    if low == 1:
        return "" if high in DIGIT_DICE else f"d{high}"
    for dice in map(parse_dice, _USUAL_DICE):
        if (dice.low, dice.high) == (low, high) and {end for span in spans for end in span} <= {
            *dice.totals()
        }:
            return dice.expression
    return ""


def _faults(placed: list[tuple[str, Row]], dice: Dice) -> Iterator[str]:
    totals = dice.totals()

    def between(low: int, high: int) -> str:
        found = totals[bisect_left(totals, low) : bisect_right(totals, high)]
        return "" if not found else str(found[0]) if len(found) == 1 else f"{found[0]}-{found[-1]}"

    covered, holder = dice.low - 1, ""
    for place, row in placed:
        this = f"{quoted(row.text)} ({place})"
        if not between(row.low, row.high):
            yield f"a {dice.expression} never rolls {this}."
        elif shared := between(row.low, min(covered, row.high)):
            yield f"{shared} is in both {holder} and {this}. The first is used."
        if gap := between(covered + 1, row.low - 1):
            yield f"no row has {gap}, before {this}. It is rolled again."
        if row.high > covered:
            covered, holder = row.high, this
    if gap := between(covered + 1, dice.high):
        yield f"no row has {gap}, after {holder or 'the last row'}. It is rolled again."
