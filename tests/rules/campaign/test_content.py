"""Everything in the book has a place in the world."""

from collections import Counter

from rules.content.ruleset import STANDARD
from rules.engine.words import slug
from rules.story.scenes.effects.encounters import MeetTrap, StartFight
from rules.story.scenes.effects.hero import Afflict
from rules.story.scenes.needs import pool
from rules.story.scenes.schema import Scene
from rules.world.themes import Decor
from tests.rules.book.test_numbers import BLOCKS, EQUIPMENT
from tests.rules.standard import ABILITIES, CONDITIONS, ITEMS, SPECIALS, SPELLS, TRAPS, WANDERING


def choices():
    return [(scene.id, choice) for scene in STANDARD[Scene].values() for choice in scene.choices]


def effects(kind):
    return [each for scene in STANDARD[Scene].values() for each in scene.all_effects() if type(each) is kind]


def test_there_are_enough_scenes_each_with_a_real_choice_and_its_own_words():
    assert len(pool(STANDARD, "wilds")) >= 70
    assert len(pool(STANDARD, "dungeon")) >= 45
    assert len(pool(STANDARD, "town")) + len(pool(STANDARD, "city")) >= 25
    drawn = [scene for where in ("wilds", "dungeon", "town", "city") for scene in pool(STANDARD, where)]
    assert [scene.id for scene in drawn if len(scene.choices) < 2] == []
    assert len({scene.text for scene in drawn}) == len(drawn)


def test_every_ability_decides_something_in_three_scenes():
    places = {
        (scene, ability)
        for scene, choice in choices()
        for ability in (*choice.needs.abilities, choice.test and choice.test.ability)
    }
    uses = Counter(ability for _, ability in places)
    assert {ability: uses[ability] for ability in ABILITIES if uses[ability] < 3} == {}


def test_every_spell_is_cast_in_a_scene_answers_one_of_their_tests_or_is_for_fights():
    tests = [choice.test for _, choice in choices() if choice.test]
    paid = {choice.pay.spell for _, choice in choices()}
    useful = paid | {spell.id for spell in SPELLS.values() for test in tests if test.ability in spell.passes}
    useful |= {"illusion" for test in tests if test.humanoid} | {"bless" for _, c in choices() if c.luck}
    assert set(SPELLS) - useful <= {"bolt", "shield", "prowess", "holy-light", "cure"}


def test_every_piece_of_equipment_helps_in_some_scene():
    helpful = set()
    for _, choice in choices():
        helpful |= {*choice.needs.items, choice.pay.item}
        if test := choice.test:
            helpful |= {*test.items, *test.starred, *test.automatic}
    gear = {kind for kind in EQUIPMENT if ITEMS[kind].shelf in ("provisions", "tools", "animals")}
    assert len(gear) == 20
    assert gear - helpful == set()


def test_every_monster_can_be_met():
    groups = [each.fight.foes for each in effects(StartFight)]
    groups += [group for tiers in WANDERING.wilds.values() for tier in tiers for group in tier]
    for theme in STANDARD[Decor].values():
        groups += [*(group for lair in theme.lair_masters for group in lair), *theme.terrors]
        groups += [group for tier in theme.tiers for group in (*tier.foes, *tier.masters)]
    met = {monster for group in groups for monster in group}
    assert {slug(name) for block in BLOCKS for name in block[0]} - met == set()


def test_every_trap_can_be_met():
    laid = {trap for theme in STANDARD[Decor].values() for tier in theme.tiers for trap in tier.traps}
    assert set(TRAPS) - laid - {each.trap for each in effects(MeetTrap)} == set()


def test_every_disease_can_be_caught():
    contagions = [
        each for special in SPECIALS.values() for each in (special.infection, special.fusion) if each
    ]
    caught = {each.condition for each in effects(Afflict)} | {each.disease for each in contagions}
    assert {kind.id for kind in CONDITIONS.values() if kind.sort == "disease"} - caught == set()
