"""A dungeon's plan, between the database and a process's cache."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import transaction

from game.campaigns import store
from rules import saves
from rules.hero.creation import create_hero
from rules.play import new_game
from rules.world.plan import Plan
from tests.factories import world
from tests.game.archive.files import bring_in
from tests.game.archive.test_format_1 import frozen
from tests.game.campaigns import move, reopen

pytestmark = pytest.mark.django_db


@pytest.fixture
def at_the_door(user):
    game = new_game(create_hero("Maud", "wizard"), world("tests")).game
    game.campaign.hex = game.world.lairs[0].hex
    return reopen(store.create(user.pk, game))


def test_a_plan_is_stored_again_when_the_database_has_gone_back_to_before_it(at_the_door):
    with transaction.atomic():
        move(reopen(at_the_door), "enter")
        first = reopen(at_the_door).game.plan
        transaction.set_rollback(True)
    assert at_the_door.campaign.dungeon_set.count() == 0

    move(reopen(at_the_door), "enter")

    assert at_the_door.campaign.dungeon_set.count() == 1
    assert reopen(at_the_door).game.plan == first


def test_upgrading_digs_a_lost_plan_as_release_1_did(signed_in):
    def layout(plan):
        return [(room.name, room.x, room.y, room.master) for room in plan.rooms], plan.doors

    loaded = bring_in(signed_in, frozen("deep-dungeon"))
    before = layout(loaded.game.plan)
    loaded.campaign.dungeon_set.all().delete()

    for _ in range(2):
        import_module("game.campaigns.migrations.0002_lost_plans").store_lost_plans(apps, None)

    stored = loaded.campaign.dungeon_set.get(hex=loaded.game.campaign.hex)
    assert layout(saves.load(Plan, stored.saved)) == before
    assert signed_in.get(loaded.campaign.get_absolute_url()).status_code == 200
