"""Tables that people type or paste: lists, delimited columns and Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from rules.formats.homebrew.foreign import is_prose
from rules.formats.homebrew.tables.columns import (
    BULLET,
    Record,
    Spreadsheet,
    covers_a_die,
    names_rolls,
    sheet_of,
)
from rules.formats.homebrew.tables.drafts import MAX_ROWS, Draft, DraftRow, TableFile, check_size, finish
from rules.formats.homebrew.tables.sections import Section, as_title, sections_of
from rules.formats.homebrew.tables.spans import Span, dice_title, spans_in
from rules.formats.homebrew.tables.weights import doubts, weighted
from rules.formats.homebrew.text import Line, left_out

_SAYS_NOTHING = re.compile(r"(?i)(?:result|entry|text|outcome|value|description)s?|\[.*\]|")
_NOTE = re.compile(r"(?i)(?:(description|detail|effect)|note|comment|remark)s?")


@dataclass
class _Run:
    """Numbered records up to the point where the numbers start again, and the lines just above them."""

    above: list[Record]
    rows: list[Record] = field(default_factory=list)


def read_written(lines: list[Line], name: str, join_columns: bool) -> TableFile:
    """Several headed result columns make a table each, or one table with `join_columns`."""
    warnings: list[str] = []
    sheets = [weighted(each, warnings) or (each, sheet_of(each)) for each in sections_of(lines, warnings)]
    in_document = any(section.markdown and sheet.rolls for section, sheet in sheets)
    has_rolls = any(section.dice or sheet.rolls for section, sheet in sheets)
    drafts: list[Draft] = []
    for section, sheet in sheets:
        # Beside tables with rolls, lines without any are usually the text around them.
        is_list = section.markdown and all(len(record.cells) == 1 for record in sheet.records)
        is_list |= not in_document and bool(section.title or not has_rolls) and not is_prose(section.lines)
        has_entries = len(sheet.records) > 1 or any("[" in record.cell(0) for record in sheet.records)
        if any(a.number > b.number for a, b in pairwise(section.lines)):
            warnings.append(f"Line {section.lines[0].number}: the list was read as columns side by side.")
        if sheet.rolls and (by_column := _one_for_each_roll(section, sheet)):
            drafts += by_column
        elif sheet.rolls:
            warnings += doubts(sheet)
            for run in _runs(sheet, warnings):
                drafts += _numbered(section, sheet, run, join_columns, warnings)
        elif section.dice or section.anchor or (is_list and (has_entries or section.labelled)):
            drafts += _unnumbered(section, sheet, warnings)
        else:
            warnings.append(left_out(section.lines))
    return finish(drafts, name, warnings)


def _draft(section: Section, column: str, entries: list[DraftRow]) -> Draft:
    name = f"{section.title}: {column}" if section.title else column
    if _SAYS_NOTHING.fullmatch(column) or column.casefold() in section.title.casefold():
        name = section.title
    return Draft(name, section.dice, entries, section.description, section.anchor)


def _unnumbered(section: Section, sheet: Spreadsheet, warnings: list[str]) -> Iterator[Draft]:
    records, header = sheet.records, None
    if section.markdown:
        if records and records[0].line == section.lines[0]:
            header, *records = records
    elif sheet.header is not None:
        above, (header, *records) = records[: sheet.header], records[sheet.header :]
        if above and not section.title:
            section = replace(section, title=as_title(above.pop(0).line))
        warnings += [left_out([record.line]) for record in above]
        warnings.append(f"Line {header.line.number}: read as the names of columns. If not, use bullets.")
    elif len(records) > 2 and _SAYS_NOTHING.fullmatch(records[0].line.text.strip('[]"')):
        records = records[1:]
    elif len(records) > 2 and not section.title and not section.dice:
        first, bulleted = records[0].line, [bool(BULLET.match(record.line.text)) for record in records]
        if all(bulleted[1:]) and not bulleted[0] and as_title(first):
            section, records = replace(section, title=as_title(first)), records[1:]
        elif not bulleted[0]:
            warnings.append(f"Line {first.number}: read as an entry. If it is the title, start it with #.")
    for column in range(max((len(record.cells) for record in records), default=0)):
        entries = [_entry(record, None, record.cell(column)) for record in records if record.cell(column)]
        yield _draft(section, header.cell(column) if header else "", entries)


def _runs(sheet: Spreadsheet, warnings: list[str]) -> list[_Run]:
    runs: list[_Run] = []
    waiting: list[Record] = []
    start = last = 0
    for record in sheet.records:
        if not (spans := [span for column in sheet.rolls for span in spans_in(record.cell(column))]):
            waiting.append(record)
            continue
        low = spans[0][0]
        if not runs or low == start != last or (waiting and low <= start):
            runs.append(_Run(waiting))
            start = low
        elif waiting:
            _carry_on(runs[-1], waiting, warnings)
        runs[-1].rows.append(record)
        waiting, last = [], low
    # The last entry may have wrapped too, but a remark below the table starts a sentence.
    wrapped = list(takewhile(lambda each: len(each.cells) == 1 and each.line.text[0].islower(), waiting))
    if runs and wrapped:
        _carry_on(runs[-1], wrapped, warnings)
    if rest := waiting[len(wrapped) :]:
        warnings.append(left_out([record.line for record in rest]))
    return runs


def _carry_on(run: _Run, strays: list[Record], warnings: list[str]) -> None:
    """Unnumbered lines inside a table: an entry that wrapped, a repeated header, or a faulty row."""
    last = run.rows[-1]
    wrapped = [record.cells[0] for record in strays if len(record.cells) == 1]
    if wrapped and len(last.cells) > 1:
        last.cells[-1] = " ".join([last.cells[-1], *wrapped])
        warnings.append(f"Line {strays[0].line.number}: has no roll, so it was joined to the row above.")
    header = run.above[-1].cells if run.above else []
    warnings += [left_out([line]) for line, cells in strays if len(cells) > 1 and cells != header]


def _header(run: _Run, roll: int) -> Record:
    """The line above the rows, unless that is a row with a strange roll under a truer header."""
    named = [record for record in run.above if len(record.cells) > 1 and names_rolls(record.cell(roll))]
    nearest = [last for last in run.above[-1:] if len(last.cells) > 1 and not (named and last.cell(roll))]
    return (nearest or named or [Record(run.rows[0].line, [])])[-1]


def _numbered(
    section: Section, sheet: Spreadsheet, run: _Run, join: bool, warnings: list[str]
) -> list[Draft]:
    header = _header(run, sheet.rolls[0])
    above = [record.line for record in run.above if record is not header]
    if titles := [line for line in above if line.number <= header.line.number and as_title(line)]:
        dice, title = dice_title(as_title(titles[0])) or (section.dice, as_title(titles[0]))
        section = replace(section, title=title, dice=dice)
        above.remove(titles[0])
    if above:
        warnings.append(left_out(above))
    # A d66 may have one die down the side and the other across the top.
    if 4 < len(header.cells) <= 10 and header.cells[1:] == [*"123456789"[: len(header.cells) - 1]]:
        return [_draft(replace(section, dice=None), "", _grid_entries(run.rows))]
    drafts: dict[tuple[int, str], Draft] = {}
    for roll, results in _column_groups(sheet, run, header):
        titled = dice_title(header.cell(roll), is_heading=True)
        rolled = replace(section, dice=titled[0]) if titled else section
        if not titled and re.search(r"(?i)(?:\b|\d)d\d", header.cell(roll)):
            warnings.append(f"Line {header.line.number}: its dice are not understood, so the rows decide.")
        for place, columns in enumerate(_tables_among(results, header, join)):
            label = header.cell(columns[0]) if columns else ""
            blank = _draft(rolled, label, [])
            # Cells past the last heading are one entry that happened to contain the separator.
            glue = ", " if len(columns) > 1 and header.cell(columns[1]) else sheet.glue
            entries = list(_entries(run.rows, roll, columns, glue, warnings))
            draft = drafts.setdefault((place, label), blank)
            if entries and draft.entries and entries[0].span == draft.entries[0].span:
                draft = drafts.setdefault((-roll - 1, label), blank)
            draft.entries += entries
            check_size(1, sum(len(each.entries) for each in drafts.values()))
    return list(drafts.values())


def _one_for_each_roll(section: Section, sheet: Spreadsheet) -> list[Draft]:
    """One column of results beside a column of rolls for each terrain, level or season."""
    header, *rows = sheet.records
    columns = range(len(header.cells))
    rolls = [column for column in columns if covers_a_die(rows, column)]
    if len(rolls) < 2 or len(rolls) != len(columns) - 1 or len(rolls) * len(rows) > MAX_ROWS:
        return []
    # Beside a column headed "d6", other ranges are how many.
    if any(names_rolls(header.cell(roll)) for roll in rolls):
        return []
    section, results = replace(section, dice=None), [column for column in columns if column not in rolls]
    return [_draft(section, header.cell(roll), list(_entries(rows, roll, results, "", []))) for roll in rolls]


def _column_groups(sheet: Spreadsheet, run: _Run, header: Record) -> Iterator[tuple[int, list[int]]]:
    """Each column of rolls with its results, which may lie left of the first unless they are ids."""
    width = max(len(record.cells) for record in (header, *run.rows))
    for roll, end in zip(sheet.rolls, [*sheet.rolls[1:], width], strict=True):
        right = list(range(roll + 1, end))
        filled = [[row.cell(at) for row in run.rows if row.cell(at)] for at in range(sheet.rolls[0])]
        left = [at for at, cells in enumerate(filled) if cells and not (right and "".join(cells).isdigit())]
        yield roll, left + right if roll == sheet.rolls[0] else right


def _tables_among(results: list[int], header: Record, join: bool) -> list[list[int]]:
    """A column starts a table of its own if it has a heading and does not just describe the one before."""
    note = results[1:] and _NOTE.fullmatch(header.cell(results[0]))
    if note and (not note[1] or header.cell(results[1]).lower() in ("result", "name", "entry")):
        results = [results[1], results[0], *results[2:]]
    tables: list[list[int]] = [results[:1]]
    for column in results[1:]:
        if join or not header.cell(column) or _NOTE.fullmatch(header.cell(column)):
            tables[-1].append(column)
        else:
            tables.append([column])
    return tables


def _entries(
    rows: list[Record], roll: int, columns: list[int], glue: str, warnings: list[str]
) -> Iterator[DraftRow]:
    for record in rows:
        spans = spans_in(record.cell(roll))
        text = glue.join(filter(None, map(record.cell, columns)))
        if spans and not text:
            warnings.append(f"Line {record.line.number}: {record.cell(roll)} has no entry.")
        yield from (_entry(record, span, text) for span in spans if text)


def _grid_entries(rows: list[Record]) -> list[DraftRow]:
    return [
        _entry(record, (tens * 10 + units,) * 2, text)
        for record in rows
        for low, high in spans_in(record.cell(0))
        for tens in range(max(low, 1), min(high, 9) + 1)
        for units, text in enumerate(record.cells[1:10], 1)
        if text
    ]


def _entry(record: Record, span: Span | None, text: str) -> DraftRow:
    entry, _, note = text.partition(" ### ")
    return DraftRow(f"line {record.line.number}", span, entry, note.replace(" \\n ", " "))
