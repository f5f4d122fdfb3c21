"""Magic items that are not spells, and what the hero can wear, hold and carry."""

import pytest

from rules.engine.moves import IllegalMove
from rules.hero.creation import create_hero
from rules.hero.traits import Condition
from tests.rules.table import Table, plan


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("healing-salve", (2, 1)),
        ("potion-of-clarity", (1, 2)),
        ("potion-of-healing", (3, 1)),
        ("potion-of-will", (1, 3)),
    ],
)
def test_a_remedy_restores_what_it_says_in_a_fight_or_out(name, scores):
    for t in (Table("bard", name, wounds=2, strain=2), Table("bard", name, wounds=2, strain=2).fight("orc")):
        assert (t.play(f"use:{name}").scores, t.kit) == (scores, [])


@pytest.mark.parametrize(
    ("worn", "scores"),
    [
        ("light-armour", (4, 3)),
        ("heavy-armour", (5, 3)),
        ("shield", (4, 3)),
        ("protection light-armour", (5, 3)),
        ("protection heavy-armour", (6, 3)),
        ("protection shield", (5, 3)),
        ("divine-robes", (4, 3)),
        ("defender sword", (6, 3)),
        ("sword, defender axe", (3, 3)),
        ("light-armour, heavy-armour, shield, shield", (5, 3)),
        ("protection ring, protection ring, protection ring, protection amulet", (6, 3)),
        ("mind-shielding ring, mind-shielding amulet", (3, 5)),
        ("ankh, protection amulet", (3, 3)),
        ("morningstar, shield", (3, 3)),
    ],
)
def test_what_is_worn_adds_up_within_its_slots(worn, scores):
    assert Table("bard", *worn.split(", ")).scores == scores


def test_taking_up_a_two_handed_weapon_puts_the_shield_away():
    assert Table("bard", "shield", "staff").handle("worn", "staff").scores == (3, 3)


@pytest.mark.parametrize(
    ("name", "ability"),
    [("boots-of-speed", "running"), ("rope-of-climbing", "climbing"), ("belt-of-giant-strength", "strength"),
     ("gloves-of-swimming", "swimming"), ("crown-of-lordly-might", "persuasion")],
)  # fmt: skip
def test_a_wondrous_item_passes_its_test_with_no_roll(name, ability):
    t = Table("priest", name).play("free-test", ability=ability, difficulty=6)
    assert t.game.recent[-1].text == "Success."
    assert not t.play("free-test", 1, ability="jumping").rolls[0].passed


def test_the_cloak_of_sustenance_makes_camp_without_food():
    assert "camp" not in Table(strain=1).at_dungeon().moves
    assert Table("fighter", "cloak-of-sustenance", strain=1).at_dungeon().play("camp").hero.will == 3


def test_luck_gives_one_die_to_fate_rolls_only_and_does_not_stack():
    t = Table("priest", "luck ring", "luck amulet")
    assert t.play("free-test", 1, 4).rolls[0].passed
    assert not t.play("free-test", 1, ability="lore").rolls[0].passed


@pytest.mark.parametrize(
    ("weapon", "foe", "dice", "damage"),
    [
        ("skill sword", "orc", 2, 1),
        ("sharp sword", "orc", 1, 2),
        ("sharp mace", "orc", 1, 2),
        ("holy-avenger sword", "zombie", 2, 2),
        ("holy-avenger sword", "demon-servant", 2, 2),
        ("holy-avenger sword", "harpy", 1, 1),
        ("slayer sword", "harpy", 2, 2),
        ("slayer sword", "orc", 1, 1),
        ("intelligent sword", "orc", 2, 1),
        ("hunting bow", "wolf", 2, 2),
        ("hunting bow", "orc", 1, 1),
        ("skill sling", "orc", 2, 1),
    ],
)
def test_an_enchanted_weapon_gives_its_dice_and_damage(weapon, foe, dice, damage):
    t = Table("bard", weapon).fight(foe)
    move = "shoot:0" if "shoot:0" in t.moves else "attack"
    assert t.foes[0] - t.play(move, *[6] * dice).foes[0] == damage


def test_a_bows_enchantment_does_nothing_in_melee():
    assert Table("bard", "hunting bow").fight("wolf").play("attack", 6).foes == [2]


def test_a_skill_weapon_helps_a_dodge():
    assert Table("bard", "skill sword").fight("chimera").play("attack", 1, 6, 1, 6).hero.wounds == 0


@pytest.mark.parametrize("weapons", [("sword", "skill bow"), ("skill sword", "skill bow", "skill sling")])
def test_a_skill_bow_gives_one_more_die_on_every_test_in_a_fight(weapons):
    t = Table("bard", *weapons)
    assert len(t.play("free-test", 4, ability="dodging").rolls[0].faces) == 1
    t.fight("chimera").play("shoot:1", 1, 1).play("attack", 1, 6, 1, 6)
    assert ([len(roll.faces) for roll in t.rolls], t.hero.wounds) == ([2, 2], 0)


def test_a_skill_bow_is_no_help_while_a_hand_holds_the_light():
    t = Table("fighter", "sword", "skill bow", "torch").delve({}).fight("orc")
    assert t.play("attack", 1, 1).hero.wounds == 1


def test_a_vampire_weapon_heals_one_a_hit_up_to_the_maximum():
    t = Table("bard", "vampire sword", wounds=1).fight("knight")
    assert [t.play("attack", 5).hero.vitality for _ in range(2)] == [3, 3]


def test_an_intelligent_weapon_pays_one_more_experience_an_encounter():
    assert Table("bard", "intelligent sword").fight("orc", "orc").finish_fight().hero.xp == 3
    t = Table("bard", "intelligent sword").meet("orc", "orc", implacable=True).play("sneak", 6)
    assert t.finish_fight().hero.xp == 3


def test_an_enchantment_adds_to_what_an_item_already_does():
    t = Table("bard", "sharp staff-of-war").fight("orc").use("cast:prowess")
    assert t.play("attack", 1, 4).foes == [1]


def test_a_new_hero_is_as_the_book_has_it():
    hero = create_hero("Ada", "Fighter", "Sword")
    assert (hero.vitality, hero.will, hero.fate, hero.xp, hero.gold, hero.day, hero.load) == (
        3,
        3,
        1,
        3,
        25,
        0,
        9,
    )
    assert [item.kind for item in hero.items] == ["sword", *["food"] * 3, *["torch"] * 3, "flint-and-steel"]
    assert create_hero("Ada", "priest").spells == ("bless", "cure", "holy-light")
    assert (len(create_hero("Ada", "wizard").spells), create_hero("Ada", "bard").spells) == (6, ())


@pytest.mark.parametrize("spells", ["bolt", "bolt dispel open illusion levitate cure", "bolt " * 6])
def test_a_wizard_chooses_six_different_wizard_spells(spells):
    with pytest.raises(IllegalMove, match="exactly 6"):
        create_hero("Ada", "wizard", spells=spells.split())


@pytest.mark.parametrize(
    ("gold", "gems", "load"), [(0, 0, 0), (50, 0, 1), (51, 0, 2), (0, 500, 1), (0, 501, 2), (1, 1, 2)]
)
def test_coins_and_gems_round_up_separately(gold, gems, load):
    assert Table(gold=gold, gems=gems).hero.load == load


def test_an_overloaded_hero_must_drop_something_and_it_stays_there():
    t = Table("bard", *["rope"] * 12).at_dungeon(plan({}))
    assert not any(move.startswith(("go:", "enter", "journey")) for move in t.moves)
    t.handle("drop", "rope").play("enter").play("leave")
    assert t.play("take:0").hero.load == 13


@pytest.mark.parametrize(("animal", "carries"), [("mule", 12), ("horse", 6)])
def test_an_animal_carries_its_load_and_only_one_can_be_owned(animal, carries):
    t = Table("bard", animal, *["rope"] * (11 + carries), gold=0).play("edit-sheet", gold=100).play("market")
    assert [item.place for item in t.hero.items].count(animal) == carries - 1
    assert t.handle(animal, "rope").hero.load == 13
    assert not any(move.startswith((f"{animal}:", f"buy:{animal}")) for move in t.moves)


def test_an_animals_load_waits_outside_a_dungeon():
    t = Table("bard", "mule", "healing-salve", wounds=1).handle("mule", "healing-salve").delve({})
    assert "use:healing-salve" not in t.moves
    assert "use:healing-salve" in t.play("leave").moves


@pytest.mark.parametrize(
    ("class_", "items", "left"),
    [
        ("fighter", "torch torch", "torch"),
        ("fighter", "lantern oil", "lantern"),
        ("fighter", "goggles-of-seeing", None),
        ("wizard", "torch", None),
        ("priest", "", None),
        ("bard", "", None),
    ],
)
def test_a_visit_burns_one_torch_or_oil_and_takes_a_hand_unless_the_hero_has_other_light(class_, items, left):
    t = Table(class_, "shield", *items.split()).delve({})
    assert (t.kit[1:], t.hero.vitality) == (([left], 3) if left else (items.split(), 4))
    assert t.play("leave").hero.vitality == 4


@pytest.mark.parametrize("items", [(), ("lantern",), ("oil",)])
def test_there_is_no_going_in_without_light(items):
    with pytest.raises(IllegalMove, match="You need a torch"):
        Table("fighter", *items).delve({})


def test_a_torch_rules_out_a_bow_and_a_two_handed_weapon_but_not_a_sling():
    t = Table("fighter", "morningstar", "bow", "sling", "torch").delve({}).fight("knight")
    assert [move for move in t.moves if move.startswith("shoot")] == ["shoot:2"]
    assert t.play("attack", 5, 5).foes == [6]


def test_goggles_put_on_underground_free_the_hand_and_cannot_then_come_off():
    t = Table("fighter", "shield", "torch").delve({}).play("edit-sheet", item="goggles-of-seeing")
    assert t.hero.vitality == 4
    with pytest.raises(IllegalMove, match="to see by"):
        t.handle("drop", "goggles-of-seeing")


def test_a_removal_that_would_kill_is_refused():
    t = Table("fighter", "shield", "staff", "torch", wounds=3).at_dungeon()
    for verb, name in (("pack", "shield"), ("drop", "shield"), ("worn", "staff")):
        with pytest.raises(IllegalMove, match="would kill you"):
            t.handle(verb, name)
    assert "enter" not in t.moves
    assert "throw:0" not in Table("bard", "defender axe", wounds=3).fight("orc").moves


def test_a_ring_of_health_holds_off_a_disease_caught_before_it_was_put_on():
    t = Table("bard", "health ring", conditions=(Condition("goblin-within"), Condition("cursed")))
    assert t.play("free-test", 5, ability="climbing", difficulty=4).rolls[0].needed == 5
    t.handle("pack", "health ring")
    assert t.play("free-test", 5, ability="climbing", difficulty=4).rolls[0].needed == 6
