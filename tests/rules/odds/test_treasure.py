import pytest

from rules.hero import pack
from rules.hero.hero import Hero
from rules.odds import treasure
from tests.rules.standard import TABLES
from tests.rules.table import item

COMMON = {"coins": 1 / 3, "gems": 2 / 9, "art": 1 / 9, "alchemical": 5 / 27, "masterwork": 1 / 27}
LEGENDS = dict.fromkeys(("weapon", "armour", "artifact"), 1 / 1458)
LEARNED = {"potion": 18, "scroll": 27, "wondrous": 162, "wand": 162, "staff": 486, "jewellery": 486}
UNLEARNED = {"potion": 5 / 54, "wondrous": 1 / 81, "jewellery": 1 / 243, "scroll": 0, "wand": 0, "staff": 0}


def overall(table, class_="fighter"):
    return [row.overall for row in treasure.row_chances(Hero("Ada", class_), table)]


@pytest.mark.parametrize("class_", ["wizard", "bard"])
def test_a_reader_of_magic_finds_what_the_rulings_say(class_):
    magic = {kind: 1 / one_in for kind, one_in in LEARNED.items()}
    assert treasure.find_chances(Hero("Ada", class_)) == pytest.approx(COMMON | LEGENDS | magic, abs=1e-12)


@pytest.mark.parametrize("class_", ["fighter", "trickster", "priest", "traveller"])
def test_everyone_else_gets_the_substitutes(class_):
    expected = COMMON | LEGENDS | UNLEARNED
    assert treasure.find_chances(Hero("Ada", class_)) == pytest.approx(expected, abs=1e-12)


def test_luck_keeps_the_higher_of_two_dice():
    hero = Hero("Ada", "fighter")
    pack.add(hero, item("luck ring"))
    assert treasure.find_chances(hero)["coins"] == pytest.approx((4 / 6) ** 2 * (3 / 6) ** 2)
    assert [row.on_table for row in treasure.row_chances(hero, "treasure")] == pytest.approx([4 / 9, 5 / 9])


def test_a_row_that_rolls_again_raises_the_chance_of_the_others():
    assert overall("alchemical") == pytest.approx([5 / 27 / 5] * 5 + [5 / 27 / 6])


def test_a_table_reached_by_two_ways_counts_both():
    by_jewellery, by_armour = 1 / 243 / 6, 1 / 1458 / 3
    assert overall("energy") == pytest.approx([(by_jewellery + by_armour) / 2] * 2)


def test_an_enchantment_assumes_a_weapon_that_can_take_it():
    assert overall("ranged-weapon") == overall("melee-weapon") == pytest.approx([1 / 1458 / 6] * 6)


def test_a_wizard_can_come_to_every_row_and_a_fighter_to_no_wand():
    assert all(all(overall(table, "wizard")) for table in TABLES)
    assert not any(overall("wand"))
