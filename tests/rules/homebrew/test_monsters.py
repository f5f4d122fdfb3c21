from dataclasses import fields

import pytest

from rules.combat.monsters import Monster
from rules.combat.worth import suggest_experience
from rules.formats.homebrew.conversion import convert
from rules.formats.homebrew.form import GUIDES, PSYCHOPUS, MonsterForm
from rules.formats.homebrew.monsters import FieldError, make_monster
from rules.formats.homebrew.reading import read
from tests.rules.standard import MONSTERS

HEAVY, CRUSHING = ("heavy-blows",), ("crushing-blows",)


def made(**typed):
    return convert(MonsterForm(**typed)).monster


def numbers(monster):
    return monster.name, monster.difficulty, monster.vitality, monster.specials, monster.morale


def test_each_of_the_eight_fields_has_guidance():
    assert ["name", *GUIDES] == [field.name for field in fields(MonsterForm)]
    assert len(GUIDES) == 8


def test_the_psychopus_converts_to_a_monster_that_can_be_saved():
    monster = convert(PSYCHOPUS).monster
    assert numbers(monster) == ("Psychopus", 3, 6, HEAVY, 9)
    assert Monster.model_validate_json(monster.model_dump_json()) == monster


@pytest.mark.parametrize(
    ("armour_class", "difficulty"),
    {
        "11": 3,
        "12": 4,
        "13": 4,
        "14": 5,
        "16": 5,
        "17": 6,
        "6 [13]": 5,
        "8[11]": 4,
        "−2": 6,
        "15 (13)": 5,
    }.items(),
)
def test_armour_class_sets_difficulty_and_of_two_the_descending_one_counts(armour_class, difficulty):
    conversion = convert(MonsterForm(armour_class=armour_class))
    assert (conversion.monster.difficulty, conversion.question) == (difficulty, "")


def test_an_armour_class_that_could_count_either_way_is_asked_about():
    line = b"Newt: AC 7, HD 1"
    assert read(line).warnings == ("Newt: Is AC 7 descending (lower is tougher) or ascending?",)
    for armour, difficulty in (("descending", 5), ("ascending", 3)):
        answered = read(line, armour=armour)
        assert (answered.monsters[0].monster.difficulty, answered.warnings) == (difficulty, ())


@pytest.mark.parametrize(
    ("hit_dice", "vitality"), [("½", 1), ("1/2", 1), ("1-1", 2), ("4+4**", 5), ("20", 9)]
)
def test_vitality_is_hit_dice_plus_one_up_to_nine(hit_dice, vitality):
    assert made(hit_dice=hit_dice).vitality == vitality


@pytest.mark.parametrize(
    ("typed", "specials"),
    [
        ({"damage": "1d6"}, ()),
        ({"damage": "2-7"}, ()),
        ({"attacks": "1 or 1"}, ()),
        ({"damage": "d10"}, HEAVY),
        ({"attacks": "1 and 1"}, HEAVY),
        ({"damage": "2d4"}, CRUSHING),
        ({"damage": "3–18"}, CRUSHING),
        ({"special": "-1 to damage taken"}, ("weapon-resistance",)),
    ],
)
def test_damage_attacks_and_toughness_become_the_games_specials(typed, specials):
    assert made(**typed).specials == specials


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mudling\nAC 12, HD 3, 14 hp, MOV 90′ (30′), ML 9, #ATT 1 slap or 1 spit", ("Mudling", 4, 4, (), 9)),
        ("AC 6 [13], HD 1-1 (3hp), Att 1 × weapon (1d6)", ("Pasted", 5, 2, (), 0)),
        ("**Hag** ×2: AC 4 [15] · HD 3* · Att 2 × claw (1d4) · ML 8", ("Hag", 6, 4, HEAVY, 8)),
        (
            "Toad: AC 7, HD 2, Att 1 × bite (2d4), THAC0 18, MV 30’ /\n60’ swim, ML 6",
            ("Toad", 5, 3, CRUSHING, 6),
        ),
        ("Gnat\nAC: 12\nHD: (HP 1)\nML: 5", ("Gnat", 4, 1, (), 5)),
        ("Gnat: AC 12, HD (1 hp), ML 5", ("Gnat", 4, 1, (), 5)),
        ("Gnat: AC 12, HD hp 2, ML 5", ("Gnat", 4, 1, (), 5)),
        ("Imps (3): AC 2 [17]; HD ½; hp 2; #AT 1; D 1-8.", ("Imps", 6, 1, HEAVY, 0)),
        ("## Moth\nIt eats maps.\nAC: 14\nHD: 2\nhp: 9\n#ATT: 1\nDMG: 1d8\nML: 5", ("Moth", 5, 3, HEAVY, 5)),
    ],
)
def test_stat_lines_are_read_in_the_usual_styles(text, expected):
    parsed = read(text.encode(), "Pasted")
    assert ([numbers(each.monster) for each in parsed.monsters], parsed.warnings) == ([expected], ())


def test_a_bestiary_gives_every_monster_and_an_impossible_morale_is_named():
    text = "Ant: AC 12, HD 1\n\nBee: AC 14, HD 2, ML {}"
    assert [each.monster.name for each in read(text.format(7).encode()).monsters] == ["Ant", "Bee"]
    parsed = read(text.format(45).encode())
    assert [each.monster.morale for each in parsed.monsters] == [0, 0]
    assert parsed.warnings[0].startswith("Bee: Morale runs from 2 to 12")


def test_a_table_of_stat_lines_stays_a_table():
    assert read(b"1. Ant: AC 12, HD 1\n2. Bee: AC 14, HD 2").kind == "tables"


@pytest.mark.parametrize("field", ["name", "armour_class", "hit_dice"])
def test_a_needed_field_left_blank_is_named(field):
    with pytest.raises(FieldError) as caught:
        made(**{field: " "})
    assert caught.value.field == field


@pytest.mark.parametrize(
    "edit", [{"difficulty": 7}, {"vitality": 0}, {"specials": ["x"]}, {"experience": 0.3}]
)
def test_an_impossible_edit_is_named(edit):
    with pytest.raises(FieldError) as caught:
        make_monster("Newt", **{"difficulty": 3, "vitality": 2} | edit)
    assert [caught.value.field] == list(edit)


def test_experience_is_suggested_unless_given():
    like_an_orc = {"difficulty": 4, "vitality": 3}
    assert make_monster("Newt", **like_an_orc).experience == 1
    assert make_monster("Newt", **like_an_orc, experience=0).experience == 0


@pytest.mark.parametrize("name", ["goblin", "orc", "knight", "troll", "bear", "vampire", "hydra", "dragon"])
def test_suggested_experience_is_near_the_books(name):
    assert suggest_experience(MONSTERS[name]) == pytest.approx(MONSTERS[name].experience, rel=0.25)


WOLF, DIRE = ("Wolf", 4, 3, (), 8), ("Dire wolf", 5, 5, CRUSHING, 9)


@pytest.mark.parametrize(
    "text",
    [
        "Name,AC,HD,Damage,ML\nWolf,13,2,1d6,8\nDire wolf,14,4,2d4,9",
        "| Monster | AC | HD | Dmg | ML |\n|-|-|-|-|-|\n|Wolf|13|2|1d6|8|\n|Dire wolf|14|4|2d4|9|",
        "\tWolf\tDire wolf\nArmor Class:\t13\t14\nHit Dice:\t2\t4\nDamage:\t1d6\t2d4\nMorale:\t8\t9",
        "Wolf\nAC\n13\nHD\n2\nMorale\n8\nDire wolf\nAC\n14\nHD\n4\nDamage\n2d4\nMorale\n9",
        "Wolf: ac 13, hd 2, ml 8\nDire wolf: 4 HD, AC 14, bite 2d4, ML 9",
        "Wolf\nAC 13 HD 2 Att Nip (1d6) ML 8\nDire wolf\nAC 14 HD 4 Att Bite (2d4) ML 9",
        "Wolf: It howls.\nAC 13, HD 2, ML 8\nDire wolf: It howls lower.\nAC 14, HD 4, Dmg 2d4, ML 9",
        "12 Wolf (AC 13; HD 2; ML 8)\nDire wolf (2) [AC 14, HD 4, DG 2d4, ML 9]",
        "Wolf\nSmall Beast—Sly—Neutral\nLevel 2 AC 13 HP 9\nAtt Nip (+1, 1d6) Speed 50 Morale 8\n"
        "Dire wolf\nLevel 4 AC 14 HP 18\nAtt Bite (+3, 2d4) Speed 50 Morale 9",
        "Wolf\nNo. Enc.: 2d6 (3d6)\nArmor Class: 13\nHit Dice: 2\nMorale: 8\nIt howls.\n"
        "Dire wolf\nNo. Enc.: 1d4 (2d4)\nDamage: 2d4\nArmor Class: 14\nHit Dice: 4\nMorale: 9",
    ],
)
def test_a_bestiary_reads_the_same_in_every_layout(text):
    assert [numbers(each.monster) for each in read(text.encode()).monsters] == [WOLF, DIRE]


@pytest.mark.parametrize(
    "typed",
    [{"attacks": "1 × sting (1d4 + sleep for 2d6 turns)"}, {"special": "Takes half damage from fire"}],
)
def test_a_duration_is_not_damage_and_fire_is_not_a_weapon(typed):
    assert made(**typed).specials == ()


@pytest.mark.parametrize(
    "text", ["d2,Foe,AC,HD\n1,Ant,12,1\n2,Bee,14,2", "1 Ant AC 12, HD 1\n2 Bee AC 14, HD 2"]
)
def test_monsters_with_rolls_beside_them_are_a_table(text):
    assert read(text.encode()).kind == "tables"
