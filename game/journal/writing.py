"""Adding to the timeline and changing it. None of this is a move, and none of it loses a word."""

from collections.abc import Sequence
from hashlib import sha256

from django.db import transaction
from django.db.models import F

from game.campaigns.models import Campaign
from game.journal.chronicle import bring_up_to_date, dump_events, follow
from game.journal.models import Entry, Kind
from rules.engine.events import Event

EARLIER_KEPT = 20


def fingerprint(text: str) -> str:
    """An editing form carries this, to tell whether the text has changed since the form was drawn."""
    return sha256(text.encode()).hexdigest()[:16]


@transaction.atomic
def add(
    campaign: Campaign, kind: str, text: str, events: Sequence[Event] = (), after: Entry | None = None
) -> Entry:
    entry = Entry(campaign=campaign, kind=kind, text=text, events=dump_events(events))
    follow(entry, after or campaign.entries.last())
    if after:
        campaign.entries.filter(turn=after.turn, rank__gt=after.rank).update(rank=F("rank") + 1)
    else:
        bring_up_to_date(entry)
    entry.save()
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
    if entry is None or (entry.text != text and seen != fingerprint(entry.text)):
        return write(campaign, text, after=entry)
    if entry.text != text:
        earlier: list[str] = entry.earlier or []
        first, *others = [*earlier, entry.text]
        entry.earlier, entry.text = [first, *others[1 - EARLIER_KEPT :]], text
    entry.hidden = False
    entry.save()
    return entry
