"""Entries as a story in HTML. Joined from strings, because the latest lines are drawn after most moves."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from operator import attrgetter

from django.utils.safestring import SafeString

from game.journal.models import TOOLS
from game.journal.timeline import Row
from game.journal.wording import writing_html
from rules.text.mentions import Names

SENTENCES_A_PARAGRAPH = 7
SENTENCES_A_PLACE = 3
_BETWEEN = ' <span class="between">·</span> '


def latest_lines(rows: Iterable[Row], names: Names, notes: str) -> SafeString:
    """For the play page: each day's number runs into its first sentence."""
    parts = []
    for day, of_day in groupby(rows, attrgetter("day")):
        opening = f"<b>Day {day}.</b> "
        for run in _runs(of_day):
            if run[0].kind == "line":
                parts.append(f"<p>{opening}{' '.join(_isolated(row.today(names)) for row in run)}</p>")
                opening = ""
            elif run[0].kind == "writing":
                html = writing_html(run[0].text, run[0].mentions, names, notes)
                parts.append(f'<div class="writing">{html}</div>')
            else:
                parts.append(f'<p class="tools">{_BETWEEN.join(said(row.text) for row in run)}</p>')
    return SafeString("".join(parts))


def said(text: str, mark: Callable[[str], str] = escape) -> SafeString:
    """What a tool was asked, and its answer."""
    asked, _, answer = text.partition("\n")
    return SafeString(
        f'<bdi>{mark(asked)}</bdi> <span class="arrow">→</span> <b><bdi>{mark(answer)}</bdi></b>'
    )


@dataclass(frozen=True)
class Scribe:
    """Writes out days. Given no addresses, it writes nothing that leads anywhere."""

    names: Names
    name_of: Callable[[int], str]
    journal: str = ""
    notes: str = ""
    # Whether a sentence opens, to show its dice and what can be done with it.
    folds: bool = False
    # Words to mark, as found by a search.
    sought: str = ""

    def page(self, rows: Iterable[Row]) -> SafeString:
        return SafeString("".join(self.days(rows)))

    def days(self, rows: Iterable[Row], beneath: Callable[[list[Row]], str] | None = None) -> Iterator[str]:
        for _, of_day in groupby(rows, attrgetter("day")):
            for number, run in enumerate(_runs(of_day)):
                if not number:
                    yield f'<section class="day">{self._heading(run[0])}'
                yield self._passage(run) + (beneath(run) if beneath else "")
            yield "</section>"

    def _heading(self, first: Row) -> str:
        place = _isolated(self.name_of(first.hex))
        if self.notes:
            place = f'<a href="{self.notes}?hex={first.hex}">{place}</a>'
        return (
            f'<h2><span class="day-number">Day {first.day}</span> <span class="day-place">{place}</span></h2>'
        )

    def _passage(self, run: list[Row]) -> str:
        row = run[0]
        if row.kind in TOOLS:
            answers = (self._sentence(each, said(each.text, self._marked)) for each in run)
            return f'<div class="tools">{_BETWEEN.join(answers)}</div>'
        if row.kind == "line":
            sentences = (
                self._sentence(line, f"<bdi>{self._marked(line.today(self.names))}</bdi>") for line in run
            )
            return f'<div class="lines">{" ".join(sentences)}</div>'
        label = "Put back" if row.hidden else "Edit"
        edit = f'<a class="amend" href="{self.journal}{row.id}/">{label}</a>' if self.journal else ""
        html = writing_html(row.text, row.mentions, self.names, self.notes)
        return f'<div class="writing" id="entry-{row.id}">{edit}{html}</div>'

    def _sentence(self, row: Row, html: str) -> str:
        if not self.folds:
            return f'<span id="entry-{row.id}">{html}</span>'
        # journal.js fetches the fold when it is first opened. Without scripts, the link leads to the same.
        return (
            f'<details><summary id="entry-{row.id}">{html}</summary>'
            f'<div class="fold"><a href="{self.journal}{row.id}/">Dice and wording</a></div></details>'
        )

    def _marked(self, text: str) -> str:
        if not self.sought:
            return escape(text)
        words = "|".join(map(re.escape, self.sought.split()))
        pieces = re.split(f"((?:{words})+)", text, flags=re.IGNORECASE)
        return "".join(
            f"<mark>{escape(each)}</mark>" if at % 2 else escape(each) for at, each in enumerate(pieces)
        )


def _runs(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Chronicle lines run together in paragraphs, and what the tools said in asides. Writing stands alone."""
    run: list[Row] = []
    for row in rows:
        if run and not _runs_on(run, row):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _runs_on(run: list[Row], following: Row) -> bool:
    if not following.kind == run[0].kind == "line":
        return following.kind in TOOLS and run[0].kind in TOOLS
    # A paragraph ends for choice where the hero moves on, so that a day in several places has one for each.
    moved = following.hex != run[-1].hex
    return len(run) < (SENTENCES_A_PLACE if moved else SENTENCES_A_PARAGRAPH)


def _isolated(text: str) -> str:
    """So that right-to-left text does not reorder its neighbours."""
    return f"<bdi>{escape(text)}</bdi>"
