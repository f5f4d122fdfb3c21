from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.campaigns import store
from game.campaigns.store import Stale
from game.play.moves import make_move
from rules import saves
from rules.play import play
from rules.prompts import legal_moves, prompt
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen, whole_game
from tests.game.play.pages import open_page

pytestmark = pytest.mark.django_db
WEIGHTS = {"main": 10, "exit": 3, "offer": 10, "far": 2, "quick": 2}


def stored(loaded):
    loaded = reopen(loaded)
    return saves.save_game(whole_game(loaded)), loaded.campaign.entries.count()


def any_move(game, chance):
    moves = legal_moves(game)
    return chance.choices(moves, [WEIGHTS.get(each.group, 0.2) for each in moves])[0].id


def test_the_page_offers_exactly_the_legal_moves(user, signed_in):
    loaded, chance = CampaignFactory(owner=user, hero__base_vitality=9), Random(1)
    for _ in range(60):
        game = reopen(loaded).game
        street = {each.id for each in prompt(game).street if not each.refusal}
        offered, own = open_page(signed_in, loaded).moves, {each.id for each in legal_moves(game)}
        assert len(offered) == len(set(offered))
        # The picture of the place that is open closes it instead.
        assert own <= set(offered) <= own | street
        assert len(street - set(offered)) <= 1
        move(reopen(loaded), any_move(game, chance))


@pytest.mark.parametrize("seed", range(3))
def test_a_stored_game_equals_one_played_in_memory(user, seed):
    loaded, chance = CampaignFactory(owner=user, hero__base_vitality=3 + 4 * seed, hero__xp=12), Random(seed)
    game = saves.load_game(stored(loaded)[0])
    for _ in range(200):
        key = any_move(game, chance)
        game = play(game, key).game
        move(reopen(loaded), key)
    assert saves.load_game(stored(loaded)[0]) == game
    assert stored(loaded)[0] == saves.save_game(game)


def test_a_move_sent_twice_is_made_once(user, signed_in):
    loaded = CampaignFactory(owner=user)
    market = open_page(signed_in, loaded).play("market")
    assert market.post(move="buy:torch").status_code == 302
    again = market.post(move="buy:torch")
    assert again.status_code == 409
    assert "out of date" in again.content.decode()
    assert reopen(loaded).game.hero.gold == 24


def test_of_two_requests_that_read_the_same_revision_only_one_writes(user):
    loaded = CampaignFactory(owner=user)
    first, second = reopen(loaded), reopen(loaded)
    make_move(first, "0", "inn")
    before = stored(loaded)
    with pytest.raises(Stale):
        make_move(second, "0", "inn")
    assert stored(loaded) == before


@pytest.mark.parametrize(
    "key", ["attack", "", "go:9999", "redo:0:xp", "answer:6", "journey", "rule-fight", "\x00<b>"]
)
def test_an_illegal_move_says_so_and_changes_nothing(user, signed_in, key):
    loaded = CampaignFactory(owner=user)
    before = stored(loaded)
    response = open_page(signed_in, loaded).post(move=key)
    assert response.status_code == 422
    assert 'class="notice error"' in response.content.decode()
    assert stored(loaded) == before


def test_a_move_that_cannot_be_paid_for_names_its_price(user, signed_in):
    market = open_page(signed_in, CampaignFactory(owner=user)).play("market")
    assert "You need 50 gold and have 25." in market.post(move="buy:heavy-armour").content.decode()


def test_reloading_shows_the_same_dice_and_writes_nothing(user, signed_in):
    loaded = CampaignFactory(owner=user)
    page = open_page(signed_in, loaded)
    page = page.play(next(key for key in page.moves if key.startswith("go:")))
    with CaptureQueriesContext(connection) as queries:
        assert open_page(signed_in, loaded).stage == page.stage
    assert 'class="dice"' in page.stage
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_htmx_gets_fragments(user, signed_in):
    loaded = CampaignFactory(owner=user)
    url = loaded.campaign.get_absolute_url()
    opened = signed_in.post(url, {"revision": 0, "move": "market"}, headers={"HX-Request": "true"})
    bought = signed_in.post(url, {"revision": 1, "move": "buy:rope"}, headers={"HX-Request": "true"})
    assert b"<html" not in opened.content
    assert b'id="drawing"' in opened.content
    assert b'id="sheet-gear"' in bought.content
    assert b"You buy a rope for 5 gold." in bought.content


def test_a_loaded_game_is_what_is_stored(user):
    loaded = CampaignFactory(owner=user)
    move(loaded, "market")
    loaded.game.hero.gold = 999
    store.open_campaign(pk=loaded.campaign.pk).game.hero.gold = 999
    assert store.open_campaign(pk=loaded.campaign.pk).game.hero.gold == 25
    loaded.campaign.characters.update(sheet=loaded.character.sheet.replace('"gold":25', '"gold":7'))
    assert store.open_campaign(pk=loaded.campaign.pk).game.hero.gold == 7


def test_another_account_can_neither_see_nor_move_a_hero(user, other_client):
    loaded = CampaignFactory(owner=user)
    url, before = loaded.campaign.get_absolute_url(), stored(loaded)
    assert other_client.get(url).status_code == 404
    assert other_client.post(url, {"revision": 0, "move": "inn"}).status_code == 404
    assert b"Maud" not in other_client.get("/characters/").content
    assert stored(loaded) == before


@pytest.mark.parametrize("seed", range(3))
def test_undo_walks_back_through_twenty_moves_and_no_further(user, signed_in, seed):
    loaded, chance, history = (
        CampaignFactory(owner=user, hero__base_vitality=2 + 2 * seed, hero__xp=12),
        Random(seed),
        [],
    )
    while len(history) < 70 or reopen(loaded).game.rewind:
        game = reopen(loaded).game
        key = any_move(game, chance)
        if not key.startswith(("redo:", "answer:")):
            history.append(stored(loaded))
        move(reopen(loaded), key)
    page = open_page(signed_in, loaded)
    for save, entries in reversed(history[-20:]):
        page = page.undo()
        assert saves.load_game(stored(loaded)[0]) == saves.load_game(save)
        assert saves.save_of(whole_game(reopen(loaded))).places == saves.load(saves.Save, save).places
        assert stored(loaded)[1] == entries
    assert page.post(undo="").status_code == 422


def test_repeating_an_undone_move_repeats_its_dice(user, signed_in):
    page = open_page(signed_in, CampaignFactory(owner=user))
    step = next(key for key in page.moves if key.startswith("go:"))
    first = page.play(step)
    second = first.undo().play(step)
    assert second.revision == "3"
    assert second.stage.replace('value="3"', 'value="1"').replace("odds-3", "odds-1") == first.stage


def test_undo_brings_back_the_dead_and_sends_away_the_successor(user, signed_in):
    loaded = CampaignFactory(owner=user, hero__xp=0, hero__fate=0)
    move(loaded, "rule-fight", foes=["dragon"] * 4)
    page = open_page(signed_in, loaded).play("fight")
    while page.scene == "fight":
        page = page.play("attack")
    assert page.scene == "dead"
    page = page.play("successor:bard")
    assert loaded.campaign.characters.count() == 2
    page.undo().undo()
    assert loaded.campaign.characters.count() == 1
    assert reopen(loaded).game.hero.alive


def test_ironman_has_no_undo_and_no_sheet_edits(user, signed_in):
    loaded = CampaignFactory(owner=user, rules__ironman=True)
    page = open_page(signed_in, loaded).play("inn")
    assert 'name="undo"' not in page.html
    assert "no undo in ironman" in page.post(undo="").content.decode()
    assert b"cannot be edited" in signed_in.get(f"{page.url}edit/").content


def test_the_odds_of_a_fight_come_separately(user, signed_in):
    loaded = CampaignFactory(owner=user)
    move(loaded, "rule-fight", foes=["orc"])
    page = open_page(signed_in, loaded).play("fight")
    odds = signed_in.get(f"{page.url}odds/", headers={"HX-Request": "true"}).content.decode()
    # A Fighter beats an orc 459 times in 512.
    figures = "<strong>90% <i>to win</i></strong> <span>0.9 wounds, 4 rounds</span>"
    assert f'id="odds-{page.revision}-attack" hx-swap-oob="innerHTML">{figures}<' in odds
    assert f'id="odds-{page.revision}-attack"></span>' in page.html


def test_a_name_full_of_markup_stays_text(user, signed_in):
    name = "<i>{{ 7|add:7 }}\"' 🐉 שלום"
    page = open_page(signed_in, CampaignFactory(owner=user, hero__name=name))
    for html in (page.html, signed_in.get("/characters/").content.decode()):
        assert "<i>{{" not in html
        assert "&lt;i&gt;{{ 7|add:7 }}&quot;&#x27; 🐉 שלום" in html
