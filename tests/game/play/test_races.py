"""A request that has read its campaign, and is overtaken by a move before it reads the places."""

import pytest

from game.campaigns import store
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def loaded(user):
    """In the storehouse, where one thing has been left."""
    loaded = CampaignFactory(owner=user)
    move(loaded, "drop:0")
    move(loaded, "storehouse")
    return loaded


@pytest.fixture
def overtaken(loaded, monkeypatch):
    """The next request opens the campaign just before another takes that thing back."""
    opened, read = [reopen(loaded)], store._open
    move(reopen(loaded), "take:0")
    monkeypatch.setattr(store, "_open", lambda pk: opened.pop() if opened else read(pk))
    return loaded.campaign.get_absolute_url()


def test_a_duplicate_that_finds_the_heap_gone_is_stale_and_not_illegal(loaded, overtaken, signed_in):
    response = signed_in.post(overtaken, {"revision": 2, "move": "take:0"}, headers=HTMX)
    assert response.status_code == 409
    assert 'name="revision" value="3"' in response.text
    assert reopen(loaded).campaign.revision == 3


def test_the_play_page_is_drawn_from_one_revision(overtaken, signed_in):
    assert 'name="revision" value="3"' in signed_in.get(overtaken).text


def test_any_other_page_is_asked_for_again(loaded, overtaken, signed_in):
    address = f"{overtaken}map/?hex={loaded.game.world.home}"
    response = signed_in.get(address, follow=True)
    assert (response.redirect_chain, response.status_code) == ([(address, 302)], 200)


def test_an_id_too_large_for_the_database_is_not_found(signed_in):
    assert signed_in.get(f"/campaigns/{10**30}/").status_code == 404
