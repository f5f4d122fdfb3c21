import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.referee import Referee
from rules.hero.hero import Hero
from rules.treasure.finds import Find, choose_weapon, roll_table
from scrawl_site.cli import main
from tests.rules.standard import TABLES
from tests.rules.table import Table

ANYONE = {"coins": "1/3", "gems": "2/9", "art": "1/9", "alchemical": "5/27", "masterwork": "1/27"}
ANYONE |= dict.fromkeys(("weapon", "armour", "artifact"), "1/1458")
LETTERED = {"potion": "1/18", "scroll": "1/27", "wondrous": "1/162", "wand": "1/162", "staff": "1/486"}
LETTERED |= {"jewellery": "1/486"}
UNLETTERED = {"potion": "5/54", "wondrous": "1/81", "jewellery": "1/243"}


def steps(hero, find):
    """The 36 equally likely results of rolling on one table: its own die, and the one for an amount."""
    return Counter(
        roll_table(Referee(ScriptedDice(two)), hero, find) for two in product(range(1, 7), repeat=2)
    )


def kinds(hero, find):
    if find.kind:
        return {find.kind: 1}
    chances = Counter()
    for result, ways in steps(hero, find).items():
        for kind, chance in kinds(hero, result).items():
            chances[kind] += Fraction(ways, 36) * chance
    return chances


@pytest.mark.parametrize("class_", ["fighter", "trickster", "wizard", "priest", "traveller", "bard"])
def test_one_treasure_roll_has_the_exact_chances(class_):
    expected = ANYONE | (LETTERED if class_ in ("wizard", "bard") else UNLETTERED)
    assert kinds(Hero("Ada", class_), Find()) == {kind: Fraction(text) for kind, text in expected.items()}


def test_training_in_magical_script_and_artifice_ends_the_substitutions():
    trained = Hero("Ada", "fighter", trained=("magical-script", "artifice"))
    assert kinds(trained, Find()) == kinds(Hero("Ada", "wizard"), Find())


@pytest.mark.parametrize(("table", "mean"), [("coins", 7), ("gems", Fraction(21, 2)), ("art-value", 21)])
def test_valuables_have_the_exact_mean(table, mean):
    hero = Hero("Ada", "fighter")
    start = next(iter(steps(hero, Find("art")))) if table == "art-value" else Find(table)
    results = steps(hero, start)
    gold = Fraction(sum(find.gold * ways for find, ways in results.items()), 36)
    again = Fraction(sum(ways for find, ways in results.items() if find.table == table), 36)
    assert gold / (1 - again) == mean


@pytest.mark.parametrize("table", TABLES.values(), ids=lambda table: table.id)
def test_a_table_covers_its_die_exactly_and_leads_to_real_tables(table):
    assert [sum(low <= face <= high for low, high in (r.on for r in table.rows)) for face in range(8)] == [
        0, 1, 1, 1, 1, 1, 1, 0,
    ]  # fmt: skip
    assert {name for row in table.rows for name in (row.then, row.instead, row.if_ranged)} <= {"", *TABLES}


def found(table, *faces, weapon="sword"):
    ref, hero, find = Referee(dice := ScriptedDice(faces)), Hero("Ada", "wizard"), Find(table)
    while find.table:
        find = choose_weapon(hero, find, weapon) if find.choosing else roll_table(ref, hero, find)
    assert not dice.left
    return " ".join(filter(None, (part for item in find.items for part in (item.make, item.kind))))


# A table, the dice that lead to one column of it, a pattern, and that column from 1 to 6.
@pytest.mark.parametrize(
    ("table", "lead", "pattern", "column"),
    [
        ("alchemical", (), "{}", "healing-salve smoke-bomb acid holy-water alchemists-fire"),
        ("potion", (), "potion-of-{}", "healing curing will strength invisibility speed"),
        ("scroll", (3,), "scroll-of-{}", "bolt dispel open illusion levitate shield"),
        ("scroll", (4,), "scroll-of-{}", "prowess invisibility scry charm speed strength"),
        ("wand", (), "wand-of-{}", "bolt dispel open illusion charm shield"),
        ("staff", (), "staff-of-{}", "protection war seeing deception enchantment life"),
        ("wondrous", (), "{}", """boots-of-speed rope-of-climbing belt-of-giant-strength gloves-of-swimming
            goggles-of-seeing cloak-of-sustenance"""),
        ("jewellery", (2,), "{} amulet", "protection health luck - mind-shielding wishes"),
        ("jewellery", (3, 4, 3), "{}-resistance ring", "fire fire fire acid acid acid"),
        ("jewellery", (6, 4, 4), "{}-resistance ring", "lightning lightning lightning cold cold cold"),
        ("weapon", (), "{} sword", "skill sharp vampire holy-avenger slayer defender"),
        ("armour", (3,), "{} light-armour", "protection protection - - spell-resistance spell-resistance"),
        ("armour", (5, 3, 1), "{}-resistance shield", "fire"),
        ("armour", (4,), "{} shield", "protection"),
        ("armour", (6, 4, 6), "{}-resistance heavy-armour", "lightning"),
        ("artifact", (), "{}", """staff-of-the-magi divine-robes crown-of-lordly-might helm-of-brilliance
            - ankh"""),
    ],
)  # fmt: skip
def test_each_face_gives_the_printed_item(table, lead, pattern, column):
    for face, name in enumerate(column.split(), 1):
        if name != "-":
            assert found(table, *lead, face) == pattern.format(name)


def test_the_irregular_rows_are_as_printed():
    assert found("alchemical", 6, 6, 3) == "potion-of-clarity potion-of-clarity acid"
    assert found("artifact", 5, weapon="gauntlets") == "intelligent gauntlets"
    assert [found("weapon", face, weapon="bow") for face in (1, 6)] == ["skill bow", "hunting bow"]


@pytest.mark.parametrize(("face", "weight"), [(2, 2), (3, 1), (4, 1), (5, 0)])
def test_an_art_object_has_a_weight_and_sells_at_face_value(face, weight):
    t = Table(gold=0).play("rule-treasure", table="art").play("roll-rest", face, 2, 5, 1, 6)
    assert t.hero.load == weight
    assert t.play("market").play("sell:valuables").hero.gold == 11


def test_treasure_is_rolled_a_table_at_a_time_and_the_player_picks_the_weapon():
    t = Table().play("rule-treasure").play("roll", 5).reload().play("roll", 4).play("roll", 6)
    assert t.play("choose:spear").kit == ["masterwork spear"]
    assert t.scene == "town"


def test_a_fate_point_buys_a_second_die_on_a_table_and_the_player_picks_between_them():
    t = Table(fate=1).play("rule-treasure", table="potion").play("roll", 1)
    assert t.take("fate", 6).kit == ["potion-of-speed"]
    assert (t.take("take:1").kit, t.hero.fate) == (["potion-of-healing"], 0)


def test_always_asking_stops_for_a_table_but_never_for_an_amount():
    t = Table(fate=1, gold=0, rules={"always_ask": True}).play("rule-treasure", table="coins")
    assert t.play("roll", 1).asking
    assert not t.take("accept", 2).asking
    assert (t.hero.gold, t.take("fate", 5).hero.gold) == (2, 5)


def test_the_command_repeats_with_a_seed_and_gives_a_fighter_no_scrolls(capsys):
    def rolled(*options):
        assert main(["treasure", "--rolls", "400", "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    finds = rolled("--class", "FIGHTER", "--seed", "7")
    assert finds == rolled("--seed", "7") != rolled("--seed", "8")
    assert len(finds) == 400
    assert all(
        find["name"] and (find["gold"] > 0) == (find["kind"] in ("coins", "gems", "art")) for find in finds
    )
    assert {find["kind"] for find in finds} <= {*ANYONE, *UNLETTERED}
    assert "scroll" in {find["kind"] for find in rolled("--class", "Bard", "--seed", "7")}


@pytest.mark.parametrize(("options", "says"), [("--class wizzard", "'wizard'"), ("--rolls 0", "from 1 to")])
def test_the_command_explains_bad_input(options, says, capsys):
    assert main(["treasure", *options.split()]) == 1
    assert says in capsys.readouterr().err
