import re

import pytest
from django.db import connection
from django.template import engines
from django.test.utils import CaptureQueriesContext

from game.journal.names import rename
from game.play.buttons import priced_table
from rules.engine.moves import Move
from rules.engine.stakes import Amounts, Stakes
from rules.text.mentions import ref_of
from tests.factories import CampaignFactory, HeroFactory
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
    assert '<p class="eyebrow">Mud &amp; &lt;b&gt;&nbsp;' in swap(page, "market")


def test_a_move_that_writes_no_line_leaves_the_chronicle_alone(signed_in, loaded):
    page = open_page(signed_in, loaded)
    with CaptureQueriesContext(connection) as queries:
        assert 'id="latest"' not in swap(page, "market")
    assert not [query for query in queries if "journal_entry" in query["sql"]]


def test_a_moves_words_stay_text(loaded):
    hostile = Move(
        "buy:<x>",
        "<b>",
        print,
        "<i>",
        group="table",
        role="buy",
        section='"><u>',
        refusal="<s>",
        stakes=Stakes(Amounts(gold=1)),
    )
    macros = engines["jinja2"].env.get_template("play/buttons.jinja").module
    html = macros.priced_table(priced_table([hostile], loaded.game.hero)) + macros.chips([hostile])
    assert not re.search(r"<[xius]>", html)
    assert all(f"&lt;{tag}&gt;" in html for tag in "bius")


def test_a_row_gives_its_refusal_only_if_the_price_does_not_explain_it():
    moves = [Move("buy", "Rope", print, role="buy", stakes=Stakes(Amounts(gold=price))) for price in (5, 6)]
    (section,) = priced_table(moves, HeroFactory(gold=5))
    assert [row.affordable for row in section.rows] == [True, False]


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


def test_a_move_sends_only_the_parts_that_it_changed(signed_in, loaded):
    page = open_page(signed_in, loaded).play("market")
    headers = {"HX-Request": "true", "X-Shown": " ".join(re.findall(r'data-digest="(\w+)"', page.html))}
    reply = signed_in.post(page.url, {"revision": page.revision, "move": "buy:rope"}, headers=headers)
    assert re.findall(r'id="([\w-]+)" data-digest', reply.content.decode()) == ["sheet-scores", "sheet-gear"]
