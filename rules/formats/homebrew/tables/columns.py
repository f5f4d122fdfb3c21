"""Splits a section's lines into cells, and finds which columns hold the rolls."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.formats.homebrew.tables.paired import join_rolls
from rules.formats.homebrew.tables.sections import Section
from rules.formats.homebrew.tables.spans import Span, dice_title, spans_in, split_compound, split_number
from rules.formats.homebrew.text import Line, plain

MAX_COLUMNS = 100

SEPARATORS = "\t|;,"
_SAMPLE = 60
BULLET = re.compile(r"^[-*+•–] +")
# A pipe after a backslash or inside a link or `code`, and the comma in "$1,500", do not end a cell.
_KEPT_PIPE = re.compile(r"\\\||(?<=\]\])\|(?=[^`|]*[^`| ]`)")
_KEPT_COMMA = re.compile(r"(?<=[$£€ ]\d),(?=\d{3}\b)|(?<=,\d),(?=000\b)")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_ROLL_HEADER = re.compile(r"(?i)(?:die |dice )?roll|die|dice|range|(?P<vague>#|no\.?|number|min|low|from)")


class Record(NamedTuple):
    line: Line
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Spreadsheet(NamedTuple):
    records: list[Record]
    # Indexes of the columns of rolls; none when the entries are not numbered.
    rolls: list[int]
    # What goes between cells that turn out to be one entry.
    glue: str = ", "
    # Which record names the columns, in a sheet that has neither rolls nor Markdown's rule to show it.
    header: int | None = None


def sheet_of(section: Section) -> Spreadsheet:
    if not section.markdown and _has_compound_rolls(section):
        return _list(section, compound=True)
    if separator := "|" if section.markdown else _separator(section.lines):
        records = [Record(line, cells) for line in section.lines if any(cells := cells_of(line, separator))]
        join_rolls([record.cells for record in records])
        rolls = roll_columns(records)
        # "1,000 gold" in a list with a line for each face of its die is an entry, not two columns.
        one_a_face = section.dice and len(section.dice.totals()) == len(records)
        if section.markdown or (rolls and not (one_a_face and any(len(r.cells) == 1 for r in records[1:]))):
            return Spreadsheet(records, rolls, "; " if separator == ";" else ", ")
    listed = _list(section)
    return listed if listed.rolls else _headed_columns(section) or listed


def _has_compound_rolls(section: Section) -> bool:
    """The line "1, 2 rats" could be two cells. It is not, if the rolls then have no gap or overlap."""
    texts = [BULLET.sub("", line.text) for line in section.lines[:_SAMPLE]]
    if not any(map(split_compound, texts)):
        return False
    splits = [split_compound(text) or split_number(text) for text in texts]
    rows = [split[0] for split in splits if split]
    spans = [span for row in rows for span in spans_in(row)]
    # On a d66, 21 follows 16.
    joined = all(
        low == high + 1 or (";" in rows[0] and high % 10 == 6 and low == high + 5)
        for (_, high), (low, _) in pairwise(spans)
    )
    on_its_dice = not section.dice or all(low <= section.dice.high for low, _ in spans)
    return len(rows) > 1 and all(splits[1:]) and joined and on_its_dice


def _headed_columns(section: Section) -> Spreadsheet | None:
    """A spreadsheet without rolls. "Rope, frayed" is an entry, but nobody types "Name,Trade" as one."""
    lines = section.lines
    if BULLET.match(lines[-1].text) or (section.dice and len(section.dice.totals()) == len(lines)):
        return None
    for separator in SEPARATORS:
        # A title above the header is padded with separators.
        inner = [separator in line.text.rstrip(separator) for line in lines[:4]]
        top = inner.index(True) if True in inner else None
        if top is None or len(lines) < top + 3 or re.search(r"\d|, .*[a-z]$|; ", lines[top].text):
            continue
        rows = [line._replace(text=line.indent.strip(" ") + line.text) for line in lines[top:]]
        records = [Record(line, cells_of(line, separator)) for line in rows]
        width = len(records[0].cells)
        # Tabs at the end of a line are lost, but a spreadsheet writes every comma.
        filled = [separator in line.text for line in rows]
        even = sum(filled) > 2 if separator == "\t" else all(filled)
        if width > 1 and even and all(len(record.cells) <= width for record in records):
            return Spreadsheet([*(Record(line, []) for line in lines[:top]), *records], [], header=top)
    return None


def _separator(lines: list[Line]) -> str:
    """The separator that most often leaves a roll in a cell of its own."""
    sample = lines[:_SAMPLE]
    # Nobody writes the entry "000 gold", so this is a list of sums.
    if any(re.match(r"\d{1,3},0\d\d ", line.text) for line in sample):
        return ""

    def score(separator: str) -> int:
        rows = (cells_of(line, separator) for line in sample if separator in line.text)
        return sum(len(cells) > 1 and any(map(spans_in, cells)) for cells in rows)

    best = max(SEPARATORS, key=score)
    listed = sum(bool(split_number(plain(line.text))) for line in sample)
    return best if score(best) >= max(min(2, len(sample) - 1), 1, listed / 2) else ""


def cells_of(line: Line, separator: str) -> list[str]:
    """Whatever lies past the last column allowed stays in it."""
    text = _KEPT_COMMA.sub("\x1f", line.text) if separator == "," else line.text
    if separator == "|":
        text = _KEPT_PIPE.sub("\x1f", re.sub(r"\[\[[^\[\]|]*\|", "[[", text.removeprefix("|")))
    try:
        tight = re.sub(rf'" +(?=[{separator}])', '"', text)
        cells = next(csv.reader([tight], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # Its quotation marks are speech, as in: "Halt!" he cries.
        cells = text.split(separator)
    while cells and not cells[-1].strip():
        cells.pop()
    if cells[MAX_COLUMNS:]:
        cells[MAX_COLUMNS - 1 :] = [separator.join(cells[MAX_COLUMNS - 1 :])]
    return [plain(cell.replace("\x1f", separator)) for cell in cells]


def roll_columns(records: list[Record]) -> list[int]:
    sample = records[:_SAMPLE]
    width = max((len(record.cells) for record in sample), default=0)
    columns = [[record.cell(column) for record in sample if record.cell(column)] for column in range(width)]
    found: list[int] = []
    # Numbers to the left of a column headed "d12" are prices or counts.
    first = next((column for column, cells in enumerate(columns) if _is_headed_roll(cells)), 0)
    for column, cells in enumerate(columns[first:], first):
        spans = [span for cell in cells for span in spans_in(cell)]
        headed = any(map(names_rolls, cells[:1]))
        mostly = len(spans) * 2 >= len(cells) > 0
        if not found:
            is_roll = (headed and spans) or (mostly and column == 0) or _counts_up(spans)
        else:
            # A long table may carry on in further pairs of columns.
            earlier = [span for cell in columns[found[-1]] for span in spans_in(cell)]
            follows = _counts_up(sorted(earlier + spans)) and not {*earlier} & {*spans}
            is_roll = mostly and found[-1] + 1 < column < width - 1 and (headed or follows)
        if is_roll:
            found.append(column)
    return found if width > 1 else []


def names_rolls(cell: str) -> bool:
    return bool(dice_title(cell) or _ROLL_HEADER.fullmatch(cell))


def _is_headed_roll(cells: list[str]) -> bool:
    top = next((index for index, cell in enumerate(cells) if spans_in(cell)), 0)
    heading = _ROLL_HEADER.fullmatch(cells[top - 1]) if top else None
    clear = not heading["vague"] if heading else top and dice_title(cells[top - 1])
    return bool(clear) and _counts_up(sorted(span for cell in cells for span in spans_in(cell)))


def covers_a_die(records: list[Record], column: int) -> bool:
    """Its ranges run from 1 without a gap, which no column of results does."""
    spans = [span for record in records for span in spans_in(record.cell(column))]
    joined = all(low == high + 1 for (_, high), (low, _) in pairwise([(0, 0), *spans]))
    return joined and len(spans) > 1 and any(low < high for low, high in spans)


def _counts_up(spans: list[Span]) -> bool:
    steps = sum(low == high + 1 for (_, high), (low, _) in pairwise(spans))
    return steps > 0 and steps * 2 >= len(spans) - 1


def _list(section: Section, *, compound: bool = False) -> Spreadsheet:
    """Lines without columns. They are numbered only if the numbers look like rolls, unlike "50 gold"."""
    texts = [plain(BULLET.sub("", text)) for text in _unquoted(section.lines)]
    if alternating := _alternating(section.lines, texts):
        return alternating
    splits = [(split_compound(text) if compound else None) or split_number(text) for text in texts]
    # In "6- Miss" above "7-9 Hit", the dash means "or less".
    first = next((index for index, split in enumerate(splits) if split), 0)
    low = re.fullmatch(r"([2-9]|\d\d)[-–] (.+)", texts[first])
    if low and not any(re.match(r"\d+[-–] ", text) for text in texts[first + 1 :]):
        splits[first] = (f"{low[1]}-", low[2], True)
    spans = [span for split in splits if split for span in spans_in(split[0])]
    marked = sum(split[2] for split in splits if split)
    starts = (0, 1, 11, section.dice.low if section.dice else 1)
    counted = _counts_up(spans) and (spans[0][0] in starts or len(spans) >= max(len(texts) - 1, 3))
    if not counted and marked * 2 < len(texts):
        return Spreadsheet(
            [Record(line, [text]) for line, text in zip(section.lines, texts, strict=True)], []
        )
    rows = zip(section.lines, texts, splits, strict=True)
    return Spreadsheet([Record(line, [*split[:2]] if split else [text]) for line, text, split in rows], [0])


def _alternating(lines: list[Line], texts: list[str]) -> Spreadsheet | None:
    """A table copied from a PDF, with each roll on a line of its own above its entry."""
    alone = [spans_in(text) for text in texts]
    if not _counts_up([span for spans in alone for span in spans]) or any(map(all, pairwise(alone))):
        return None
    records: list[Record] = []
    for line, text, follows_roll in zip(lines, texts, [[], *alone], strict=False):
        if follows_roll:
            records[-1].cells.append(text)
        else:
            records.append(Record(line, [text]))
    return Spreadsheet(records, [0])


def _unquoted(lines: list[Line]) -> Iterator[str]:
    """A spreadsheet's only column. Quotes are CSV's if every entry has them, or this one needs them."""
    texts = [line.text.rstrip(",;").strip("| ") for line in lines]
    every = all(map(_QUOTED.fullmatch, texts))
    for text in texts:
        found = _QUOTED.fullmatch(text)
        yield found[1].replace('""', '"') if found and (every or re.search('[,;"]', found[1])) else text
