"""Reading the timeline a page at a time, at a cost that does not depend on its length."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from game.campaigns.models import Campaign
from game.journal.models import STORY, TOOLS, Entry, before, onward
from game.journal.wording import line_today
from rules.story.book.cutting import Position
from rules.text.mentions import Names
from rules.text.spelling import Parts

PAGE = 50


class EntryRow(NamedTuple):
    """An entry without its dice, and much quicker to make."""

    id: int
    turn: int
    rank: int
    day: int
    hex: int
    kind: str
    hidden: bool
    starred: bool
    text: str
    mentions: Parts | None

    def today(self, names: Names) -> str:
        return line_today(self.text, self.mentions, names)

    @property
    def position(self) -> str:
        return f"{self.turn}.{self.rank}"


@dataclass(frozen=True)
class Page:
    rows: list[EntryRow]
    # Where the page before ends and the page after begins, if there are such pages.
    earlier: str = ""
    later: str = ""


def shown(campaign: Campaign, show: str = "everything") -> QuerySet[Entry]:
    """`show` is story, everything or removed."""
    kinds = STORY if show == "story" else STORY + TOOLS
    return campaign.entries.filter(kind__in=kinds, hidden=show == "removed")


def rows(entries: QuerySet[Entry]) -> list[EntryRow]:
    return list(map(EntryRow._make, entries.values_list(*EntryRow._fields)))


def latest(entries: QuerySet[Entry], count: int) -> list[EntryRow]:
    return rows(entries.reverse()[:count])[::-1]


def page_until(entries: QuerySet[Entry], end: Position | None = None) -> Page:
    found = latest(entries.filter(before(*end)) if end else entries, PAGE + 1)
    later = f"{end[0]}.{end[1]}" if end else ""
    if len(found) <= PAGE:
        return Page(found, later=later)
    found = found[_whole_days(found) :]
    return Page(found, found[0].position, later)


def page_from(entries: QuerySet[Entry], start: Position) -> Page:
    found = rows(entries.filter(onward(*start))[: PAGE + 1])
    if not found:
        return page_until(entries)
    earlier = found[0].position if entries.filter(before(*start)).reverse()[:1] else ""
    if len(found) <= PAGE:
        return Page(found, earlier)
    end = len(found) - _whole_days(found[::-1])
    return Page(found[:end], earlier, found[end].position)


def page_around(entries: QuerySet[Entry], position: Position) -> Page:
    """With a few entries before it, to show where it stands."""
    lead_in = latest(entries.filter(before(*position)), PAGE // 4)
    first = lead_in[_whole_days(lead_in) :] if len(lead_in) == PAGE // 4 else lead_in
    return page_from(entries, (first[0].turn, first[0].rank) if first else position)


def page_of_day(entries: QuerySet[Entry], day: int) -> Page:
    """Or of the next day that has entries. Past the end, that of the last."""
    last = latest(entries, 1)
    if not last:
        return Page([])
    (first,) = rows(entries.filter(day__gte=min(day, last[0].day))[:1])
    return page_from(entries, (first.turn, first.rank))


def _whole_days(found: list[EntryRow]) -> int:
    """How many rows to leave off the front, at least one, so that a page breaks between days if it can."""
    return next((at for at, row in enumerate(found[: len(found) // 2]) if row.day != found[0].day), 1)
