import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

from game.campaigns import store
from game.journal.names import rename
from rules.campaign import fog
from rules.campaign.campaign import Forebear
from rules.text.mentions import ref_of
from rules.world.hexes import distance
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen
from tests.game.explorers import explored, keep
from tests.game.journal.stories import body

HTMX = {"HX-Request": "true"}


def read(client, loaded, path="map/", **options):
    response = client.get(f"/campaigns/{loaded.campaign.pk}/{path}", **options)
    assert response.status_code == 200
    return unescape(body(response))


def test_the_map_gives_the_seed_and_size_and_opens_on_the_hero(user, signed_in):
    loaded = CampaignFactory(owner=user)
    page = read(signed_in, loaded)
    assert "<code>tests</code> · 24 × 18 hexes" in page
    assert f"Hex {loaded.game.world.home:04d} · You are here" in page
    assert 'value="journey"' not in page


def test_nothing_under_the_fog_changes_a_byte_of_what_is_sent(user, signed_in):
    loaded = CampaignFactory(owner=user)
    game = loaded.game
    world, seen = game.world, game.campaign.seen
    hidden = [spot for spot in world.terrain if spot not in seen]
    other_world = replace(
        world,
        terrain=world.terrain | dict.fromkeys(hidden, "swamp"),
        sites=tuple(s if fog.knows(game, s.hex) else replace(s, name="Elsewhere") for s in world.sites),
        roads=tuple(road for road in world.roads if any(spot in seen for spot in road)),
    )
    twin = store.create(user.pk, replace(game, world=other_world))
    unknown = [site.hex for site in world.sites if not fog.knows(game, site.hex)]
    assert unknown

    def sent(each, path):
        page = read(signed_in, each, path).replace(f"/campaigns/{each.campaign.pk}/", "")
        return re.sub(r'name="(csrfmiddlewaretoken|ticket|revision)" value="\w+"', "", page)

    for path in ("map/", "map.svg", *(f"map/?hex={spot}" for spot in [*unknown[:5], world.lairs[0].hex])):
        assert sent(loaded, path) == sent(twin, path)


def test_an_unseen_site_reads_like_any_other_unseen_hex(user, signed_in):
    loaded = CampaignFactory(owner=user)
    game = loaded.game
    site = next(site for site in game.world.sites if not fog.knows(game, site.hex))
    page = read(signed_in, loaded, f"map/?hex={site.hex}")
    assert "Unknown country" in page
    assert site.name not in page
    assert 'value="journey"' not in page


def test_the_form_for_a_known_hex_sets_the_hero_walking(user, signed_in):
    loaded = CampaignFactory(owner=user)
    goal = loaded.game.world.neighbours(loaded.game.world.home)[0]
    panel = read(signed_in, loaded, f"map/?hex={goal}", headers=HTMX)
    assert "<html" not in panel
    assert f"/campaigns/{loaded.campaign.pk}/notes/?hex={goal}" in panel
    fields = dict(re.findall(r'name="(\w+)" value="(\w+)"', panel))
    signed_in.post(re.search(r'action="([^"]+)"', panel)[1], fields)
    assert reopen(loaded).game.campaign.hex == goal


def test_a_busy_hero_is_told_why_they_cannot_set_out(user, signed_in):
    loaded = CampaignFactory(owner=user)
    move(loaded, "market")
    panel = read(signed_in, loaded, f"map/?hex={loaded.game.world.lairs[0].hex}", headers=HTMX)
    assert 'value="journey"' not in panel
    assert "finished what you are doing" in panel


def test_a_hex_says_who_fell_there(user, signed_in):
    loaded = CampaignFactory(owner=user)
    home = loaded.game.world.home
    loaded.game.campaign.forebears = (Forebear("<b>Odo</b>", "bard", "dead", "", 0, 9, home),)
    keep(loaded)
    page = signed_in.get(f"/campaigns/{loaded.campaign.pk}/map/").text
    assert "&lt;b&gt;Odo&lt;/b&gt; fell here on day 9." in page


@pytest.mark.parametrize("typed", ["0", "2519", "119", "-101", "north", "9" * 5000, "²"])
def test_a_hex_that_is_not_on_the_map_gets_a_clear_answer(user, signed_in, typed):
    response = signed_in.get(f"/campaigns/{CampaignFactory(owner=user).campaign.pk}/map/", {"hex": typed})
    assert response.status_code == 422
    assert "from 0101 to 2418" in response.text


def test_known_places_are_listed_nearest_first(user, signed_in):
    loaded, _, _ = explored(user)
    game = loaded.game
    page = read(signed_in, loaded)
    listed = [int(spot) for spot in re.findall(r'data-place="(\d+)"', page)]
    assert sorted(listed) == sorted(site.hex for site in game.sites if fog.knows(game, site.hex))
    towns = [spot for spot in listed if game.site_at(spot).kind in ("village", "town", "city")]
    assert towns == sorted(towns, key=lambda spot: distance(game.world.home, spot))


def test_every_level_entered_can_be_seen_from_home_with_only_its_known_rooms(user, signed_in):
    loaded, site, plan = explored(user)
    for level in range(1, plan.levels + 1):
        path = f"map/{site.hex}/{level}"
        assert f'{path}/"' in read(signed_in, loaded)
        known = [room for room in plan.rooms[:-4] if room.level == level]
        page = read(signed_in, loaded, f"{path}/")
        assert re.findall(r"<li>([^<]+) <small>", page) == [room.name for room in known]
        assert "You are in" not in page
        assert f"Rooms explored: {len(known)}." in read(signed_in, loaded, f"{path}.svg")
    for room in plan.rooms[-4:]:
        assert room.name not in page or room.name in [each.name for each in known]


def test_levels_and_dungeons_not_entered_are_not_there(user, signed_in):
    loaded, site, _ = explored(user, rooms=slice(1))
    for spot, level in ((site.hex, 2), (site.hex, 0), (loaded.game.world.lairs[0].hex, 1), (10**30, 1)):
        for ending in ("/", ".svg"):
            assert (
                signed_in.get(f"/campaigns/{loaded.campaign.pk}/map/{spot}/{level}{ending}").status_code
                == 404
            )


@pytest.mark.parametrize(
    ("name", "file_name"),
    [
        ('../A "Wold": <b>\r\n', "scrawl-A-Wold-b-map.svg"),
        ("?", "scrawl-map.svg"),
        ("w" * 80, f"scrawl-{'w' * 49}-map.svg"),
    ],
)
def test_a_download_is_well_formed_and_has_a_legal_name(user, signed_in, name, file_name):
    game = CampaignFactory(owner=user).game
    loaded = store.create(user.pk, replace(game, world=replace(game.world, name=name)))
    response = signed_in.get(f"/campaigns/{loaded.campaign.pk}/map.svg")
    assert response["Content-Disposition"] == f'attachment; filename="{file_name}"'
    assert ElementTree.fromstring(response.getvalue()).tag == "{http://www.w3.org/2000/svg}svg"


def test_maps_and_the_sheet_are_their_owners_alone(user, client, other_client):
    loaded, site, _ = explored(user)
    for path in ("sheet/", "map/", "map.svg", "map.txt", f"map/{site.hex}/1/", f"map/{site.hex}/1.svg"):
        url = f"/campaigns/{loaded.campaign.pk}/{path}"
        assert (other_client.get(url).status_code, client.get(url).status_code) == (404, 302)


def test_the_players_names_replace_the_games_on_every_map_and_sheet(user, signed_in):
    loaded, site, _ = explored(user)
    game = loaded.game
    home, town = game.world.home, game.name_of(game.world.home)
    game.campaign.forebears = (Forebear(game.hero_name, "bard", "dead", "", 0, 9, home),)
    keep(loaded)
    new = {town: "Goatham", game.name_of(site.hex): "Long Drop"}
    for old, name in new.items():
        rename(loaded.campaign, ref_of(old), name)
    rename(loaded.campaign, "person/hero-0", "Old Odo")
    rename(loaded.campaign, "person/hero-1", "Red Maud")
    expected = {
        "map/": ["Goatham", "Long Drop"],
        f"map/?hex={home}": ["<h2>Goatham</h2>", "Old Odo fell here"],
        "map.svg": ["Goatham", "Long Drop"],
        "map.txt": ['"Goatham"', '"Long Drop"'],
        f"map/{site.hex}/1/": ["<h1>Long Drop</h1>"],
        f"map/{site.hex}/1.svg": ["Long Drop"],
        "sheet/": ["Red Maud"],
        "journal/print/": ["Old Odo</bdi>, and then of <bdi>Red Maud"],
    }
    for path, names in expected.items():
        page = read(signed_in, loaded, path)
        assert [name for name in names if name not in page] == [], path
        assert [old for old in new if old in page] == [], path
    assert reopen(loaded).game.hero.name == "Maud Ashdown"
