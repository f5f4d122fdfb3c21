"""What an account carries into its next campaign."""

from importlib import import_module

import pytest
from django.apps import apps

from game.campaigns import recollection
from game.campaigns.models import Familiar, Legend
from game.play.moves import undo_move
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen

pytestmark = pytest.mark.django_db


def retired(user):
    loaded = CampaignFactory(owner=user, hero__xp_earned=3, hero__name="Old Tam")
    move(loaded, "retire")
    return reopen(loaded)


def test_scenes_and_the_tale_are_remembered_after_their_campaign_is_deleted(user, other_user):
    loaded = CampaignFactory(owner=user)
    campaign = move(loaded, "stroll").game.campaign
    loaded.campaign.delete()
    met = {f"scene/{campaign.played[0]}", f"tale/{campaign.plot.tale}"}
    assert reopen(CampaignFactory(owner=user)).game.campaign.familiar == met
    assert CampaignFactory(owner=other_user).game.campaign.familiar == set()


def test_a_move_with_nothing_new_writes_nothing_for_the_account(user, django_assert_num_queries):
    loaded = CampaignFactory(owner=user)
    before, after = loaded.game, move(loaded, "market").game
    with django_assert_num_queries(0):
        recollection.record(loaded.campaign, after, before)


def test_a_retired_hero_is_in_the_next_world_of_that_account_alone(user, other_user):
    retired(user).campaign.delete()
    (legend,) = reopen(CampaignFactory(owner=user)).game.campaign.legends
    assert (legend.name, legend.end, type(legend.epitaph)) == ("Old Tam", "retired", str)
    assert CampaignFactory(owner=other_user).game.campaign.legends == ()


def test_an_ending_that_is_undone_makes_no_legend(user):
    loaded = retired(user)
    undo_move(loaded, str(loaded.campaign.revision))
    assert not Legend.objects.exists()


def test_campaigns_from_before_the_upgrade_are_recalled(user):
    retired(user)
    (scene,) = move(CampaignFactory(owner=user), "stroll").game.campaign.played
    Familiar.objects.all().delete()
    Legend.objects.all().delete()
    import_module("game.campaigns.migrations.0005_recall_campaigns").recall(apps, None)
    assert recollection.seen(user.pk) == {f"scene/{scene}"}
    assert [legend.name for legend in Legend.objects.all()] == ["Old Tam"]
