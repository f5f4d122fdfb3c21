"""A checked file into rows. The campaign has no owner, and so is on no page, until its last row is in."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from game.archive import batches
from game.archive.columns import TABLES
from game.archive.uploads import discard
from game.campaigns import modules, room, store
from game.campaigns.models import Campaign, HexMap
from game.journal.book import chapters
from game.journal.models import STORY, Reference
from rules import saves
from rules.formats.archive.contents import Archive, as_json, indexed_under


def import_campaign(owner_id: int, archive: Archive) -> Campaign:
    """Raises Full."""
    state, world = saves.dump(archive.save.state), saves.dump(archive.save.world)
    with transaction.atomic():
        campaign = Campaign.objects.create(
            title=archive.title, format=saves.FORMAT, state=state, played_at=timezone.now()
        )
        modules.keep(campaign, archive.save.modules)
        HexMap.objects.create(campaign=campaign, world=world)
    try:
        for name, rows in _rows(archive).items():
            derived = ("name",) if name == "things" else ()
            batches.insert(TABLES[name].model, campaign.pk, TABLES[name].columns + derived, rows)
        batches.insert(Reference, campaign.pk, ("entry_id", "ref"), _references(campaign))
        chapters.store_finished(campaign, store.open_campaign(pk=campaign.pk).game)
        with transaction.atomic():
            room.make_way(owner_id)
            campaign.owner_id = owner_id
            campaign.save(update_fields=["owner"])
        # Another import may have taken the room meanwhile.
        room.check_bytes(owner_id)
    except BaseException:
        discard(campaign)
        raise
    return campaign


def _references(campaign: Campaign) -> Iterator[tuple[int, str]]:
    story = campaign.entries.filter(kind__in=STORY).values_list("pk", "hex", "about")
    # Read whole, because SQLite cannot wait for the write lock while a read is open.
    for pk, spot, about in list(story):
        yield from ((pk, ref) for ref in indexed_under(spot, about))


def _rows(archive: Archive) -> dict[str, Iterable[Sequence[Any]]]:
    save = archive.save
    return {
        "plans": ((spot, saves.dump(plan)) for spot, plan in save.plans.items()),
        "places": ((spot, saves.dump(place)) for spot, place in save.places.items()),
        "things": ((thing.ref, saves.dump(thing), store.index_name(thing.name)) for thing in save.things),
        "notes": (
            (n.ref, n.original, n.name, n.hex, n.text, n.closed, as_json(n.mentions), n.pronouns)
            for n in archive.notes
        ),
        "entries": archive.entries,
        "heroes": ((hero.number, saves.dump(hero.sheet)) for hero in archive.heroes),
    }
