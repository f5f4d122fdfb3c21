import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.journal.names import rename
from rules.text.mentions import ref_of
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen
from tests.game.play.pages import open_page


def swap(page, key):
    """A move as htmx makes it, with the stage's hidden fields."""
    fields = dict(re.findall(r'<input type="hidden" name="(\w+)"(?: value="(\w*)")?', page.stage))
    return page.client.post(page.url, fields | {"move": key}, headers={"HX-Request": "true"}).content.decode()


@pytest.fixture
def loaded(user, monkeypatch):
    monkeypatch.setattr("rules.play.token_hex", lambda size: "screen")
    return CampaignFactory(owner=user, hero__base_vitality=40)


def test_new_names_replace_the_old_all_over_the_page_and_stay_text(signed_in, loaded):
    game = loaded.game
    old = [game.place_name, game.name_of(game.world.lairs[0].hex)]
    rename(loaded.campaign, ref_of(old[0]), "Mud & <b>")
    rename(loaded.campaign, ref_of(old[1]), "Dread Hole")
    page = open_page(signed_in, loaded)
    assert '<h1 tabindex="-1">Mud &amp; &lt;b&gt;</h1>' in page.stage
    assert "To Dread Hole" in page.stage
    assert "Dread Hole" in page.sheet
    assert "Mud &amp; &lt;b&gt;" in re.search(r'<section id="map".*?</section>', page.html, re.DOTALL)[0]
    assert not [name for name in old if name.lower() in page.html.lower()]
    assert '<p class="eyebrow">Mud &amp; &lt;b&gt; ' in swap(page, "market")


def test_a_move_does_not_look_for_names_again(signed_in, loaded):
    page = open_page(signed_in, loaded)
    with CaptureQueriesContext(connection) as queries:
        assert "The market" in swap(page, "market")
    assert not [query for query in queries if "journal_" in query["sql"]]


def test_fight_on_keeps_every_rounds_dice_even_after_a_reload(signed_in, loaded):
    move(loaded, "rule-fight", foes=["orc"])
    move(loaded, "fight")
    swapped = swap(open_page(signed_in, loaded), "fight-on")
    for html in (swapped, open_page(signed_in, reopen(loaded)).stage):
        fold = re.search(r'<details class="earlier">.*?</details>', html, re.DOTALL)[0]
        rounds = int(re.search(r"You fight (\d+) round", fold)[1])
        assert fold.count("Attack the orc") == rounds
        assert re.findall(r"Round (\d+)\.", html) == [str(n) for n in range(1, rounds + 2)]
        # An orc takes three hits, and the last is still on the stage.
        assert fold.count("You hit the orc for 1.") == 2
