"""Campaigns with something on their maps."""

from django.db import transaction

from game.campaigns import store
from rules.campaign import fog
from rules.campaign.atlas import Delve, Place
from rules.world.dungeons import build_plan
from tests.factories import CampaignFactory


def explored(user, rooms=slice(None, -4), radius=5):
    """A hero back at home, who has been into a deep dungeon. Returns the campaign, the Site and its Plan."""
    loaded = CampaignFactory(owner=user)
    game = loaded.game
    site = next(site for site in game.world.sites if site.levels > 1)
    plan = build_plan(game.world, site)
    game.atlas.draw(site.hex, plan)
    known = frozenset(room.id for room in plan.rooms[rooms])
    game.atlas.put(site.hex, Place(delve=Delve(known=known)))
    fog.step_to(game, site.hex)
    fog.step_to(game, game.world.home)
    game.campaign.trail = ()
    fog.look_around(game, radius)
    keep(loaded)
    return loaded, site, plan


def keep(loaded):
    with transaction.atomic():
        store.update(loaded, loaded.game, 0)
