"""A database that is down or full gives a plain page and a truthful `/health/`."""

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection

from tests.factories import CampaignFactory
from tests.game.campaigns import reopen


def refusing(*verbs):
    def execute(run, sql, *others):
        if sql.startswith(verbs):
            raise OperationalError("refused")
        return run(sql, *others)

    return connection.execute_wrapper(execute)


def test_a_healthy_check_leaves_nothing_behind(client, db):
    assert client.get("/health/").json() == {"status": "ok"}
    assert not Session.objects.exists()


@pytest.mark.parametrize(("verb", "status"), [("", "database unreachable"), ("INSERT", "cannot save")])
@pytest.mark.parametrize("visitor", ["client", "signed_in"])
def test_health_says_what_is_wrong_whether_or_not_you_are_logged_in(request, db, visitor, verb, status):
    client = request.getfixturevalue(visitor)
    with refusing(verb):
        response = client.get("/health/")
    assert (response.status_code, response.json()) == (503, {"status": status})


@pytest.mark.parametrize("verb", ["", "UPDATE"])
def test_a_move_that_cannot_be_saved_is_explained_and_can_be_made_later(user, signed_in, verb):
    loaded, move = CampaignFactory(owner=user), {"revision": 0, "move": "drop:0"}
    signed_in.raise_request_exception = False
    with refusing(verb):
        response = signed_in.post(loaded.campaign.get_absolute_url(), move)
    assert response.status_code == 503
    assert "disk may be full" in response.text
    signed_in.post(loaded.campaign.get_absolute_url(), move)
    assert reopen(loaded).campaign.revision == 1
