"""A column of weights, such as a spreadsheet keeps in place of rolls."""

import re
from dataclasses import replace
from itertools import pairwise

from rules.formats.homebrew.tables.columns import SEPARATORS, Record, Spreadsheet, cells_of, roll_columns
from rules.formats.homebrew.tables.sections import Section
from rules.formats.homebrew.tables.spans import spans_in
from rules.formats.homebrew.text import left_out, quoted
from rules.story.oracle.dice import MAX_SIDES

_HEADING = re.compile(r"(?i)weight(?:s|ing)?|freq(?:uency)?|chances?|odds|probability")
_WEIGHT = re.compile(r"(\d{1,6})(?:\.0+)? ?%?")
# A title or two may stand above the header.
_TOP = 3


def weighted(section: Section, warnings: list[str]) -> tuple[Section, Spreadsheet] | None:
    """The section with its weights turned into rolls, unless it has no weights or has rolls as well."""
    if not (found := _find_header(section)):
        return None
    top, separator, column = found
    records = [Record(line, cells_of(line, separator)) for line in section.lines]
    rest = [Record(line, cells[:column] + cells[column + 1 :]) for line, cells in records]
    weights = [_WEIGHT.fullmatch(record.cell(column)) for record in records[top + 1 :]]
    # Beside a column of rolls, or written as "2 lb", a weight is how heavy the thing is.
    if roll_columns([Record(line, [*cells, "-"]) for line, cells in rest[top:]]) or not any(weights):
        return None
    if any(low != high for record in records[top + 1 :] for low, high in spans_in(record.cell(column))):
        return None
    rows, total = [*rest[:top], Record(rest[top].line, ["Roll", *rest[top].cells])], 0
    for (line, cells), weight in zip(rest[top + 1 :], weights, strict=True):
        share = int(weight[1]) if weight else 0
        if cells and cells[0].casefold() in ("total", "sum") and share == total:
            warnings.append(left_out([line], "being the total of the weights"))
        elif not 0 < share < MAX_SIDES - total:
            warnings.append(left_out([line], f"needing a whole weight from 1 to {MAX_SIDES - total - 1:,}"))
        else:
            rows.append(Record(line, [f"{total + 1}-{total + share}", *cells]))
            total += share
    where = f"Line {records[top].line.number}: {quoted(records[top].cells[column])}"
    warnings.append(f"{where} was read as how often each entry comes up, out of {total:,}.")
    return replace(section, dice=None), Spreadsheet(rows, [0])


def doubts(sheet: Spreadsheet) -> list[str]:
    """A warning for rolls that repeat and wander, as weights without a heading would."""
    spans = [span for record in sheet.records for span in spans_in(record.cell(sheet.rolls[0]))]
    numbers = [low for low, high in spans if low == high]
    steps = list(pairwise(numbers))
    rising, counting = all(a < b for a, b in steps), sum(b == a + 1 for a, b in steps)
    shuffled = sorted(numbers) == list(range(1, len(numbers) + 1))
    if len(numbers) < len(spans) or len({*numbers}) == 1 or rising or shuffled or counting * 2 >= len(steps):
        return []
    advice = "If they are weights, add a header that calls their column “weight”."
    return [f"Line {sheet.records[0].line.number}: the numbers were read as rolls. {advice}"]


def _find_header(section: Section) -> tuple[int, str, int] | None:
    for top, line in enumerate(section.lines[:_TOP]):
        for separator in SEPARATORS if _HEADING.search(line.text) else "":
            cells = cells_of(line, separator)
            for column, cell in enumerate(cells if len(cells) > 1 else []):
                if _HEADING.fullmatch(cell):
                    return top, separator, column
    return None
