"""A checked file into rows. The campaign has no owner, and so is on no page, until its last row is in."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.utils import timezone

from game.archive import batches
from game.archive.columns import TABLES
from game.archive.uploads import discard
from game.campaigns import room
from game.campaigns.models import Campaign, HexMap
from rules import saves
from rules.archive.contents import Archive


def import_campaign(owner_id: int, archive: Archive) -> Campaign:
    """Raises Full."""
    state, world = saves.dump(archive.save.state), saves.dump(archive.save.world)
    with transaction.atomic():
        campaign = Campaign.objects.create(
            title=archive.title, format=saves.FORMAT, state=state, played_at=timezone.now()
        )
        HexMap.objects.create(campaign=campaign, world=world)
    try:
        for name, rows in _rows(archive).items():
            batches.insert(TABLES[name].model, campaign.pk, TABLES[name].columns, rows)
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


def _rows(archive: Archive) -> dict[str, Iterable[Sequence[Any]]]:
    save = archive.save
    return {
        "plans": ((spot, saves.dump(plan)) for spot, plan in save.plans.items()),
        "places": ((spot, saves.dump(place)) for spot, place in save.places.items()),
        "notes": map(attrgetter(*TABLES["notes"].columns), archive.notes),
        "renamings": map(attrgetter(*TABLES["renamings"].columns), archive.renamings),
        "entries": map(attrgetter(*TABLES["entries"].columns), archive.entries),
        "heroes": ((hero.number, saves.dump(hero.sheet)) for hero in archive.heroes),
    }
