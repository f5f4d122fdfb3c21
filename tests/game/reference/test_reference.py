import re
from typing import get_args

import pytest

from game.reference.chapters import rulings
from game.reference.markup import to_html
from game.reference.shelves import SHELVES, search
from rules.content.modules import DATA
from rules.engine.moves import SceneKind
from rules.hero.items import Item
from tests.factories import CampaignFactory
from tests.rules.standard import (
    ABILITIES,
    CLASSES,
    CONDITIONS,
    ITEMS,
    MAKES,
    MONSTERS,
    SPECIALS,
    SPELLS,
    TABLES,
    TRAPS,
)

HTMX = {"HX-Request": "true"}
CATALOGUES = {
    "monster": MONSTERS,
    "special": SPECIALS,
    "item": ITEMS,
    "make": MAKES,
    "spell": SPELLS,
    "ability": ABILITIES,
    "trap": TRAPS,
    "class": CLASSES,
    "condition": CONDITIONS,
    "table": TABLES,
    "topic": [*get_args(SceneKind), *(path.stem for path in (DATA / "reference").glob("*.md"))],
}


def words(response):
    assert response.status_code == 200
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


@pytest.mark.parametrize("kind", CATALOGUES)
def test_everything_in_the_game_has_an_entry_whose_links_all_lead_somewhere(client, kind):
    pages = {f"/reference/{shelf}/" for shelf in SHELVES}
    pages |= {entry.url for shelf in SHELVES.values() for entry in shelf.entries.values()}
    listing = client.get(f"/reference/{kind}/").text
    for key in CATALOGUES[kind]:
        url = f"/reference/{kind}/{key}/"
        assert url in listing
        fragment = client.get(url, headers=HTMX).text
        assert fragment.strip().startswith("<article")
        assert set(re.findall(r'<a [^>]*href="([^"#]+)', fragment)) <= pages, url
        assert not re.search(r"\$[a-z]|[{}]|\]\(|\*\*|style=", fragment), url


def test_an_entry_is_a_whole_page_unless_htmx_asks(client):
    response = client.get("/reference/item/sword/")
    assert "<html" in response.text
    assert "HX-Request" in response["Vary"]
    assert "Price 15 gold Sells for 7 gold Weight 2" in words(response)


@pytest.mark.parametrize("path", ["beast/", "beast/orc/", "monster/jabberwock/"])
def test_what_the_game_does_not_have_is_not_found(client, path):
    assert client.get(f"/reference/{path}").status_code == 404


def test_a_ruling_is_marked_and_follows_its_subject(client):
    for path in ("topic/fight", "topic/rulings", "monster/hydra"):
        marked = re.findall(
            r'<blockquote class="ruling">(.*?)</blockquote>', client.get(f"/reference/{path}/").text, re.S
        )
        assert any("regrows only" in ruling and ">Ruling</b>" in ruling for ruling in marked)
    assert "regrows" not in client.get("/reference/monster/orc/").text


def test_every_ruling_in_every_file_is_collected():
    written = sum(path.read_text("utf-8").count("> Ruling:") for path in (DATA / "reference").glob("*.md"))
    assert len(rulings()) == written


def test_an_aligned_column_needs_no_inline_style():
    assert '<td class="number">1</td>' in to_html("| A |\n|--:|\n| 1 |")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("TROLL", "monster/troll"),
        ("alchemists fire", "item/alchemists-fire"),
        ("lock pick", "ability/lock-picking"),
        ("storehouse chores", "topic/town"),
        ("crushing blows", "special/crushing-blows"),
        ("crushed blow", "special/crushing-blows"),
        ("oracle", "topic/oracle"),
        ("wolves", "monster/wolf"),
        ("harpies", "monster/harpy"),
        ("torches", "item/torch"),
        ("dodge", "ability/dodging"),
        ("run", "ability/running"),
    ],
)
def test_search_puts_the_obvious_entry_first(query, first):
    assert search(query)[0].entry.about == first


@pytest.mark.parametrize(
    ("query", "found"),
    [("goblins", "monster/goblin"), ("poisoned", "monster/poisonous-snake"), ("morale", "topic/fight")],
)
def test_search_finds_other_forms_of_a_word(query, found):
    assert found in [hit.entry.about for hit in search(query)[:8]]


def test_a_misspelling_gets_a_suggestion_and_markup_stays_text(client):
    assert "Did you mean Basilisk" in words(client.get("/reference/", {"q": "basilsk"}))
    assert "<i>(" not in client.get("/reference/", {"q": "<i>(" * 2000}).text


def test_a_stranger_sees_the_odds_for_a_new_hero_of_each_class(client):
    page = words(client.get("/reference/monster/orc/"))
    # 459/512 for the Fighter; 1/2 for the Bard, or 2133/3125 on the defensive.
    assert "A new Fighter 90%" in page
    assert "A new Bard 50% 68%" in page
    assert "Orc 1 XP · win 50%" in words(client.get("/reference/monster/?odds=bard"))


def test_a_player_sees_the_hero_asked_for_or_else_the_latest(user, signed_in):
    first, _ = (
        CampaignFactory(owner=user, hero__name="Ada"),
        CampaignFactory(owner=user, hero__name="<i>Bo</i>", hero__class_="bard"),
    )
    assert "&lt;i&gt;Bo&lt;/i&gt; 50% 68%" in words(signed_in.get("/reference/monster/orc/"))
    asked = {"campaign": first.campaign.pk}
    assert "Ada 90%" in words(signed_in.get("/reference/monster/orc/", asked))
    assert "Orc 1 XP · win 90%" in words(signed_in.get("/reference/monster/", {**asked, "odds": "hero"}))


def test_the_odds_count_wounds(user, signed_in):
    CampaignFactory(owner=user, hero__name="Bo", hero__class_="bard", hero__wounds=2)
    # Three hits running, at even odds.
    assert re.search("Bo 1[23]%", words(signed_in.get("/reference/monster/orc/")))


def test_nobody_sees_another_players_hero(user, client, other_client):
    campaign = CampaignFactory(owner=user, hero__name="Ada").campaign.pk
    for reader in (client, other_client):
        for asked in (campaign, "x", "9" * 40):
            page = words(reader.get("/reference/monster/orc/", {"campaign": asked}))
            assert "Ada" not in page
            assert "A new Fighter" in page


def test_treasure_pages_give_exact_chances(client):
    page = words(client.get("/reference/table/treasure/"))
    assert "Coins 1/3 (33.3%) 1/3 (33.3%)" in page
    assert "Potions 5/54 (9.26%) 1/18 (5.56%)" in page
    assert "Wands Never 1/162 (0.617%)" in page
    assert "Ankh 1/8748" in words(client.get("/reference/table/artifact/"))


def test_the_sheet_stacks_like_items_and_keeps_names_as_text(user, signed_in):
    loaded = CampaignFactory(
        owner=user,
        hero__name="<i>Maud</i>",
        hero__wounds=1,
        hero__items=(Item("torch"),) * 3,
        hero__trained=("lore",),
    )
    page = words(signed_in.get(f"/campaigns/{loaded.campaign.pk}/sheet/"))
    for expected in ("&lt;i&gt;Maud", "Vitality 2 of 3", "Torch × 3", "Load 4 of 12", "Lore trained"):
        assert expected in page
