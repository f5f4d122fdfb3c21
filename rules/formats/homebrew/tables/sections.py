"""Cuts a text into sections at its headings, dice titles and Markdown tables."""

import re
from dataclasses import dataclass, field, replace

from rules.formats.homebrew.tables.spans import dice_title, split_number
from rules.formats.homebrew.tables.tidying import one_row_a_line, tidied
from rules.formats.homebrew.text import Line, clipped, plain
from rules.story.oracle.dice import DiceFormula

_DICE_COLUMN = re.compile(r'(?:(?i:roll|dice:) )?[^\s|;,]*[\d%F!]["*) ]*[\t|;,]')
_INSTRUCTION = re.compile(r"(?i)(?:^|[.,] )(?:roll|use)\b|\brolls? (?:an? )?\d*d\d")
_LONGEST_TITLE = 80


@dataclass
class Section:
    title: str = ""
    dice: DiceFormula | None = None
    description: str = ""
    lines: list[Line] = field(default_factory=list)
    markdown: bool = False
    # Obsidian's "^id" under a table, by which other tables call it.
    anchor: str = ""
    # Its title is a line such as "Weather:".
    labelled: bool = False


def sections_of(lines: list[Line], warnings: list[str]) -> list[Section]:
    rows = tidied(lines, warnings)
    sections = [Section()]
    for index, (line, role) in enumerate(rows):
        section = sections[-1]
        if re.fullmatch(r"\^[\w-]+", line.text):
            section.anchor = line.text[1:]
        elif role == "table":
            sections.append(_below(section, Section(section.title, None, section.description, [line], True)))
        elif section.markdown and "|" in line.text and not section.anchor:
            section.lines.append(line)
        elif line.text.startswith("### ") and section.dice and not section.lines and not _title(line):
            section.description = clipped(line.text[4:])
        elif role == "heading":
            heading = plain(line.text).strip("#,;: ")
            dice, title = dice_title(heading, is_heading=True) or (None, heading)
            sections.append(Section(title, dice))
        elif (titled := _title(line)) and _opens_table(titled[0], section, rows, index):
            sections.append(_under_dice(section, line, *titled))
        elif index + 1 < len(rows) and _is_label(line, section, rows[index + 1][0]):
            dice, title = titled or (None if section.lines else section.dice, as_title(line))
            sections.append(Section(title, dice, labelled=True))
        elif section.markdown or section.anchor:
            sections.append(Section(section.title, lines=[line]))
        else:
            section.lines.append(line)
    return [replace(section, lines=one_row_a_line(section.lines)) for section in sections if section.lines]


def as_title(line: Line) -> str:
    """The line as a table's name, unless it reads like a sentence or a row of headings."""
    text = plain(line.text).strip(',;|:"= ')
    is_sentence = len(text) > _LONGEST_TITLE or (text.endswith(".") and not text.endswith(".."))
    is_cells = re.search(r"[,;|][^\s\d]", text)
    return "" if is_sentence or is_cells or line.text.startswith(("- ", "* ", ">")) else text


def _is_label(line: Line, section: Section, below: Line) -> bool:
    """Tells the title "Wind:" from an entry or an instruction that ends in a colon."""
    if (
        not re.fullmatch(r"[*_]*(?:[^\W\d]|\d+[a-z]).*:[*_,;]*", line.text)
        or not as_title(line)
        or line.indent
    ):
        return False
    if not section.lines:
        return not (section.title and (section.dice or _INSTRUCTION.search(line.text)))
    last, following = (re.match(r"\d+", each.text) for each in (section.lines[-1], below))
    if last and following and int(following[0]) > int(last[0]):
        return False
    return line.number > section.lines[-1].number + 1 or (section.labelled and not line.text[0].islower())


def _title(line: Line) -> tuple[DiceFormula, str] | None:
    text = plain(line.text).replace('"', "").strip("#,;| ")
    return None if split_number(text) or re.match(r"[\d–-]+[,;]", text) else dice_title(text)


def _opens_table(dice: DiceFormula, section: Section, rows: list[tuple[Line, str]], index: int) -> bool:
    """Tells the title "d6 Rats" from the entry "1d6 rats" by what lies around it."""
    if index + 1 == len(rows):
        return False
    line, after = rows[index][0], index + 1 + len(dice.totals())
    if re.match(r"\W{0,3}\d+\b(?! [a-z])", rows[index + 1][0].text):
        return True
    fits = after == len(rows) or (
        after < len(rows) and (rows[after][1] == "heading" or _title(rows[after][0]))
    )
    count, wanted = len(section.lines), len(section.dice.totals()) if section.dice else 0
    is_over = section.markdown or (count == wanted if wanted else count < 2)
    set_apart = count > 1 and line.number > section.lines[-1].number + 1
    return bool(fits or re.match(r"(?i)\W*d[\d%]|.*\):$", line.text)) and (is_over or set_apart)


def _under_dice(before: Section, line: Line, dice: DiceFormula, name: str) -> Section:
    """The line is either a title or, as in "d6,Result", the header of some columns."""
    is_header = bool(name and _DICE_COLUMN.match(line.text.lstrip("|,; ")))
    if name and not is_header and before.title and not before.lines and _INSTRUCTION.search(plain(line.text)):
        # In "Roll 1d6 each day; on a 6, roll 1d8", only the rows can say which die is theirs.
        return Section(before.title, None if re.search(r"\dd\d|\bd\d", name) else dice, plain(line.text))
    if name and not is_header:
        return Section(name, dice)
    return _below(before, Section(before.title, dice, lines=[line] if is_header else []))


def _below(before: Section, section: Section) -> Section:
    """Takes its dice from a title just above it, or its name from the line above."""
    if not before.lines:
        return replace(section, dice=section.dice or before.dice)
    title = "" if before.markdown or before.anchor else as_title(before.lines[-1])
    if title and not re.match(r"\W?\d", title) and not (section.title and _INSTRUCTION.search(title)):
        section.title = titled[1] if (titled := dice_title(title)) and titled[1] else title
        before.lines.pop()
    return section
