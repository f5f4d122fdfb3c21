"""Every address in the project, found from the resolver, so that a new one is walked without being listed."""

import re
from itertools import product

import pytest
from django.db import connection
from django.urls import URLResolver, get_resolver

from game.archive import uploads
from game.campaigns import store
from game.homebrew import shelf
from game.homebrew.models import PieceKind
from game.journal.models import Share
from rules.authoring.checking import check
from rules.authoring.files import module_file
from rules.formats.homebrew.form import MonsterForm
from rules.formats.homebrew.reading import read
from rules.formats.homebrew.workshop import Overrules, design
from tests.factories import CampaignFactory
from tests.game.archive.files import annotate
from tests.game.campaigns import move
from tests.game.rows import every_row
from tests.rules.table import Table

PUBLIC = {
    "",
    "health/",
    "accounts/login/",
    "accounts/logout/",
    "accounts/signup/",
    "reference/",
    "reference/monster/",
    "reference/<slug:kind>/",
    "reference/<slug:kind>/<slug:key>/",
    "shared/<slug:token>/",
}
SECRET = "Xyzzy"
TWO_ROOMS = b'{"rects": [{"x": 0, "y": 0, "w": 2, "h": 2}, {"x": 2, "y": 0, "w": 2, "h": 2}]}'
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(resolver=None, prefix=""):
    for each in (resolver or get_resolver()).url_patterns:
        route = prefix + str(each.pattern)
        yield from routes(each, route) if isinstance(each, URLResolver) else [route]


ROUTES = list(routes())


def homebrew(name):
    return [
        design(MonsterForm(name=name), None, Overrules()),
        *read(b"1-3 Tea\n4 Jam", name).tables,
        read(b"0101 hill\n0505 lake", name),
        read(TWO_ROOMS, name),
    ]


@pytest.fixture
def ids(user):
    """Real values for each parameter of a route, all belonging to `user`. A new parameter must be added."""
    table = Table("fighter", "torch", xp_earned=3).retire()
    table.play("successor", name=SECRET).at_dungeon()
    table.game.hero.items += Table("fighter", "torch").hero.items
    loaded = annotate(store.create(user.pk, table.game, SECRET))
    campaign = loaded.campaign
    campaign.characters.create(number=0, sheet=loaded.character.sheet)
    move(loaded, "enter")
    module = f'[module]\nid = "mine"\ntitle = "{SECRET}"\n'
    pieces = shelf.keep(user, [*homebrew(SECRET), module_file(module, check(module))])
    assert {piece.kind for piece in pieces} == set(PieceKind)
    return {
        "campaign_id": [campaign.pk],
        "damaged_id": [user.damaged_campaigns.create(title=SECRET, file=SECRET).pk],
        "chosen": campaign.pk,
        "character_id": [character.pk for character in campaign.characters.all()],
        "entry_id": [campaign.entries.filter(kind=kind).first().pk for kind in ("line", "writing")],
        "piece_id": [piece.pk for piece in pieces],
        "token": [Share.objects.create(campaign=campaign).token],
        "spot": [loaded.game.campaign.hex],
        "level": [1],
        "kind": ["item"],
        "key": ["sword"],
    }


@pytest.fixture
def form(ids, user):
    """Enough to do harm wherever it is let in."""
    fields = {"move": "leave", "revision": 1, "text": "Mine now.", "about": "person", "name": "Old Nan"}
    return fields | {
        "table": ids["piece_id"][1],
        "campaign": ids["campaign_id"][0],
        "upload": uploads.hold(user.pk, b"{}"),
    }


def addresses(route, ids):
    for values in product(*(ids[name] for name in _PARAMETER.findall(route))):
        # Some pages take their campaign from the query.
        yield f"/{_PARAMETER.sub('{}', route).format(*values)}?campaign={ids['chosen']}"


def is_owned(route):
    return route not in PUBLIC and bool(_PARAMETER.search(route))


def test_the_public_pages_are_all_real():
    assert set(ROUTES) > PUBLIC


def test_a_stranger_gets_only_the_public_pages_and_changes_nothing(client, ids, form):
    before = every_row()
    for route in ROUTES:
        for address in addresses(route, ids):
            page = client.get(address)
            if route in PUBLIC:
                assert page.status_code == 200, address
                assert (SECRET in page.text) == route.startswith("shared/"), address
                assert client.post(address, form).status_code < 500, address
                continue
            for response in (page, client.post(address, form)):
                assert response.status_code == 302, address
                assert response.url.startswith("/accounts/login/?next="), address
    assert without_rate_limits(every_row()) == without_rate_limits(before)


def test_another_account_finds_nothing_of_yours_and_changes_nothing(other_client, ids, form):
    before = every_row()
    for route in filter(is_owned, ROUTES):
        for address in addresses(route, ids):
            statuses = {other_client.get(address).status_code, other_client.post(address, form).status_code}
            assert statuses - {405} == {404}, address
    assert every_row() == before


def test_another_accounts_own_pages_show_and_change_nothing_of_yours(other_client, other_user, ids, form):
    """Even when its own campaign or homebrew is paired with an id of yours."""
    before = every_row()
    own = {
        "campaign_id": [CampaignFactory(owner=other_user).campaign.pk],
        "piece_id": [piece.pk for piece in shelf.keep(other_user, homebrew("Plugh"))],
    }
    for route in (route for route in ROUTES if route not in PUBLIC and "delete" not in route):
        for address in addresses(route, ids | own):
            for response in (other_client.get(address), other_client.post(address, form)):
                assert response.status_code < 500, address
                assert SECRET.encode() not in b"".join(response), address
    after = every_row()
    assert all(row in after[label] for label, rows in before.items() for row in rows)


def test_every_page_answers_its_owner_and_no_get_writes(signed_in, ids):
    writes = []

    def watch(execute, sql, params, many, context):
        if not sql.lstrip().upper().startswith("SELECT"):
            writes.append(sql)
        return execute(sql, params, many, context)

    for route in ROUTES:
        with connection.execute_wrapper(watch):
            responses = [signed_in.get(address) for address in addresses(route, ids)]
            for response in responses:
                b"".join(response)
        # Without this, a 404 for another account might only mean that the ids were wrong.
        assert {response.status_code for response in responses} & {200, 302, 400, 405}, route
        # The health check writes on purpose, to prove that it can.
        assert bool(writes) == (route == "health/"), route
        writes.clear()


def without_rate_limits(rows):
    """A failed login or sign-up is counted, which is its whole point."""
    return {label: each for label, each in rows.items() if label != "accounts.Attempt"}
