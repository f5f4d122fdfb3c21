"""A dungeon's plan, between the database and a process's cache."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import transaction

from game.campaigns import store
from rules.hero.creation import create_hero
from rules.play import new_game
from tests.factories import world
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


def test_upgrading_stores_a_plan_that_was_lost(at_the_door, signed_in):
    move(at_the_door, "enter")
    plans = at_the_door.campaign.dungeon_set
    before = list(plans.values_list("hex", "saved"))
    plans.all().delete()

    for _ in range(2):
        import_module("game.campaigns.migrations.0002_lost_plans").store_lost_plans(apps, None)

    assert list(plans.values_list("hex", "saved")) == before
    assert signed_in.get(at_the_door.campaign.get_absolute_url()).status_code == 200
