"""Rewrites the ways that pages and spreadsheets lay out rows as one row to a line."""

import re
from collections.abc import Iterator
from itertools import count, pairwise, takewhile

from rules.formats.homebrew.tables.drafts import check_size
from rules.formats.homebrew.tables.markdown import with_roles
from rules.formats.homebrew.tables.spans import DATE
from rules.formats.homebrew.text import MAX_TEXT, Line, left_out, lines_of, source_of

# Fences, rules, a spreadsheet's empty rows and its sep= line, and other programs' tags.
_NOISE = re.compile(
    r"```.*|[-+=_*~,;\s]+|\||(?=.*-)[-+|:\s]+|[\",;\s]{2,}|sep=.|\{:.*\}|<!--.*-->|`dice:[^`]*`"
    r"|\\(?:page|column|newpage|clearpage)|(?:</?(?:t\w+|[uo]l|div)\b[^<>]*>\s*)+"
)
_HTML_PARTS = re.compile(r"(?i)(?=<(?:tr|h\d|caption|/table)\b)|(?<=</tr>)|(?<=</h\d>)|(?<=</caption>)")
_OPEN_QUOTE = re.compile(r'(?:^|[\t|;,])"(?:[^"]|"")*$')
_LONGEST_CELL = 20
_PLUS, _MINUS = re.compile(r"^([|* ]*)\+(?=\d)"), re.compile(r"^([|* ]*)[−–](?=\d)")
_ITEM = re.compile(r"(?:[-*+•]|\d{1,3}[.)]|[a-z][.)]) ")
_FIRST_ITEM = re.compile(r"(?:[-*+•]|[1a][.)]) ")
_TWO_DIGITS = re.compile(r"(\W{0,4})([1-8])(?:[-–./:]|, ?(?=[1-8]\W{0,3}[|\t]))([1-8])(?![\w–-])(.*)")


def tidied(lines: list[Line], warnings: list[str]) -> list[tuple[Line, str]]:
    """The lines that may matter, each with its role in Markdown."""
    if any(re.search(r"(?i)<tr\b", line.text) for line in lines):
        lines = list(_html_rows(source_of(lines), warnings))
    kept = []
    for line in _whole_cells(lines):
        if len(line.text) > MAX_TEXT:
            warnings.append(left_out([line], f"running past {MAX_TEXT:,} characters"))
        elif re.match(rf'"?(?:{DATE.pattern})"?[\t|;,]', line.text, re.IGNORECASE):
            warnings.append(left_out([line], "its roll being a date (format a spreadsheet's rolls as text)"))
        else:
            kept.append(line._replace(text=re.sub(r"^[> ]+(?=\|)", "", line.text)))
    return [(line, role) for line, role in with_roles(kept, warnings) if not _NOISE.fullmatch(line.text)]


def one_row_a_line(lines: list[Line]) -> list[Line]:
    """The lines of a single table. Beside rolls below zero, "+1" is a roll too, and not a bonus."""
    if any(re.match(r"[|* ]*[-−–]\d", line.text) for line in lines):
        lines = [line._replace(text=_PLUS.sub(r"\1", _MINUS.sub(r"\1-", line.text))) for line in lines]
    return _side_by_side(_two_digits(_nested(lines)))


def _html_rows(source: str, warnings: list[str]) -> Iterator[Line]:
    if page := source.lstrip().startswith("<") and source.endswith(">") and not re.match(r"\s*<t", source):
        warnings.append("Only the page's tables and headings were read.")
    number, is_first, parts = 1, True, _HTML_PARTS.split(source)
    check_size(source.count("</table"), len(parts) // 3)
    for part in parts:
        flat = " ".join(part.split())
        if cells := re.split(r"(?i)<t[dh]\b[^<>]*>", flat)[1:]:
            row = "".join(f"|{cell}" for cell in cells)
            # The first row is written as a Markdown header, unless it is a lone entry.
            top = ["| |", "|-|", row] if len(cells) == 1 and "<td" in flat.lower() else [row, "|-|"]
            yield from (Line(number, text) for text in (["***", *top] if is_first else [row]))
        elif re.match(r"(?i)<(?:h\d|caption)", flat):
            yield Line(number, f"# {flat}")
        elif not page:
            yield from (line._replace(number=line.number + number - 1) for line in lines_of(part))
        number, is_first = number + part.count("\n"), not cells and (is_first or "</table" in flat.lower())


def _whole_cells(lines: list[Line]) -> list[Line]:
    """Rejoins quoted cells that hold line breaks."""
    whole: list[Line] = []
    opened = never = -_LONGEST_CELL
    for line in lines:
        whole.append(line)
        if line.text.count('"') % 2 == 0:
            continue
        if len(whole) - opened <= _LONGEST_CELL and re.search(r'"([\t|;,]|$)', line.text):
            whole[opened:] = [whole[opened]._replace(text=" ".join(each.text for each in whole[opened:]))]
        still_open = whole[-1].text.count('"') % 2 and _OPEN_QUOTE.search(whole[-1].text[:MAX_TEXT])
        opened = len(whole) - 1 if still_open else never
    return whole


def _nested(lines: list[Line]) -> list[Line]:
    """A list indented under an item is part of that item."""
    items: list[Line] = []
    inside = False
    for line in lines:
        under = bool(items and _ITEM.match(items[-1].text) and len(line.indent) > len(items[-1].indent))
        # A bullet above numbered rows is their title.
        under = under and not (line.text[0].isdigit() and not items[-1].text[0].isdigit())
        glue = "; " if inside else " " if items and items[-1].text.endswith((":", ".")) else ": "
        fits = under and len(items[-1].text + glue + line.text) <= MAX_TEXT
        if inside := fits and bool((_ITEM if inside else _FIRST_ITEM).match(line.text)):
            items[-1] = items[-1]._replace(text=items[-1].text + glue + line.text.lstrip("-*+• "))
        else:
            items.append(line)
    return items if len(items) > 1 else lines


def _two_digits(lines: list[Line]) -> list[Line]:
    """A d66 numbered 1-1, 1-2 or 1.1, 1.2, which no table of ranges is."""
    found = [_TWO_DIGITS.fullmatch(line.text) for line in lines]
    rolls = [each[2] + each[3] for each in found if each]
    if rolls[:2] != ["11", "12"] or any(a >= b for a, b in pairwise(rolls)):
        return lines
    pairs = zip(lines, found, strict=True)
    return [line._replace(text="".join(each.groups())) if each else line for line, each in pairs]


def _side_by_side(lines: list[Line]) -> list[Line]:
    """A list printed in columns and copied across them: "1 Rain 4 Hail", then "2 Sun 5 Snow"."""
    top = next((index for index, line in enumerate(lines) if re.match(r"0?1[.):]? ", line.text)), len(lines))
    done, rows, first = lines[:top], lines[top:], 1
    while len(rows) > 2:
        first += len(rows)
        starts = (rf"(?<=\S) +(?=0?{roll}(?:[.):] \S| [A-Z]))" for roll in count(first))
        cuts = (re.search(start, row.text) for start, row in zip(starts, rows, strict=False))
        parts = [(row, cut) for row, cut in zip(rows, takewhile(bool, cuts), strict=False) if cut]
        if len(parts) < len(rows) or "|" in rows[0].text:
            break
        done += [row._replace(text=row.text[: cut.start()]) for row, cut in parts]
        rows = [row._replace(text=row.text[cut.end() :]) for row, cut in parts]
    return done + rows
