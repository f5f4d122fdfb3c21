import pytest

from game.campaigns import store
from game.campaigns.models import Campaign, Character, HexMap
from rules.campaign.house_rules import HouseRules
from rules.world.generation import generate_world
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen
from tests.game.play.pages import Page

pytestmark = pytest.mark.django_db
SIX_SPELLS = ["bolt", "open", "scry", "charm", "speed", "levitate"]


def created(client, **fields):
    response = client.post("/characters/new/", fields)
    assert response.status_code == 302, response.content.decode()
    assert Page(client, response.url).scene == "town"
    return store.open_campaign(pk=Campaign.objects.latest("pk").pk).game


def test_a_name_is_enough_for_a_hero_with_the_books_kit(signed_in):
    game = created(signed_in, name="  Maud   Ashdown ")
    hero = game.hero
    assert (hero.name, hero.class_, hero.vitality, hero.will) == ("Maud Ashdown", "fighter", 3, 3)
    assert (hero.fate, hero.xp, hero.gold, hero.load) == (1, 3, 25, 9)
    assert (game.world.width, game.world.height, game.campaign.rules) == (24, 18, HouseRules())


def test_a_hero_can_be_rolled(signed_in):
    assert created(signed_in, roll="").hero.name


def test_a_rolled_hero_keeps_a_typed_name_and_minds_no_other_field(signed_in):
    assert created(signed_in, roll="", name="Moll", calling="wizard", food=99).hero.name == "Moll"


def test_a_wizard_keeps_the_six_spells_chosen_and_nobody_else_gets_any(signed_in):
    wizard = created(signed_in, name="W", calling="wizard", spells=SIX_SPELLS, weapon="dagger", food=0).hero
    assert list(wizard.spells) == SIX_SPELLS
    assert [item.kind for item in wizard.items] == ["dagger", "torch", "torch", "torch", "flint-and-steel"]
    assert created(signed_in, name="B", calling="bard", spells=SIX_SPELLS).hero.spells == ()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": ""}, "required"),
        ({"name": "W", "calling": "wizard", "spells": ["bolt"]}, "exactly 6"),
        ({"name": "W", "calling": "wizard"}, "exactly 6"),
        ({"name": "W", "width": 81}, "less than or equal to 80"),
        ({"name": "a\x07b"}, "ordinary characters"),
    ],
)
def test_a_bad_form_says_why_and_makes_nothing(signed_in, fields, message):
    assert message in signed_in.post("/characters/new/", fields).content.decode()
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("seed", ["9" * 400, "-1", "the sallow marches", "🐉 \"'/"])
def test_any_seed_survives_the_form_and_the_database(signed_in, seed):
    assert created(signed_in, name="M", seed=seed).world == generate_world(seed)


def test_unticking_a_house_rule_switches_it_off(user, signed_in):
    loaded = CampaignFactory(owner=user)
    fields = {"revision": 0, "switches": "", "travel": "days", "trades": "on", "always_ask": "on"}
    signed_in.post(f"/campaigns/{loaded.campaign.pk}/house-rules/", fields)
    assert reopen(loaded).game.campaign.rules == HouseRules(adventures=False, always_ask=True)


def test_ironman_stays_on(user, signed_in):
    loaded = CampaignFactory(owner=user, rules__ironman=True)
    signed_in.post(f"/campaigns/{loaded.campaign.pk}/house-rules/", {"revision": 0, "switches": ""})
    assert reopen(loaded).game.campaign.rules.ironman


def sheet_form(client, loaded, **changes):
    url = f"/campaigns/{loaded.campaign.pk}/edit/"
    form = client.get(url).context["form"]
    fields = {field.name: field.value() for field in form if field.value() is not None}
    return url, fields | {"revision": loaded.campaign.revision} | changes


def test_a_sheet_edit_is_noted_as_a_ruling(user, signed_in):
    loaded = CampaignFactory(owner=user)
    signed_in.post(*sheet_form(signed_in, loaded, gold=40, item="ring", make="luck", titles="the Bold\r\n"))
    hero = reopen(loaded).game.hero
    assert (hero.gold, hero.titles, hero.items[-1].name) == (40, ("the Bold",), "Ring of Luck")
    assert "ruling, changed gold from 25 to 40" in loaded.campaign.entries.latest("pk").text


def test_untouched_ticks_are_not_noted_as_a_change(user, signed_in):
    loaded = CampaignFactory(owner=user, hero__trained=("tracking", "hiding"))
    signed_in.post(*sheet_form(signed_in, loaded, gold=40, trained=["hiding", "tracking"]))
    assert loaded.campaign.entries.latest("pk").text.endswith("ruling, changed gold from 25 to 40.")


def test_a_stale_sheet_edit_keeps_what_was_typed(user, signed_in):
    loaded = CampaignFactory(owner=user)
    url, fields = sheet_form(signed_in, loaded, gold=777)
    move(loaded, "inn")
    html = signed_in.post(url, fields).content.decode()
    assert "moved on" in html
    assert 'value="777"' in html
    assert reopen(loaded).game.hero.gold == 24


def test_a_ruled_fight_has_the_foes_chosen(user, signed_in):
    loaded = CampaignFactory(owner=user)
    fields = {"revision": 0, "ruling": "rule-fight", "foe": "goblin", "number": 2, "leader": "orc"}
    signed_in.post(f"/campaigns/{loaded.campaign.pk}/rulings/", fields)
    assert [monster.id for monster in reopen(loaded).game.stack[-1].monsters] == ["orc", "goblin", "goblin"]


def test_a_successor_can_be_built_and_the_last_hero_deleted(user, signed_in):
    loaded = CampaignFactory(owner=user, hero__xp_earned=3)
    first = loaded.character.pk
    move(loaded, "retire")
    fields = {"revision": 1, "name": "Osric", "calling": "priest"}
    signed_in.post(f"/campaigns/{loaded.campaign.pk}/successor/", fields)
    roster = signed_in.get("/characters/").content.decode()
    assert "Osric" in roster
    assert "Hung up the boots" in roster
    assert "Delete Maud Ashdown?" in signed_in.get(f"/characters/{first}/delete/").content.decode()
    signed_in.post(f"/characters/{first}/delete/")
    assert Character.objects.count() == 1
    assert reopen(loaded).game.hero.spells == ("bless", "cure", "holy-light")


def test_deleting_the_present_hero_asks_about_the_whole_campaign(user, signed_in):
    loaded = CampaignFactory(owner=user)
    response = signed_in.post(f"/characters/{loaded.character.pk}/delete/")
    assert Campaign.objects.exists()
    signed_in.post(response.url)
    assert not Campaign.objects.exists()
    assert not HexMap.objects.exists()
