"""What the stage says has to be true, and enough to act on."""

import pytest

from rules.bots.advice import advise
from rules.combat.aims import Aim
from rules.content.ruleset import STANDARD
from rules.encounters.props import Prop
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.hero import health
from rules.hero.items import Item
from rules.odds import outlook
from rules.prompts import prompt
from rules.text.phrases import Phrasebook, several
from rules.travel.arrival import opening_day
from rules.treasure.finds import Find
from tests.rules.standard import MONSTERS, WANDERING, band, outlaws
from tests.rules.table import Table
from tests.rules.travel.country import Country


def said(t):
    return [event.text for event in t.game.recent if not event.roll]


def advised(t):
    return next(move for move in advise(t.game).moves if move in t.moves)


@pytest.mark.parametrize("travel", ["days", "points", "watches"])
def test_a_spent_hero_with_no_food_is_pointed_at_a_move_that_can_be_made(travel):
    t = Table("bard", rules={"travel": travel}, wounds=2, strain=3).at_dungeon()
    assert advised(t) == "forage"


def test_a_spent_hero_with_food_is_told_to_camp():
    assert advised(Table("bard", "food", wounds=2, strain=3).at_dungeon()) == "camp"


def test_advice_to_raise_vitality_comes_with_its_button():
    assert advised(Table(base_vitality=9, wounds=1, xp=12)) == "raise:vitality"


def test_a_travel_die_says_what_its_face_meant():
    t = Country("days", "")
    t.go(1)
    assert said(t)[0] == "A hard day, with foes in your way."


def test_a_travel_die_that_stops_to_ask_says_so_too():
    t = Country("days", "").play("house-rules", always_ask=True)
    t.hero.fate = 1
    t.go(2)
    assert (t.asking, said(t)) == (True, ["A day that costs 2 Will."])


def test_a_lost_half_xp_is_not_shown_as_a_failure_but_can_be_rerolled():
    t = Table("bard", fate=1).meet("goblin", blocking=True).play("sneak", 6, 3)
    assert (t.rolls[-1].passed, t.hero.xp) == (True, 0)
    assert said(t)[-1].startswith("Too slight a foe")
    assert t.take("fate", 4).hero.xp == 1


def test_identical_foes_are_told_apart():
    t = Table("bard").fight("orc", "goblin", "orc")
    assert [card.name for card in prompt(t.game).foes] == ["First Orc", "Goblin", "Second Orc"]
    assert t.moves["target:2"].label == "Turn on the second orc"
    assert said(t.play("attack", 6, 6, 1)) == [
        "You hit the first orc for 1.",
        "You keep the goblin off.",
        "The second orc hits you: −1 Vitality.",
    ]


def test_names_read_well_inside_a_sentence():
    assert several([MONSTERS["skeleton"].called("The Aunt"), *band(["militia"] * 2)]) == (
        "the Aunt and two militiamen"
    )
    assert Item("shield", "fire-resistance").phrase == "a shield of fire resistance"
    assert Item("scroll-of-bolt").phrase == "a scroll of Bolt"


def test_a_quests_foes_change_only_their_names():
    assert several(outlaws(["peasant", "dog", "goblin"])) == "a poacher, a mad dog and a goblin"
    for outlaw in outlaws(list(WANDERING.wanted)):
        assert outlaw.model_dump(exclude={"name"}) == MONSTERS[outlaw.id].model_dump(exclude={"name"})


def test_a_haul_is_added_up():
    items = (*[Item("potion-of-clarity")] * 3, *[Item("holy-water")] * 2)
    assert Find(None, items=items, coins=900, gems=750).phrases == [
        "1,650 gold (partly in gems)",
        "three potions of clarity",
        "two lots of holy water",
    ]


def test_worlds_begin_in_different_seasons_and_not_on_the_eve_of_a_festival():
    days = {opening_day(STANDARD, str(seed)) for seed in range(200)}
    assert len(days) > 40
    # Mud Monday runs from day 12 to day 15.
    assert days.isdisjoint(range(5, 16))


def test_a_day_that_is_eased_says_what_it_really_cost():
    t = Country("days", "forest", class_="traveller").go(3)
    assert (said(t)[0], t.hero.strain) == (
        "A hard day. Thanks to a Traveller's legs, it costs you nothing.",
        0,
    )


def test_what_turned_a_harm_aside_is_named():
    t = Table("bard", "old-bear")
    health.hurt(
        ref := Referee(Dice(""), phrasebook=STANDARD.one(Phrasebook)),
        t.hero,
        health.Harm("ice", "own-change.harm", 1, energy="cold"),
    )
    assert "Old Bear" in ref.events[-1].text


def test_a_new_hero_at_a_dungeon_is_warned_of_its_master_and_a_strong_one_is_not():
    warned = [bool(advise(Table(base_vitality=v).at_dungeon().game).text) for v in (3, 20)]
    assert warned == [True, False]


@pytest.mark.parametrize(("aim", "outcome"), [(None, "to win"), ("hold", "to win or outlast")])
def test_the_odds_do_not_call_outlasting_a_win(aim, outcome):
    aim = next((each for each in STANDARD[Aim].values() if each.kind == aim), None)
    assert outlook(Table().fight("orc", aim=aim).game).outcome == outcome


def test_a_fight_says_why_the_hero_has_only_fists_and_when_a_prop_can_be_used():
    t = Table("traveller", "bow").fight("orc", surprised=True, prop=STANDARD[Prop]["brazier"])
    facts = dict(prompt(t.game).facts)
    assert ("opening shot" in facts["Fists"], "To hand" in facts, "prop" in t.moves) == (True, False, False)
    assert ("To hand" in dict(prompt(t.lucky("attack").game).facts), "prop" in t.moves) == (True, True)
