"""Writes what the rules report into the journal, and takes it out again."""

from collections.abc import Sequence

from game.campaigns import store
from game.campaigns.models import Campaign
from game.journal import history
from game.journal.book import chapters
from game.journal.models import TOOLS, Entry, Kind, before, onward
from rules.engine.events import STAGED, Event, dump_events, load_events
from rules.play import Turn


def record(campaign: Campaign, turn: Turn) -> None:
    """Call inside the move's transaction."""
    entries: list[Entry] = []
    waiting: list[Event] = []
    tags = [event for event in turn.events if event.kind == "tag"]

    def add(kind: str, at: Event, events: Sequence[Event] = ()) -> Entry:
        entry = Entry(campaign=campaign, turn=turn.number, rank=len(entries), day=at.day, hex=at.hex)
        entry.kind, entry.events = kind, dump_events(events)
        entries.append(entry)
        return entry

    # The opening move sets the scene after its line, and the scene has nothing to do with the next one.
    opening = turn.number == 0
    for event in sorted(turn.events, key=lambda event: event.kind not in STAGED) if opening else turn.events:
        if event.kind in STAGED:
            waiting.append(event)
        elif event.kind == "tag":
            _fill_in(add(Kind.TAG, event), event)
        elif event.kind == "line":
            # Whoever was met and whatever was begun that day is part of what the line is about.
            _fill_in(add(Kind.LINE, event, waiting), event, [tag for tag in tags if tag.day == event.day])
            waiting.clear()
    if waiting:
        add(Kind.DETAIL, waiting[-1], waiting)
    history.add(Entry.objects.bulk_create(entries))
    if turn.number and turn.number % chapters.STORE_EVERY == 0:
        chapters.store_finished(campaign, turn.game)


def _fill_in(entry: Entry, event: Event, tags: Sequence[Event] = ()) -> None:
    entry.set_text(event.text)
    entry.code, entry.facts = event.code, dict(event.values) or None
    entry.about = list(dict.fromkeys(ref for each in (event, *tags) for ref in each.about)) or None


def strike_out(campaign: Campaign, number: int) -> None:
    """Forget this move and any after it, because it was undone or is being played again.

    Whatever the player added to them moves back to the end of what is left.
    """
    chapters.forget(campaign, number)
    struck = campaign.entries.filter(turn__gte=number)
    for framed in struck.filter(code="own-scene.framed", earlier__isnull=True):
        if typed := (framed.facts or {}).get("typed"):
            framed.text, framed.mentions, framed.about = typed, None, None
            _adopt(framed)
            framed.save()
    struck.filter(earlier__isnull=True).exclude(kind__in=[Kind.WRITING, Kind.CHAPTER, *TOOLS]).delete()
    kept = list(struck)
    last = campaign.entries.filter(turn__lt=number).last() if kept else None
    for entry in kept:
        if entry.kind == Kind.LINE:
            _adopt(entry)
        follow(entry, last)
        bring_up_to_date(entry, before_move=number)
        entry.save()
        history.refresh(entry)
        last = entry


def follow(entry: Entry, last: Entry | None) -> None:
    """Put an entry at the same time and place as another, and next in order."""
    if last:
        entry.turn, entry.rank, entry.day, entry.hex = last.turn, last.rank + 1, last.day, last.hex
    else:
        entry.turn = entry.rank = entry.day = entry.hex = 0


def bring_up_to_date(entry: Entry, before_move: int | None = None) -> None:
    """Give the last entry the hero's day and hex, which a move can change without leaving a line."""
    game = store.open_campaign(pk=entry.campaign_id).game
    latest = game.campaign.turn - 1
    # A move that is paused, or is being played again, has yet to write what must come first.
    unwritten = game.paused or (before_move is not None and latest >= before_move)
    if not unwritten and latest >= entry.turn:
        entry.rank = entry.rank if latest == entry.turn else 0
        entry.turn, entry.day, entry.hex = latest, game.hero.day, game.campaign.hex


def _adopt(line: Entry) -> None:
    """A reworded line outlives its move as writing. One that was changed back waits among the deleted."""
    original, *others = line.earlier or [""]
    line.kind, line.events, line.code, line.facts = Kind.WRITING, "", "", None
    if line.text == original and others:
        line.text, line.hidden = others[-1], True
        line.mentions = None


def events_behind(campaign: Campaign, entry: Entry | None) -> list[Event]:
    """The dice and notes since the line before. With no entry, those that still wait for a line."""
    if entry and entry.kind != Kind.LINE:
        return load_events(entry.events)
    rows = campaign.entries.filter(kind__in=[Kind.LINE, Kind.DETAIL])
    if entry:
        rows = rows.filter(before(entry.turn, entry.rank))
    if line := rows.filter(kind=Kind.LINE).last():
        rows = rows.filter(onward(line.turn, line.rank + 1))
    saved = [*rows.values_list("events", flat=True), entry.events if entry else ""]
    return [event for events in saved for event in load_events(events)]
