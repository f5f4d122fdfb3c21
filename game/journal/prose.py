"""Entries as a story: days, and the paragraphs in them. `journal/prose.jinja` draws them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.urls import reverse
from django.utils.safestring import SafeString
from jinja2 import Template

from game.campaigns.models import Campaign
from game.journal import timeline
from game.journal.book.folding import marked
from game.journal.models import TOOLS
from game.journal.timeline import EntryRow
from game.journal.wording import writing_html
from rules.text.mentions import Names

SENTENCES_A_PARAGRAPH = 7
SENTENCES_A_PLACE = 3
# Enough that a few questions to the oracle leave some of the story in view.
LATEST = 10

# Each day is its runs of entries.
Days = Iterator[Iterator[list[EntryRow]]]


@dataclass(frozen=True)
class Story:
    """How entries are shown. Given no addresses, nothing leads anywhere."""

    names: Names
    journal: str = ""
    notes: str = ""
    # Whether a sentence opens, to show its dice and what can be done with it.
    folds: bool = False
    # Words to mark, as found by a search.
    sought: Sequence[str] = ()
    # By id, the dice that a search found a line by.
    in_dice: Mapping[int, str] = field(default_factory=dict)

    def page(self, rows: Iterable[EntryRow], name_of: Callable[[int], str]) -> SafeString:
        return SafeString("".join(self.stream(rows, name_of)))

    def stream(
        self,
        rows: Iterable[EntryRow],
        name_of: Callable[[int], str],
        small_print: Callable[[list[EntryRow]], str] | None = None,
    ) -> Iterator[str]:
        """HTML, a little at a time, so that a whole book is never in memory."""
        template: Template = cast(Jinja2, engines["jinja2"]).env.get_template("journal/days.jinja")
        return template.generate(story=self, days=_days(rows), name_of=name_of, small_print=small_print)

    def writing(self, row: EntryRow) -> SafeString:
        return writing_html(row.text, row.mentions, self.names, self.notes)

    def pieces(self, text: str) -> list[tuple[str, bool]]:
        """Each with whether it was sought."""
        if not self.sought:
            return [(text, False)]
        return marked(text, self.sought)


class Latest(NamedTuple):
    story: Story
    days: Days


def latest_lines(campaign: Campaign, names: Names) -> Latest:
    """For the play page."""
    story = Story(names, notes=reverse("notes", args=[campaign.pk]))
    return Latest(story, _days(timeline.latest(timeline.shown(campaign), LATEST)))


def _days(rows: Iterable[EntryRow]) -> Days:
    return (_runs(of_day) for _, of_day in groupby(rows, attrgetter("day")))


def _runs(rows: Iterable[EntryRow]) -> Iterator[list[EntryRow]]:
    """Chronicle lines run together in paragraphs, and what the tools said in asides. Writing stands alone."""
    run: list[EntryRow] = []
    for row in rows:
        if run and not _runs_on(run, row):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _runs_on(run: list[EntryRow], following: EntryRow) -> bool:
    if not following.kind == run[0].kind == "line":
        return following.kind in TOOLS and run[0].kind in TOOLS
    # A paragraph ends for choice where the hero moves on, so that a day in several places has one for each.
    moved = following.hex != run[-1].hex
    return len(run) < (SENTENCES_A_PLACE if moved else SENTENCES_A_PARAGRAPH)
