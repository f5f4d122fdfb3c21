"""Campaigns frozen in save format 1, which every release must open.

The files never change. What is asserted is either written in them or true whatever the dice and tables say.
"""

import json
from html import unescape
from pathlib import Path
from random import Random

import pytest

from rules.prompts import legal_moves
from tests.game.archive.files import bring_in, export
from tests.game.campaigns import move, reopen
from tests.game.journal.stories import body, url
from tests.game.play.pages import open_page
from tests.rules.archive.situations import any_move

FROZEN = Path(__file__).parents[3] / "fixtures" / "format-1"
NAMES = ["paused-fight", "deep-dungeon", "shop-and-homebrew", "successor"]
PAGES = [
    "",
    "sheet/",
    "map/",
    "map.svg",
    "map.txt",
    "journal/",
    "journal/print/?show=everything",
    "journal.md",
    "notes/",
    "homebrew/",
]
MOVES = 150


def frozen(name):
    return (FROZEN / f"{name}.json").read_bytes()


def read(client, loaded, page):
    response = client.get(url(loaded, page))
    assert response.status_code == 200, page
    return unescape(body(response))


def who(loaded):
    hero = loaded.game.hero
    return hero.name, hero.class_, hero.day, hero.gold


@pytest.mark.parametrize("name", NAMES)
def test_the_journal_comes_in_word_for_word(name, signed_in):
    file = json.loads(frozen(name))
    campaign = bring_in(signed_in, frozen(name)).campaign
    assert (file["version"], campaign.title) == (1, file["title"])
    assert [(each.day, each.text) for each in campaign.entries.all()] == [
        (each["day"], each["text"]) for each in file["entries"]
    ]
    notes = campaign.notes.order_by("pk")
    assert [each.text for each in notes[: len(file["notes"])]] == [each["text"] for each in file["notes"]]
    assert {each.name for each in notes if each.name} == {each["new"] for each in file["renamings"]}


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_plays_on_and_can_be_carried_off_again(name, signed_in):
    loaded, chance = bring_in(signed_in, frozen(name)), Random(name)
    entries = loaded.campaign.entries.count()
    for page in PAGES:
        read(signed_in, loaded, page)
    for _ in range(MOVES):
        move(loaded, any_move(loaded.game, chance))
    assert loaded.campaign.entries.count() > entries
    for page in PAGES:
        read(signed_in, reopen(loaded), page)
    assert who(bring_in(signed_in, export(signed_in, loaded))) == who(loaded)


@pytest.mark.parametrize(("answer", "price"), [("answer:accept", 0), ("answer:xp", 1)])
def test_the_fight_still_waits_on_its_roll(answer, price, signed_in):
    loaded = bring_in(signed_in, frozen("paused-fight"))
    assert who(loaded) == ("Wren Tallow", "fighter", 2, 8)
    assert [each.id for each in legal_moves(loaded.game)] == ["answer:accept", "answer:xp"]
    page = open_page(signed_in, loaded)
    assert page.scene == "fight"
    assert "Hold off the orc" in page.stage
    assert "Aunt Sorrel</a> would have run by now." in page.html
    assert "Lent me the sword." in read(signed_in, loaded, "notes/?name=Aunt+Sorrel")
    page.play(answer)
    before, after = loaded.game.hero, reopen(loaded).game.hero
    assert after.xp == before.xp - price + (after.xp_earned - before.xp_earned)


def test_the_delver_is_two_levels_down_with_the_way_back_remembered(signed_in):
    loaded = bring_in(signed_in, frozen("deep-dungeon"))
    assert who(loaded) == ("Isk Marrowby", "wizard", 6, 172)
    assert loaded.game.delve.known == set(range(12))
    page = open_page(signed_in, loaded)
    assert page.scene == "dungeon"
    assert "Ochre Room" in page.stage
    assert "Ochre Room" in read(signed_in, loaded, "map/1404/2/")
    assert "Ochre Room" not in read(signed_in, loaded, "map/1404/1/")
    assert "Went down into the Long Drop for the first time." in read(signed_in, loaded, "journal/")


def test_the_shop_and_the_homebrew_need_no_workshop(signed_in):
    loaded = bring_in(signed_in, frozen("shop-and-homebrew"))
    game = loaded.game
    shop, (resident,) = game.campaign.shop, game.campaign.residents
    assert who(loaded) == ("Odo Quill", "bard", 9, 766)
    assert (game.world.width, game.world.height, game.place_name) == (8, 6, "Withy Cross")
    assert (shop.keeper.name, shop.partners, len(shop.ledger)) == ("Alaric Whin", ("Perrin Rushlight",), 1)
    assert (resident.monster.name, resident.monster.vitality, resident.monster.morale) == ("Peat Wife", 4, 8)
    assert game.atlas.plan(203).rooms[1].text == "Forty barrels, and one of them is knocking."
    assert "The Eel Cellars" in read(signed_in, loaded, "homebrew/")
    assert "Peat is up a penny" in read(signed_in, loaded, "journal/")
    open_page(signed_in, loaded).play("till")
    assert reopen(loaded).game.hero.gold == 766 + 7


def test_the_successor_has_a_brother_in_the_graveyard(signed_in):
    loaded = bring_in(signed_in, frozen("successor"))
    assert who(loaded) == ("Tilly Oakum", "wizard", 6, 8)
    roster = signed_in.get("/characters/")
    assert [each.hero.name for each in roster.context["past"]] == ["Bram Oakum"]
    assert "Killed by an ogre in the Black Acres" in roster.text
    place = read(signed_in, loaded, "map/?hex=1202")
    assert "Bram Oakum fell here on day 4." in place
    assert loaded.game.atlas.place(1202).heaps
    opening = loaded.campaign.entries.filter(kind="line").first()
    assert opening.text == "Bram left home in his good boots."
    assert opening.earlier[0].startswith("Bram Oakum, a Fighter")
