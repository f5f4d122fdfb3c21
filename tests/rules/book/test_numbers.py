"""The data against numbers typed from the rulebook."""

import pytest

from rules.engine.words import slug
from rules.town import prices
from tests.rules.standard import ABILITIES, CLASSES, ITEMS, MONSTERS, SPELLS, TRAPS
from tests.rules.table import Table, item

# Names, type, difficulty, Vitality, experience.
BESTIARY = """
Goblin/Kobold/Peasant, humanoid 3 2 .5; Orc/Bandit/Militia/Lizard Man, humanoid 4 3 1; Warrior, humanoid 5 4 2
Gorgon, humanoid 4 3 2; Apprentice wizard, humanoid 3 3 1; Wizard, humanoid 4 3 2; Priest, humanoid 4 3 2
Knight, humanoid 5 7 4; Champion, humanoid 6 6 4; Troll/Ogre/Giant/Cyclops, humanoid 4 6 4
Pixie/Sprite, humanoid 5 2 1; Centaur, humanoid/animal 5 4 2; Wolf/Dog/Boar/Eagle/Horse, animal 4 3 1
Warhorse, animal 5 3 2; Poisonous Snake, animal 4 1 1; Flock of bats/Giant rat, animal 3 2 .5
Bear/Lion/Tiger/Velociraptor, animal 5 5 4; Giant Beetle, animal 4 5 2; Crocodile, animal 4 4 2
Giant Spider, animal 4 3 1; Giant Lizard, animal 4 4 2; Triceratops, animal 5 6 5
Tyrannosaurus Rex, animal 6 7 7; Pterodactyl, animal 4 4 1; Treefolk, plant 4 5 2; Zombie, undead 3 5 1
Skeleton, undead 4 3 1; Wraith, undead 4 4 2; Vampire, undead 5 5 4; Banshee, undead 6 4 3
Mummy, undead 5 4 2; Demon Servant, demon 4 3 1; Lesser Demon, demon 5 4 2; Medium Demon, demon 5 5 4
Greater Demon, demon 6 6 15; Harpy, monster 4 3 1; Gargoyle, monster 4 4 3; Basilisk, monster 4 4 4
Stone Golem, monster 4 6 4; Manticore, monster 6 6 6; Hydra, monster 5 6 7; Chimera, monster 6 5 8
Fire elemental, monster 5 5 4; Earth elemental, monster 5 7 6; Air elemental, monster 5 5 4
Water elemental, monster 6 6 4; Dragon, monster 6 9 24
"""
PLAIN = """goblin orc warrior knight champion wolf warhorse flock-of-bats giant-beetle pterodactyl treefolk
zombie demon-servant harpy water-elemental"""
PRINTED_CLASS = {"animal": "traveller", "plant": "traveller", "undead": "priest", "demon": "priest"}

GOOD_AT = {
    "fighter": "melee-combat ranged-combat strength climbing jumping swimming riding dodging running tactics",
    "trickster": """ranged-combat lock-picking sleight-of-hand sneaking hiding dodging perception disarming
        climbing jumping running disguise trading""",
    "wizard": "minor-magic wizard-magic resist-magic magical-script artifice lore languages",
    "priest": "minor-magic divine-magic religion inspiration",
    "traveller": """ranged-combat strength climbing jumping swimming riding running survival pathfinding
        tracking sailing""",
    "bard": """persuasion minor-magic resist-magic magical-script artifice lore performing languages
        inspiration religion trading sleight-of-hand""",
}

# Price, encumbrance and, for a weapon, its damage type.
WARES = """
dagger 1 1 piercing; staff 0 2 bludgeoning; club 0 2 bludgeoning; sling 2 1 bludgeoning; spear 2 2 piercing
axe 3 2 slashing; sword 15 2 slashing; mace 15 2 bludgeoning; warhammer 15 2 bludgeoning; bow 15 2 piercing
two-handed-sword 30 3 slashing; two-handed-axe 30 3 slashing; morningstar 30 3 bludgeoning
crossbow 50 2 piercing; light-armour 15 2; heavy-armour 50 3; shield 15 2; food 1 1; torch 1 1; oil 1 1
lantern 5 1; shovel 2 1; furs 3 1; desert-clothes 3 1; pick 5 1; mirror 10 1; waterskin 1 1; rope 5 1
grapple 10 1; iron-spikes 3 1; mallet 2 1; flint-and-steel 1 0; paper 2 0; chalk 1 0; charcoal 1 0
mule 25 0; horse 75 0; healing-salve 25 1; potion-of-clarity 5 1; acid 25 1; holy-water 25 1
alchemists-fire 25 1; smoke-bomb 10 1
"""


def entries(text):
    return [entry for line in text.strip().splitlines() for entry in line.split("; ")]


BLOCKS = [(names.split("/"), *stats.split()) for names, stats in (e.split(", ") for e in entries(BESTIARY))]
EQUIPMENT = [entry.split()[0] for entry in entries(WARES)]


def test_the_book_has_47_stat_blocks_64_names_17_traps_34_abilities_and_15_spells():
    names = {slug(name) for block in BLOCKS for name in block[0]}
    assert (len(BLOCKS), len(names & set(MONSTERS))) == (47, 64)
    assert (len(TRAPS), len(SPELLS)) == (17, 15)
    assert set(ABILITIES) == set(" ".join(GOOD_AT.values()).split())
    assert len(ABILITIES) == 34


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block[0][0])
def test_a_stat_block_is_as_printed(block):
    names, types, *numbers = block
    types = tuple(types.split("/"))
    classes = {"fighter", *(PRINTED_CLASS[kind] for kind in types if kind in PRINTED_CLASS)}
    if "wizard" in names[0].lower():
        classes.add("wizard")
    for monster in (MONSTERS[slug(name)] for name in names):
        assert monster.types == types
        assert [monster.difficulty, monster.vitality, monster.experience] == list(map(float, numbers))
        assert set(monster.rerolled_by) == classes
        assert bool(monster.specials) == (slug(names[0]) not in PLAIN.split())


@pytest.mark.parametrize("class_", GOOD_AT)
def test_a_class_rolls_two_dice_for_what_it_is_good_at_and_one_for_the_rest(class_):
    assert set(CLASSES[class_].abilities) == set(GOOD_AT[class_].split())
    t = Table(class_, "torch").delve({})
    for ability in ABILITIES:
        faces = (1, 4) if ability in GOOD_AT[class_].split() else (4,)
        assert t.play("free-test", *faces, ability=ability).rolls[0].passed


@pytest.mark.parametrize("entry", entries(WARES))
def test_the_market_asks_the_books_price(entry):
    kind, price, weight, *edge = entry.split()
    t = Table(gold=100).play("market").play(f"buy:{kind}")
    assert (t.kit, 100 - t.hero.gold, t.hero.gear.load) == ([kind], int(price), int(weight))
    assert ([ITEMS[kind].weapon.edge] if ITEMS[kind].weapon else []) == edge


@pytest.mark.parametrize(("kind", "price"), [("sword", 125), ("dagger", 55), ("gauntlets", 50)])
def test_a_masterwork_weapon_costs_five_times_the_price_and_fifty(kind, price):
    assert prices.price(item(f"masterwork {kind}")) == price


def test_the_inn_the_healer_and_a_blessing_are_as_printed():
    t = Table(gold=111, wounds=2, strain=2)
    assert (t.play("inn").scores, t.hero.gold, t.hero.day) == ((1, 2), 110, 1)
    assert (t.play("healer").scores, t.hero.gold) == ((2, 2), 100)
    assert (t.play("blessing").hero.fate, t.hero.gold) == (1, 0)


def test_magic_items_weigh_what_the_book_says():
    weights = {"potion-of": 1, "scroll-of": 0, "wand-of": 1, "staff-of": 2, "rope-of": 1}
    nothing = "boots-of belt-of gloves-of goggles-of cloak-of amulet ring divine-robes crown-of helm-of ankh"
    for start, weight in (weights | dict.fromkeys(nothing.split(), 0)).items():
        assert {kind.weight for kind in ITEMS.values() if kind.id.startswith(start)} == {weight}
