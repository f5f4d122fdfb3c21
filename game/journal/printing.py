"""The whole story for the print view. Paper does not unfold, so dice go in small type under the prose."""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import QuerySet
from django.utils.html import format_html

from game.campaigns.models import Campaign
from game.journal.book import pages
from game.journal.book.chapters import Contents, entries_of
from game.journal.book.layout import lay_out
from game.journal.models import Entry, Kind
from game.journal.notebook import place_names
from game.journal.prose import Story
from game.journal.timeline import EntryRow
from rules.campaign.game import Game
from rules.engine.events import Event, load_events


def story(campaign: Campaign, game: Game, with_dice: bool) -> Iterator[str]:
    contents, links = Contents(campaign, game), pages.Links(game.names)
    yield '<nav class="contents" aria-label="Contents"><h2>Contents</h2>'
    for chapter in contents:
        yield format_html(
            '<a href="#chapter-{0}"><small>{0}</small> <bdi>{1}</bdi> <small>days {2}–{3}</small></a>',
            *(chapter.number, contents.title(chapter), chapter.first_day, chapter.last_day),
        )
    yield "</nav>"
    for chapter in contents:
        yield pages.drawn("printed", contents, lay_out(contents, chapter), links, with_dice=with_dice)
        if with_dice:
            yield '<div class="days">'
            yield from _days(entries_of(campaign, chapter), game)
            yield "</div>"


def _days(chapter: QuerySet[Entry], game: Game) -> Iterator[str]:
    book, name_of = Story(game.names), place_names(game)
    # By the id of a line that has been read but not yet written out.
    behind: dict[int, list[Event]] = {}

    def rows() -> Iterator[EntryRow]:
        waiting: list[Event] = []
        entries = chapter.exclude(kind__in=[Kind.TAG, Kind.CHAPTER]).values_list(*EntryRow._fields, "events")
        for *fields, saved in entries.iterator(50):
            row = EntryRow._make(fields)
            if row.kind in (Kind.LINE, Kind.DETAIL):
                waiting += load_events(saved)
            if row.kind == Kind.LINE and not row.hidden:
                behind[row.id], waiting = waiting, []
            if row.kind != Kind.DETAIL and not row.hidden:
                yield row

    def small_print(run: list[EntryRow]) -> str:
        events = [event for row in run for event in behind.pop(row.id, ()) if event.kind != "tale"]
        told = (_in_words(game, event) for event in events)
        return " ".join(_once(text, len(list(same))) for text, same in groupby(told))

    return book.stream(rows(), name_of, small_print)


def _once(sentence: str, times: int) -> str:
    return sentence if times == 1 else f"{sentence.removesuffix('.')} ({times} times)."


def _in_words(game: Game, event: Event) -> str:
    text = game.named(event.text)
    if not event.roll:
        return text
    needed = f", needing {event.roll.needed}" if event.roll.needed else ""
    return f"{text} [{' '.join(map(str, event.roll.faces))}]{needed}."
