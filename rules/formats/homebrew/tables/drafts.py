"""Turns entries as they were found into tables: settles the dice, and names gaps and overlaps."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal

from rules.formats.homebrew.tables.spans import OPEN, Span
from rules.formats.homebrew.text import MAX_NAME, MAX_TEXT, ReadError, capped, quoted
from rules.story.oracle.dice import MAX_SIDES, DiceError, DiceFormula, parse_dice
from rules.story.oracle.tables import Row, Table
from rules.story.oracle.terms import DIGIT_DICE

MAX_ROWS = 20_000
MAX_TABLES = 1_000
# Square brackets in a name would end a call to it.
UNBRACKETED = str.maketrans("[]", "()")

_FOREIGN = re.compile(r"(?:(?<!\w)@\w|\[\[|\{\{).*")
_CALL = re.compile(r"(@UUID\[[\w.-]{0,99}RollTable\.|\[)([^\[\]]+)\]")
_USUAL_DICE = ("d66", "d44", "d88", "d666", "2d4", "2d6", "2d8", "2d10", "2d12", "2d20", "3d6")


@dataclass(frozen=True)
class TableFile:
    tables: tuple[Table, ...]
    warnings: tuple[str, ...]
    kind: Literal["tables"] = "tables"


@dataclass(frozen=True)
class DraftRow:
    # Where to look for it: "line 7", or in JSON "result 7".
    place: str
    span: Span | None
    text: str
    note: str = ""


@dataclass
class Draft:
    name: str
    dice: DiceFormula | None
    entries: list[DraftRow] = field(default_factory=list)
    description: str = ""
    # Another name that entries in the same file may call it by.
    anchor: str = ""


def finish(drafts: list[Draft], fallback_name: str, warnings: list[str]) -> TableFile:
    check_size(len(drafts), sum(len(draft.entries) for draft in drafts))
    for draft in drafts:
        faults = filter(None, map(fault_in, draft.entries))
        warnings += [f"{fault.capitalize()} It was left out." for fault in faults]
        draft.entries = [entry for entry in draft.entries if not fault_in(entry)]
    drafts = [draft for draft in drafts if draft.entries]
    if not drafts or [entry.span for draft in drafts for entry in draft.entries] == [None]:
        cause = warnings[0].rstrip(".") if warnings else "Put one entry on each line, with or without numbers"
        raise ReadError(f"there is no table here. {cause}.")
    names = ((draft.name or fallback_name)[:MAX_NAME].translate(UNBRACKETED) for draft in drafts)
    drafts = [replace(draft, name=name) for draft, name in zip(drafts, _unique(names), strict=True)]
    # An anchor calls its first table, or with "|Trade" the table made from that column.
    calls = {draft.anchor: draft.name for draft in reversed(drafts) if draft.anchor}
    calls |= {f"{draft.anchor}|{draft.name.split(': ')[-1]}": draft.name for draft in drafts}
    return TableFile(tuple(_table(draft, calls, warnings) for draft in drafts), capped(warnings))


def check_size(tables: int, rows: int) -> None:
    if tables > MAX_TABLES or rows > MAX_ROWS:
        raise ReadError(f"a file can hold {MAX_TABLES:,} tables and {MAX_ROWS:,} rows. Split it up.")


def stated_dice(formula: str | None, warnings: list[str]) -> DiceFormula | None:
    try:
        return parse_dice(formula) if formula else None
    except DiceError:
        warnings.append(f"The formula {quoted(formula or '')} is not plain dice, so the rows decide.")
        return None


def fault_in(entry: DraftRow) -> str:
    low, high = entry.span or (0, 0)
    if low > high:
        return f"{entry.place}: the range {low}-{high} runs backwards."
    if any(abs(end) > MAX_SIDES and abs(end) != OPEN for end in (low, high)):
        return f"{entry.place}: rolls stop at {MAX_SIDES:,}."
    return f"{entry.place}: it runs past {MAX_TEXT:,} characters." if len(entry.text) > MAX_TEXT else ""


def _unique(names: Iterator[str]) -> Iterator[str]:
    """Tables call one another by name, so a second "Loot" becomes "Loot 2"."""
    seen: Counter[str] = Counter()
    for name in names:
        while seen[name.casefold()]:
            seen[name.casefold()] += 1
            name = f"{name} {seen[name.casefold()]}"
        seen[name.casefold()] += 1
        yield name


def _table(draft: Draft, calls: dict[str, str], warnings: list[str]) -> Table:
    spans = [entry.span for entry in draft.entries if entry.span]
    name, dice, count = draft.name, draft.dice, len(draft.entries)
    # Markdown lets every item of a list be numbered 1, and equal weights look the same.
    if len(spans) < count or (count > 1 and len({*chain(*spans)}) == 1):
        if dice and len(dice.totals()) != count:
            warnings.append(f"{name}: {count} entries do not fit a {dice.expression}, so each is as likely.")
            dice = None
        spans = [(total, total) for total in (dice.totals() if dice else range(1, count + 1))]
    open_ended = any(OPEN in (-low, high) for low, high in spans)
    spans = _closed(spans, dice)
    placed = [(each.place, _row(each, span, calls)) for each, span in zip(draft.entries, spans, strict=True)]
    placed.sort(key=lambda pair: pair[1].low)
    table = Table(name, _dice_for(spans, dice), tuple(row for _, row in placed), draft.description)
    if open_ended and not table.dice:
        warnings.append(f"{name}: no dice are named, so every number is equally likely.")
    warnings += (f"{name}: {fault}" for fault in _faults(placed, table.parsed_dice()))
    return table


def _closed(spans: list[Span], dice: DiceFormula | None) -> list[Span]:
    """Open ends stop where the dice do, and a final 0 after 9 is a d10's ten."""
    if spans[-1] == (0, 0) and max(high for _, high in spans) == 9:
        spans = [*spans[:-1], (10, 10)]
    least, most = (max(dice.low, -MAX_SIDES), min(dice.high, MAX_SIDES)) if dice else (OPEN, -OPEN)
    return [
        (min(least, high) if low == -OPEN else low, max(most, low) if high == OPEN else high)
        for low, high in spans
    ]


def _row(entry: DraftRow, span: Span, calls: dict[str, str]) -> Row:
    text = _CALL.sub(lambda call: f"[{calls[call[2]]}]" if call[2] in calls else call[0], entry.text)
    return Row(*span, text if len(text) <= MAX_TEXT else entry.text, entry.note)


def _dice_for(spans: list[Span], declared: DiceFormula | None) -> str:
    low, high = min(low for low, _ in spans), max(high for _, high in spans)
    if declared:
        # A table numbered 0-99 means its d100 that way, and a d66 numbered from 1 has 66 sides.
        counts_otherwise = low < declared.low and (declared.reads_digits or high == declared.high - 1)
        return "" if counts_otherwise else declared.expression
    if low == 1:
        return "" if high in DIGIT_DICE else f"d{high}"
    fitting = (dice for dice in map(parse_dice, _USUAL_DICE) if (dice.low, dice.high) == (low, high))
    return next((dice.expression for dice in fitting if {*chain(*spans)} <= {*dice.totals()}), "")


def _faults(placed: list[tuple[str, Row]], dice: DiceFormula) -> Iterator[str]:
    totals = dice.totals()

    def between(low: int, high: int) -> str:
        found = totals[bisect_left(totals, low) : bisect_right(totals, high)]
        return "" if not found else str(found[0]) if len(found) == 1 else f"{found[0]}-{found[-1]}"

    covered, holder = dice.low - 1, ""
    for place, row in placed:
        this = f"{quoted(row.text)} ({place})"
        if raw := _FOREIGN.search(row.text) or _FOREIGN.search(row.note):
            yield f"{quoted(raw[0])} ({place}) is another program's command, kept as written."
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
