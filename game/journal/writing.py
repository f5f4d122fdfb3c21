"""Adding to the timeline and changing it. None of this is a move, and none of it loses a word."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from game.campaigns import store
from game.campaigns.models import Campaign
from game.journal import history
from game.journal.book import chapters
from game.journal.chronicle import bring_up_to_date, follow
from game.journal.models import Entry, Kind
from game.journal.notebook import Notebook
from game.journal.wording import fingerprint, line_today, numbered_place, writing_today
from rules.engine.events import Event, dump_events
from rules.text.mentions import Names, refs_in
from rules.text.spelling import NameFinder, Parts, links_in, refs_among

EARLIER_KEPT = 20


def today(entry: Entry, names: Names) -> str:
    return (writing_today if entry.kind == Kind.WRITING else line_today)(entry.text, entry.mentions, names)


@transaction.atomic
def add(
    campaign: Campaign, kind: str, text: str, events: Sequence[Event] = (), after: Entry | None = None
) -> Entry:
    entry = Entry(campaign=campaign, kind=kind, text=text, events=dump_events(events))
    if kind == Kind.WRITING and "[[" in text:
        _find_mentions(entry, _notebook(campaign, [name for _, name in links_in(text)]))
    elif any(refs_in(text)):
        entry.set_text(text)
    return insert(entry, after)


def insert(entry: Entry, after: Entry | None = None) -> Entry:
    """Saves a new entry after that one, or else last. Call it inside a transaction."""
    campaign = entry.campaign
    follow(entry, after or campaign.entries.last())
    if after:
        campaign.entries.filter(turn=after.turn, rank__gt=after.rank).update(rank=F("rank") + 1)
        chapters.make_room(campaign, after)
    else:
        bring_up_to_date(entry)
    entry.save()
    history.add([entry])
    # A player may write a whole book and never make a move.
    if entry.rank and entry.rank % chapters.STORE_EVERY == 0:
        chapters.store_finished(campaign, store.open_campaign(pk=campaign.pk).game)
    return entry


def write(campaign: Campaign, text: str, after: Entry | None = None) -> Entry:
    return add(campaign, Kind.WRITING, text, after=after)


@transaction.atomic
def revise(campaign: Campaign, entry_id: int, text: str, seen: str) -> Entry:
    """If the entry has changed or gone since its fingerprint was `seen`, the text becomes a new one."""
    entry = (
        campaign.entries.select_for_update().filter(pk=entry_id, kind__in=[Kind.LINE, Kind.WRITING]).first()
    )
    if entry and seen == fingerprint(text) != fingerprint(entry.text):
        # The player changed nothing, so what was written since stands.
        return entry
    changed = entry is None or text != today(entry, store.names(campaign))
    if entry is None or (changed and seen != fingerprint(entry.text)):
        return write(campaign, text, after=entry)
    if changed:
        earlier: list[str] = entry.earlier or []
        first, *others = [*earlier, entry.text]
        entry.earlier, entry.text = [first, *others[1 - EARLIER_KEPT :]], text
        _find_mentions(entry, _notebook(campaign))
    entry.hidden = False
    entry.save()
    history.refresh(entry)
    return entry


def _notebook(campaign: Campaign, names: Sequence[str] = ()) -> Notebook:
    return Notebook(campaign, store.open_campaign(pk=campaign.pk).game, names=set(names))


def _find_mentions(entry: Entry, book: Notebook) -> None:
    """For writing, its links. For a line, what the line is about."""
    if entry.kind == Kind.WRITING:
        entry.mentions = book.linked(entry.text, entry.mentions)
        hexes = filter(None, (numbered_place(name) for _, name in links_in(entry.text)))
        entry.about = list(dict.fromkeys([*refs_among(entry.mentions), *hexes])) or None
        return
    known: dict[str, Parts] = {}
    for subject in filter(None, map(book.find, reversed(entry.about or ()))):
        known |= dict.fromkeys((subject.original, subject.called), subject.pair)
    for pair in (part for part in entry.mentions or () if not isinstance(part, str)):
        known[line_today("", [pair], book.game.names)] = pair
    entry.mentions = NameFinder(known)(entry.text)
