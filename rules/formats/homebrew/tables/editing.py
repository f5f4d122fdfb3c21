"""A kept table as lines to edit. Nothing is guessed, so untouched rows come back unchanged."""

import re

from rules.formats.homebrew.tables.drafts import Draft, DraftRow, TableFile, fault_in, finish
from rules.formats.homebrew.text import ReadError, check_length, lines_of, quoted
from rules.story.oracle.dice import DiceFormula
from rules.story.oracle.tables import Row, Table

_NOTE = " ### "
_ROW = re.compile(r"(-?\d{1,6})(?: ?[-–] ?(-?\d{1,6}))?:(?: +(.*))?")


def span_of(row: Row) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


def write_rows(table: Table) -> str:
    return "\n".join(f"{span_of(row)}: {row.text}{row.note and _NOTE}{row.note}" for row in table.rows)


def read_rows(text: str, name: str, dice: DiceFormula | None, description: str) -> TableFile:
    """Either every line starts with its roll and a colon, or none does. Raises ReadError."""
    lines = lines_of(text)
    numbered = any(_ROW.fullmatch(line.text) for line in lines)
    entries = []
    for number, line, _ in lines:
        span = None
        if numbered:
            if not (found := _ROW.fullmatch(line)) or not found[3]:
                raise ReadError(
                    f"{quoted(line)} needs a roll, a colon and an entry, as in 7-9: Rain.", number
                )
            span, line = (int(found[1]), int(found[2] or found[1])), found[3]
        entry, _, note = line.partition(_NOTE)
        check_length(max(entry, note, key=len), number)
        entries.append(DraftRow(f"line {number}", span, entry, note))
        if fault := fault_in(entries[-1]):
            raise ReadError(fault)
    return finish([Draft(name, dice, entries, description)], name, [])
