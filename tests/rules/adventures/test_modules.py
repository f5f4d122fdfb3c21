"""The adventures are modules like any other, with people, threads and clocks that have ids."""

import random

import pytest

from rules.campaign.things import Clock
from rules.content.ruleset import STANDARD, Ruleset
from rules.hero.hero import Hero
from rules.play import new_game, play
from rules.prompts import legal_moves, prompt
from rules.rulesets import checked
from rules.story import clocks
from rules.story.tale.schema import Tale
from rules.upgrade.story import OldStory
from rules.world.generation import generate_world
from tests.rules.adventures.visit import Visit
from tests.rules.table import with_module

CORE, *ADVENTURES = STANDARD.modules
WELL = """
[[overland.sites]]
kind = "landmark"
away = [2, 4]
scene = "well"

[clocks]
water = { title = "The water rises", segments = 2 }

[scenes.well]
where = "story"
person = { name = "Nan the digger", short = ["Nan"] }
title = "A well"
text = "Nan is down it. Nancy is not."

[[scenes.well.choices]]
label = "Wait"
then = { line = "Kept Nan.", tally = { water = 1 }, opens = "Nan's well", goto = ["well-full", "well"] }

[scenes.well-full]
where = "story"
needs = { at_least = { water = 2 } }
title = "Nan floats up"
text = "So that is that."
choices = [{ label = "Dry Nan", then = { finishes = "well", closes = "Nan's well" } }]
"""


@pytest.mark.parametrize("added", [[], *([module] for module in ADVENTURES)])
def test_the_core_plays_alone_or_with_any_one_adventure(added):
    ruleset = checked(Ruleset([CORE, *added]))
    world = generate_world("turnip", ruleset=ruleset)
    # A module brings either a tale, or a site whose first scene has its name.
    tales, sites = list(ruleset[Tale]), [site.scene for site in world.sites if site.scene]
    assert tales + sites == [module.id for module in added]
    hero = Hero("Ada", "fighter", ruleset=ruleset, base_vitality=30)
    game, chance = new_game(hero, world, secret="alone").game, random.Random(1)
    assert bool(game.campaign.plot) == bool(tales)
    for _ in range(150):
        game = play(game, chance.choice(legal_moves(game)).id).game
    assert game.ruleset is ruleset and game.campaign.played


def test_one_file_can_hold_an_adventure_with_a_site_a_clock_a_thread_and_a_person():
    visit = Visit("well", ruleset=with_module(WELL)).explore()
    visit.game.names = {"person/nan-the-digger": "Bess"}
    assert prompt(visit.game).text == "Bess is down it. Nancy is not."
    line = visit.choose("Wait").event("scene.line")
    assert line.text == "Kept Bess."
    assert {"scene/well", "person/nan-the-digger"} <= set(line.about)
    assert visit.event("quest.opened").text == "Bess's well"
    assert prompt(visit.choose("Wait").game).title == "Bess floats up"
    assert visit.choose("Dry Bess").event("quest.closed").values == {"quest": "quest/nans-well"}
    assert visit.finished


def test_the_circus_nights_are_a_clock_that_starts_with_the_case():
    visit = Visit("circus").explore()
    assert clocks.read(visit.game, "circus-nights") is None
    assert clocks.read(visit.choose("A reward").game, "circus-nights").left == 5
    assert clocks.read(visit.choose("Let the mayor").reload().game, "circus-nights").left == 4


def test_osks_thread_follows_his_new_name():
    visit = Visit("circus").begin("escort")
    visit.game.names = {"person/osk-the-cooper": "Barrel"}
    visit.choose("Take his arm")
    assert visit.reported("quest.opened") == ["Barrel's passenger"]
    assert not any("Osk" in text for text in (prompt(visit.game).text, *(e.text for e in visit.turn.events)))


@pytest.mark.parametrize(("nights", "scene"), [(2, "circus-day"), (6, "circus-leaving")])
def test_release_1s_tally_of_nights_becomes_the_clock(nights, scene):
    visit = Visit("circus")
    old = {"campaign": {"tallies": {"circus-begun": 1, "circus-nights": nights}}}
    new = OldStory(visit.game.world, {}, old, {}, [], [], {}).state(old)["campaign"]
    visit.game.campaign.tallies = new["tallies"]
    visit.game.campaign.clocks = tuple(Clock(**clock) for clock in new["clocks"])
    assert (visit.reload().explore().at, visit.count("circus-nights")) == (scene, min(5, nights))
