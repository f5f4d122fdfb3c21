"""Straightens out stat blocks that a page has wrapped, stacked or set in a grid."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from rules.formats.homebrew.stat_labels import CORE, bare, label_in
from rules.formats.homebrew.tables.columns import SEPARATORS, cells_of
from rules.formats.homebrew.tables.spans import dice_title
from rules.formats.homebrew.text import MAX_TEXT, Line

_ARMOUR = re.compile(r"(?i)\bAC:? ?[-–−]?\d[^.]*[,;]")
_NAMES_HIT_DICE = re.compile(r"(?i)\b(?:HD|hit dice)\b")
# The rest of a stat line, and not a table's title or row.
_CARRIES_ON = re.compile(r"(?!1?d\d+ [A-Z][a-z]|\d+\. )(?:[-+−]?\d|[(a-z]|.*\bLV \d+$)")
_RULE = re.compile(r"[|:\s-]+")
_NAME = re.compile(r"(?i)(?:name|monster|creature):?")
_DESCRIBING = re.compile(r"(?i)type|notes?|description|abilities|traits")
_LONGEST_LINE = 400
_LONGEST_LABEL = 24
_MOST_FIELDS = 20


def straightened(lines: list[Line]) -> list[Line]:
    lines = [line for line in lines if not _RULE.fullmatch(line.text)]
    may_have_grids = any(_NAMES_HIT_DICE.search(line.text) for line in lines)
    return _rejoined(list(_out_of_grids(lines)) if may_have_grids else lines)


def _out_of_grids(lines: list[Line]) -> Iterator[Line]:
    """A grid has a monster in each row under a row of labels, or in each column beside a column of them."""
    index = 0
    while index < len(lines):
        grid = _by_rows(lines, index) or _by_columns(lines, index)
        if not grid:
            yield lines[index]
            index += 1
            continue
        labels, monsters, index = grid
        for number, cells in monsters:
            pairs = [(label.rstrip(":"), cell) for label, cell in zip(labels, cells, strict=False) if cell]
            name = next((cell for label, cell in pairs if not label or _NAME.fullmatch(label)), "")
            fields = "; ".join(f"{label}: {cell}" for label, cell in pairs if label_in(label))
            yield Line(number, f"{name} {fields}".strip())
            if described := [cell.rstrip(".") for label, cell in pairs if _DESCRIBING.fullmatch(label)]:
                yield Line(number, f"{'. '.join(described)}.")


# The labels, each monster's line number and cells, and the index of the line after the grid.
_Grid = tuple[list[str], list[tuple[int, list[str]]], int]


def _cells(line: Line, separator: str) -> list[str]:
    fits = len(line.text) <= MAX_TEXT and 0 < line.text.count(separator) < 50
    return _split(line.text, separator) if fits else []


# Each line is looked at from the twenty above it. Only short ones come here, so the count bounds the bytes.
@lru_cache(maxsize=4 * _MOST_FIELDS)
def _split(text: str, separator: str) -> list[str]:
    return cells_of(Line(0, text), separator)


def _by_rows(lines: list[Line], top: int) -> _Grid | None:
    for separator in SEPARATORS if _NAMES_HIT_DICE.search(lines[top].text) else "":
        labels = _cells(lines[top], separator)
        # With a column of rolls, it is a random table.
        if {*map(label_in, labels)} >= CORE and not any(map(dice_title, labels)):
            rows, index = [], top + 1
            while index < len(lines):
                row, after = _row_at(lines, index, separator)
                cells = _cells(row, separator)
                if not cells or cells == labels or (dice_title(cells[0]) and cells[0][0] in "dD"):
                    break
                if cells[0].lower() != "total":
                    rows.append((row.number, cells))
                index = after
            return labels, rows, index
    return None


def _row_at(lines: list[Line], index: int, separator: str) -> tuple[Line, int]:
    """The row and the index after it. A spreadsheet puts a cell of several lines in quotation marks."""
    first = lines[index]
    if re.search(rf'(?:^|[{separator}])"(?:[^"]|"")*$', first.text) and first.text.count('"') % 2:
        text = first.text
        for after, line in enumerate(lines[index + 1 : index + _MOST_FIELDS], index + 2):
            text += f" {line.text}"
            if not text.count('"') % 2:
                return Line(first.number, text), after
    return first, index + 1


def _by_columns(lines: list[Line], top: int) -> _Grid | None:
    block = lines[top + 1 : top + 1 + _MOST_FIELDS]
    for separator in "|\t" if any(_NAMES_HIT_DICE.search(line.text) for line in block) else "":
        names = _cells(lines[top], separator)
        if not names or label_in(names[0]):
            continue
        below = (_cells(line, separator) for line in block)
        rows = list(takewhile(lambda cells: len(cells) > 1 and bool(cells[0]), below))
        count = max((len(cells) - 1 for cells in rows), default=0)
        if 1 < count <= len(names) and {label_in(cells[0]) for cells in rows} >= CORE:
            # A value that is given once spans the columns.
            monsters = [
                (lines[top].number, [name, *(cells[min(place, len(cells) - 1)] for cells in rows)])
                for place, name in enumerate(names[-count:], 1)
            ]
            return ["", *(cells[0] for cells in rows)], monsters, top + 1 + len(rows)
    return None


def _rejoined(lines: list[Line]) -> list[Line]:
    """Joins a stat line broken in the middle, and a label to a value on the line below it."""
    whole: list[Line] = []
    for line in lines:
        last = whole[-1].text if whole else ""
        broken = last.endswith((",", ";", "/")) or _CARRIES_ON.match(line.text)
        if broken and len(last) < _LONGEST_LINE and _ARMOUR.search(last) and not _ARMOUR.search(line.text):
            whole[-1] = Line(whole[-1].number, f"{last} {line.text}")
        elif _only_label(last) and not _only_label(line.text):
            whole[-1] = Line(whole[-1].number, f"{bare(last).rstrip(':')}: {line.text}")
        else:
            whole.append(line)
    return whole


def _only_label(text: str) -> bool:
    return len(text) <= _LONGEST_LABEL and not text.startswith("# ") and bool(label_in(bare(text)))
