"""The limits on what one account stores on a hosted server."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from game.archive.middleware import KeepWithinLimits
from game.campaigns import room
from game.campaigns.models import Campaign
from game.homebrew import shelf
from rules.formats.homebrew.reading import read
from rules.prompts import legal_moves
from tests.factories import CampaignFactory, EntryFactory
from tests.game.archive.files import IMPORT, download, export, offer, preview, restore, token_in
from tests.game.campaigns import reopen
from tests.game.journal.stories import HTMX, url
from tests.game.rows import every_row
from tests.server import PASSWORD


@pytest.fixture(autouse=True)
def hosted(settings, monkeypatch):
    settings.ACCOUNT_CAMPAIGNS, settings.ACCOUNT_MEGABYTES = 3, 1
    monkeypatch.setattr(room, "_leeway", {})


def a_move(loaded):
    loaded = reopen(loaded)
    return {"move": legal_moves(loaded.game)[0].id, "revision": loaded.campaign.revision}


def test_text_is_weighed_in_bytes_and_charged_to_its_own_account(user, other_user):
    campaign, before = CampaignFactory(owner=user).campaign, room.bytes_stored(user.pk)
    EntryFactory(campaign=campaign, text="Ж" * 500)
    entry, its_place = 1000 + len("writing"), len("place/0101")
    assert room.bytes_stored(user.pk) - before == entry + its_place + 2 * room.ROW_BYTES
    assert room.bytes_stored(other_user.pk) == 0


def test_every_way_to_a_new_campaign_stops_at_the_limit(user, signed_in, other_client):
    file = export(signed_in, CampaignFactory(owner=user))
    waiting, data = token_in(preview(signed_in, file)), download(signed_in)
    drawn = shelf.keep(user, [read(b"0101 hill\n0505 lake")])[0]
    CampaignFactory(owner=user), CampaignFactory(owner=user)
    for address in ("/characters/new/", f"/homebrew/{drawn.pk}/begin/"):
        assert signed_in.post(address, {"roll": ""}).status_code == 507
    assert preview(signed_in, file).status_code == 507
    assert signed_in.post(IMPORT, {"upload": waiting}).status_code == 507
    assert "can keep 3 campaigns" in restore(signed_in, offer(signed_in, data), file=[2]).text
    assert Campaign.objects.count() == 3
    assert other_client.post("/characters/new/", {"roll": ""}).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_campaigns_begun_at_once_do_not_pass_the_limit_together(user):
    def begin(_):
        with suppress(room.Full):
            CampaignFactory(owner=user)
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(begin, range(8)))
    assert Campaign.objects.count() == 3


@pytest.mark.parametrize("way", ["writing", "notes", "table"])
def test_storing_stops_within_one_write_of_the_limit(way, user, signed_in):
    loaded, words = CampaignFactory(owner=user), "Ж" * 20_000
    table = shelf.keep(user, read(f"1-6 {'Ж' * 100} [Tale] [Tale]".encode(), "Tale").tables)[0]
    for number in range(40):
        rest, form = {
            "writing": ("journal/", {"text": words}),
            "notes": ("notes/", {"about": "person", "name": f"Nan {number}", "text": words}),
            "table": ("homebrew/roll/", {"table": table.pk}),
        }[way]
        response = signed_in.post(url(loaded, rest), form)
    assert response.status_code == 507
    assert 1_000_000 <= room.bytes_stored(user.pk) < 1_050_000


def test_an_import_that_would_not_fit_is_refused(user, other_user, signed_in, other_client):
    theirs = CampaignFactory(owner=other_user)
    EntryFactory(campaign=theirs.campaign, text="x" * 600_000)
    tokens = [token_in(preview(signed_in, export(other_client, theirs))) for _ in range(2)]
    assert [signed_in.post(IMPORT, {"upload": token}).status_code for token in tokens] == [302, 507]
    assert (user.campaigns.count(), Campaign.objects.count()) == (1, 2)


def test_a_full_account_keeps_its_typing_and_can_download_delete_and_play_on(user, signed_in):
    heavy, light = CampaignFactory(owner=user), CampaignFactory(owner=user)
    EntryFactory(campaign=heavy.campaign, text="x" * 1_000_000)
    before = every_row()
    refused = signed_in.post(url(light), {"text": "A long night."})
    assert (refused.status_code, "A long night." in refused.text) == (507, True)
    assert "can keep 1 MB" in signed_in.post(url(light, ""), a_move(light), headers=HTMX).text
    assert every_row() == before
    assert download(signed_in).startswith(b"PK")
    assert signed_in.post(url(heavy, "delete/")).status_code == 302
    assert signed_in.post(url(light, ""), a_move(light), headers=HTMX).status_code == 200


def test_a_full_account_can_be_deleted(user, signed_in):
    EntryFactory(campaign=CampaignFactory(owner=user).campaign, text="x" * 1_000_000)
    signed_in.post("/accounts/delete/", {"password": PASSWORD})
    assert not Campaign.objects.exists()


def test_the_pages_kept_open_exist_and_include_every_deletion():
    names = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    assert {name for name in names if "delete" in name} <= KeepWithinLimits.ALWAYS_OPEN <= names


def test_only_the_first_of_a_run_of_moves_weighs_the_account(user, signed_in):
    loaded, weighings = CampaignFactory(owner=user), []
    for _ in range(10):
        form = a_move(loaded)
        with CaptureQueriesContext(connection) as queries:
            assert signed_in.post(url(loaded, ""), form, headers=HTMX).status_code == 200
        weighings.append(any("SUM(" in query["sql"] for query in queries))
    assert weighings == [True] + [False] * 9
