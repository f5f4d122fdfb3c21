"""The whole story for the print view. Paper does not unfold, so dice go in small type under the prose."""

from collections.abc import Iterator
from itertools import groupby

from game.campaigns.models import Campaign
from game.journal import timeline
from game.journal.chronicle import load_events
from game.journal.models import Kind
from game.journal.notebook import place_names
from game.journal.prose import Story
from game.journal.timeline import Row
from rules.campaign.game import Game
from rules.engine.events import Event


def story(campaign: Campaign, game: Game, with_dice: bool) -> Iterator[str]:
    book, name_of = Story(game.names), place_names(game)
    if not with_dice:
        entries = timeline.shown(campaign, "story").values_list(*Row._fields)
        return book.stream(map(Row._make, entries.iterator(500)), name_of)
    # By the id of a line that has been read but not yet written out.
    behind: dict[int, list[Event]] = {}

    def rows() -> Iterator[Row]:
        waiting: list[Event] = []
        entries = campaign.entries.exclude(kind__in=[Kind.TAG, Kind.CHAPTER]).values_list(
            *Row._fields, "events"
        )
        for *fields, saved in entries.iterator(500):
            row = Row._make(fields)
            if row.kind in (Kind.LINE, Kind.DETAIL):
                waiting += load_events(saved)
            if row.kind == Kind.LINE and not row.hidden:
                behind[row.id], waiting = waiting, []
            if row.kind != Kind.DETAIL and not row.hidden:
                yield row

    def small_print(run: list[Row]) -> str:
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
