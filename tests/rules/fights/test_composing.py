"""Specials together, and whose dice are whose."""

from itertools import combinations

import pytest

from rules.combat.specials import Special
from rules.content.ruleset import STANDARD
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.play import play
from tests.rules.fights.test_warnings import monster
from tests.rules.table import Table


def facing(*monsters, **sheet):
    table = Table("bard", "sword", **{"base_vitality": 20, **sheet})
    table.game.push(Meeting(monsters=monsters, terms=Terms("Things")))
    return table.play("fight")


@pytest.mark.parametrize("specials", [("spider-venom", "sting"), ("sting", "spider-venom")])
def test_spider_venom_and_sting_both_land(specials):
    table = facing(monster(specials)).play("attack", 1, 1).play("attack", 1, 6).reload().play("escape", 1)
    # Three hits, the venom once, and two of the three stings.
    assert table.hero.wounds == 3 + 2 + 2


@pytest.mark.parametrize(
    ("specials", "dice", "wounds"),
    [
        (("large-jaws", "large-claws"), (1, 1), 3),
        (("large-jaws", "large-claws"), (1, 6), 2),
        (("heavy-blows", "crushing-blows"), (1,), 4),
    ],
)
def test_blows_add_up(specials, dice, wounds):
    assert facing(monster(specials)).play("attack", 1, *dice).hero.wounds == wounds


@pytest.mark.parametrize(("dice", "left"), [((1, 1), 3), ((6, 1), 3), ((6, 6), 2)])
def test_a_blow_must_get_through_each_resistance(dice, left):
    assert facing(monster(("scales", "stone-body"))).play("attack", 6, *dice).foes == [left]


@pytest.mark.parametrize(("dice", "hurt"), [((2,), False), ((3, 3), False), ((3, 4), True)])
def test_a_spell_must_get_past_each_countermagic(dice, hurt):
    table = facing(monster(("lesser-countermagic", "countermagic")), spells=("bolt",))
    assert (table.play("cast:bolt", *dice).foes != [3]) == hurt


def test_two_ways_of_healing_both_heal():
    table = facing(monster(("priest-spells", "regenerate"), vitality=9))
    assert table.play("attack", 6, 6, 6).play("attack", 6, 1, 1).foes == [9]


def test_no_pair_of_specials_loses_a_behaviour():
    for one, other in combinations(STANDARD[Special].values(), 2):
        assert {*monster((one.id, other.id)).behaviours} == {*one.behaviours, *other.behaviours}


def melee_faces(game):
    events = play(game, "attack").events
    return {e.about[0]: e.roll.faces for e in events if e.code == "fight.melee-roll"}


@pytest.mark.parametrize("dealt", range(6))
def test_switching_target_changes_no_foes_dice(dealt):
    game = Table("fighter", "sword", base_vitality=20).fight("orc", "troll", "bear").game
    game.campaign.dealt = dealt
    faces = melee_faces(game)
    assert len(faces) == 3
    assert melee_faces(play(game, "target:2").game) == faces


def test_renaming_a_monster_changes_no_dice():
    def rolls(name):
        thing = monster(("large-jaws", "regenerate", "bolt")).called(name, proper=False)
        return [event.roll for event in play(facing(thing, thing).game, "fight-on").events if event.roll]

    assert len(rolls("Thing")) > 6
    assert rolls("Thing") == rolls("Horror")
