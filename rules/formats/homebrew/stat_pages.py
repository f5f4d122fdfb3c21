"""Sorts a page's lines into stats, prose and the random tables that stand among them."""

import re
from dataclasses import dataclass

from rules.formats.homebrew.cairn import cairn_fields
from rules.formats.homebrew.stat_labels import bare, fields_in
from rules.formats.homebrew.stat_layouts import straightened
from rules.formats.homebrew.stat_notes import ObsidianNote
from rules.formats.homebrew.tables.spans import dice_title, split_number
from rules.formats.homebrew.text import MAX_TEXT

_FIRST_ROLLS = (0, 1, 2, 3, 11)


@dataclass(frozen=True, slots=True)
class PageLine:
    number: int
    raw: str
    text: str
    # The words before its fields, if it has any.
    lead: str
    fields: dict[str, str]

    @property
    def depth(self) -> int:
        """A heading's level, or 0."""
        return len(found[1]) if (found := re.match(r"(?:> ?)*(#+) ", self.raw)) else 0

    @property
    def roll(self) -> int | None:
        found = re.match(r"[(\[]?(\d{1,3})(?:[-–—]\d{1,3})?(?:[,;]|[.):\]]? )", self.text)
        return int(found[1]) if found and (self.lead or not self.fields) and not self.depth else None


def page_of(note: ObsidianNote) -> list[PageLine]:
    page = []
    for number, raw, _ in straightened(note.body):
        if number in note.fences:
            page.append(PageLine(number, "", "", "", {"note": "", **note.fences[number]}))
        else:
            text = bare(raw[:MAX_TEXT])
            page.append(PageLine(number, raw, text, *(cairn_fields(text) or fields_in(text))))
    return page


def tables_in(page: list[PageLine]) -> list[list[PageLine]]:
    """Each with its title. Stat lines that are the numbered or titled entries of a table stay in it."""
    tables: list[list[PageLine]] = []
    at = floor = 0
    among_stats = False
    while at < len(page):
        titled = _is_title(page, at, among_stats)
        if not titled and not _is_first_row(page, at):
            among_stats |= bool(page[at].fields)
            at += 1
            continue
        top, end = at, _end_of_rows(page, at + titled, titled)
        while top > max(floor, at - 2) and not page[top].depth and _may_head(page[top - 1]):
            top -= 1
        tables.append(page[top:end])
        at = floor = end
    return tables


def _is_title(page: list[PageLine], at: int, among_stats: bool) -> bool:
    line = page[at]
    if at + 1 == len(page) or any(line.fields.values()) or not dice_title(line.text):
        return False
    below = page[at + 1]
    # "Wolf (2d6)" above its stats is how many appear, and "Bite (1d6)" below them is an attack.
    if (below.fields and not below.lead) or re.search(r"d\d+ \(", line.text):
        return False
    stands_out = line.depth or re.match(r"1?d\d+[ ,;:]+[A-Z]", line.text)
    return not among_stats or bool(stands_out) or below.roll in _FIRST_ROLLS


def _is_first_row(page: list[PageLine], at: int) -> bool:
    """Tells the row "3 Goblins" from three goblins by its full stop, or by the row under it."""
    line, roll = page[at], page[at].roll
    if roll is None:
        return False
    following = page[at + 1].roll if at + 1 < len(page) else None
    if not line.fields:
        return roll in _FIRST_ROLLS and following is not None and following > roll
    split = split_number(line.text)
    return not split or split[2] or following == roll + 1


def _end_of_rows(page: list[PageLine], first: int, titled: bool) -> int:
    def adjoins(at: int) -> bool:
        return page[at].number <= page[at - 1].number + 1

    numbered = page[first].roll is not None
    # Entries with neither numbers nor neighbours go on until the next heading.
    spaced = (
        not numbered and first + 1 < len(page) and not adjoins(first + 1) and page[first + 1].roll is None
    )
    end = first + 1
    while end < len(page) and not page[end].depth and "note" not in page[end].fields:
        runs_on = adjoins(end) and (titled or not page[end].fields)
        if not (spaced or runs_on or page[end].roll is not None):
            break
        end += 1
    return end


def _may_head(line: PageLine) -> bool:
    return not line.fields and (bool(line.depth) or (0 < len(line.text) <= 60 and line.text[-1] != "."))
