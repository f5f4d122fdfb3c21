"""The index of which entries concern each person, place, quest and clock."""

from collections.abc import Iterable

from django.db.models import QuerySet

from game.campaigns.models import Campaign
from game.journal.models import STORY, Entry, Reference
from rules.formats.archive.contents import indexed_under


def add(entries: Iterable[Entry]) -> None:
    Reference.objects.bulk_create(
        Reference(campaign_id=entry.campaign_id, entry_id=entry.pk, ref=ref)
        for entry in entries
        if entry.kind in STORY
        for ref in indexed_under(entry.hex, entry.about)
    )


def refresh(entry: Entry) -> None:
    entry.references.all().delete()
    add([entry])


def latest(campaign: Campaign, ref: str, count: int, before: int = 0) -> QuerySet[Entry]:
    """The last to be written, at a cost that does not depend on the journal's length."""
    references = campaign.references.filter(ref=ref, entry__hidden=False).order_by("-entry_id")
    if before:
        references = references.filter(entry_id__lt=before)
    return Entry.objects.filter(pk__in=list(references.values_list("entry_id", flat=True)[:count]))
