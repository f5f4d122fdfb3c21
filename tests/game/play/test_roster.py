import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.journal.names import rename
from tests.factories import CampaignFactory

pytestmark = pytest.mark.django_db


def test_each_hero_has_their_own_new_name_at_no_further_query(user, signed_in):
    def listed():
        with CaptureQueriesContext(connection) as queries:
            present = signed_in.get("/characters/").context["present"]
        return {each.campaign.pk: each.hero.name for each in present}, len(queries)

    unchanged = CampaignFactory(owner=user)
    expected, queries_for_one = {unchanged.campaign.pk: unchanged.game.hero.name}, listed()[1]
    for name in ("Ida", "Osk"):
        campaign = CampaignFactory(owner=user).campaign
        rename(campaign, "person/hero-0", name)
        expected[campaign.pk] = name
    assert listed() == (expected, queries_for_one)
