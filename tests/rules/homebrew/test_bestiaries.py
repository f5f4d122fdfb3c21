"""Monsters as other games and tools write them."""

import pytest

from rules.formats.homebrew.conversion import convert
from rules.formats.homebrew.form import MonsterForm
from rules.formats.homebrew.reading import read
from rules.formats.homebrew.statlines import find_monsters
from rules.formats.homebrew.text import ReadError, lines_of
from rules.formats.homebrew.workshop import design_as_read

HEAVY, CRUSHING, RESISTS = ("heavy-blows",), ("crushing-blows",), ("weapon-resistance",)


def monsters(text, **options):
    return [each.monster for each in read(text.encode(), "Pasted", **options).monsters]


def numbers(text):
    return [
        (each.name, each.difficulty, each.vitality, each.specials, each.morale) for each in monsters(text)
    ]


def warnings(text):
    return read(text.encode()).warnings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ogre AC 5[14] HD 4 Att club 1d10 ML 10", ("Ogre", 5, 5, HEAVY, 10)),
        ("ogre ac 5[14] hd 4 att club 1-10 ml 10", ("ogre", 5, 5, HEAVY, 10)),
        ("Ogre AC 14 HD 4 Attack club Damage d10 Morale 10", ("Ogre", 5, 5, HEAVY, 10)),
        ("Attack Dog: AC 7 [12], HD 2, Att 1 bite (1d6), ML 9", ("Attack Dog", 5, 3, (), 9)),
        ("Attack Dog\nAC 12, HD 2, Att 2 bites", ("Attack Dog", 4, 3, HEAVY, 0)),
        ("## Speed Demon\nAC: 12\nHD: 2", ("Speed Demon", 4, 3, (), 0)),
        ("Special Constable (2): AC 12, HD 1", ("Special Constable", 4, 2, (), 0)),
        ("Flue Wight*\nArmor Class: 15 (s)\nHit Dice: 2**\nDamage: 1d4", ("Flue Wight", 5, 3, RESISTS, 0)),
        ("Gust*, Lesser: AC 5 [14] (m), HD 1", ("Gust, Lesser", 5, 2, RESISTS, 0)),
        ("Smog: AC 12, HD 1, Att 1 puff (1d4). Only silver will harm it.", ("Smog", 4, 2, RESISTS, 0)),
        ("## Moth\n**Armor Class** 12\n**Hit Points** 9 (2d8)\n**Speed** 30 ft.", ("Moth", 4, 3, (), 0)),
        ("## Moth (2d6)\nAC 12, HD 1", ("Moth", 4, 2, (), 0)),
        ("# Moth\n\nIt eats maps.\n\n## Stats\n\nAC 12, HD 1", ("Moth", 4, 2, (), 0)),
        (
            "BOG OWL\nA damp bird that\nasks the way of\ntravellers.\n"
            "AC 12, HP 9, ATK 2 peck +1 (1d4),\nMV near, S +0, D +2, I\n-2, AL\nN, LV 2\nSoggy. Fire immune.",
            ("BOG OWL", 4, 3, HEAVY, 0),
        ),
    ],
)
def test_a_stat_line_keeps_its_name_attack_and_marks(text, expected):
    assert (numbers(text), warnings(text)) == ([expected], ())


@pytest.mark.parametrize(
    ("attacks", "specials"),
    [
        ("1 bow (1d6) range 50/100/150", ()),
        ("1 bow (1d6) 50'/100'/150'", ()),
        ("1 sling (1d4, range 10-40)", ()),
        ("1 dart 1d4 + 1, 30 yards", ()),
        ("1 bite 1-6", ()),
        ("club +2 to hit, reach 5 ft. Hit: 2 (1d4)", ()),
        ("1 spit (1d4) 3/day", ()),
        ("2 bow (1d6) range 50/100/150", HEAVY),
        ("1 bite (1d4) + 1 sting (1d4)", HEAVY),
        ("claw/claw/bite", HEAVY),
    ],
)
def test_only_counts_are_counted_as_attacks(attacks, specials):
    assert monsters(f"Imp: AC 12, HD 1, Att {attacks}")[0].specials == specials


# 2d10 stays within 9, 12, 14 and 20 on 36, 64, 79 and 100 rolls in a hundred.
# 2d6 stays within 6, 7, 9 and 12 on 42, 58, 83 and 100.
@pytest.mark.parametrize(
    ("written", "morale"),
    {"14": 9, "20": 12, "steady (12)": 7, "Average (9)": 6, "Elite": 9, "60%": 7}.items(),
)
@pytest.mark.parametrize("comma", [",", ""])
def test_morale_on_another_scale_keeps_its_odds_and_says_so(written, morale, comma):
    line = f"Imp: AC 12{comma} HD 1{comma} ML {written}"
    assert monsters(line)[0].morale == morale
    assert f"becomes {morale}." in warnings(line)[0]


@pytest.mark.parametrize(
    ("ending", "kind"),
    [
        (", ML 12, Undead", "undead"),
        (", ML 12 Undead", "undead"),
        (", Att 1 claw (1d4), undead", "undead"),
        (", AL C, XP 10. Undead", "undead"),
        ("\nUndead\nIt rattles.", "undead"),
        ("\n**Greater Undead:** It never tires.", "undead"),
        ("\nThese are restless undead with long memories.", "undead"),
        (", Animal", "animal"),
        ("\nThey are not undead, and are afraid of undead.", "monster"),
        ("\nIt eats any plant, animal, or humanoid.", "monster"),
    ],
)
def test_a_type_is_taken_from_the_line_or_the_description_and_is_kept(ending, kind):
    (found,) = read(f"Rattler: AC 12, HD 1{ending}".encode()).monsters
    assert design_as_read(found).monster.types == (kind,)


@pytest.mark.parametrize(
    ("special", "resists"),
    [
        ("Immune to damage from acid, sleep, or non-magical sources.", True),
        ("It cannot be hurt by ordinary weapons.", True),
        ("Unharmed by mundane attacks.", True),
        ("Can only be struck by cold iron or magic.", True),
        ("+1 or better weapon to hit.", True),
        ("Normal weapons pass through it.", True),
        ("Half damage from stabbing weapons.", True),
        ("Immune to normal fire.", False),
        ("It is not immune to normal weapons.", False),
        ("Its victim takes half damage on a save.", False),
        ("Immune to cold. It fights with normal weapons.", False),
    ],
)
def test_weapon_resistance_is_found_however_it_is_worded(special, resists):
    assert convert(MonsterForm(special=special)).monster.specials == (RESISTS if resists else ())


@pytest.mark.parametrize("text", ["Slop: AC 7, HP 9, LV 2", "Slop\n**AC** 7\n**HP** 9\n**LV** 2"])
@pytest.mark.parametrize("answer", [None, "descending"])
def test_armour_beside_a_level_ascends_and_stays_so_when_kept(text, answer):
    parsed = read(text.encode(), armour=answer)
    kept = design_as_read(parsed.monsters[0]).monster
    assert (kept.difficulty, kept.vitality, parsed.warnings) == (3, 3, ())


@pytest.mark.parametrize(
    "description",
    [
        "**Brood:** She calls two grubs. Each is LV 1, AC 11, HP 3.",
        "Her grubs (AC 11, HD 1) follow her about.",
        "**Grubs:** AC 11, HP 3, LV 1.",
        "Each leg has AC 15, HD 1.",
        "AC 18 when she is curled up.",
        "Age 1 2 3 4\nHit Dice 5 6 7 8",
    ],
)
def test_numbers_in_a_description_are_not_another_monster(description):
    text = f"## Grub Queen\nAC 14, HP 20, ATK 1 nip (1d4), LV 4\n\n{description}\n\n## Ant\nAC 12, LV 1"
    assert (numbers(text), warnings(text)) == ([("Grub Queen", 5, 5, (), 0), ("Ant", 4, 2, (), 0)], ())


def test_a_heading_over_several_monsters_names_none_and_prose_between_them_is_named():
    text = "# Pests\nAnt\nAC 12, HD 1\nBee\nAC 12, HD 1\n# Lore\nOnly magic hurts."
    text += "\n# Cow\nAC 12, HD 2"
    assert [(each.name, each.specials) for each in monsters(text)] == [("Ant", ()), ("Bee", ()), ("Cow", ())]
    assert [each[:35] for each in warnings(text)] == ["Line 6: the part that begins “Lore”"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Mould\nArmor Class: Cannot be missed\nHit Dice: 2", "should be a number"),
        ("Mould\nAC: 1.3E+01\nHD: 2", "should be a number"),
        ("Mould\nAC: 12\nHD: varies", "should be a number"),
        ("Mould\nAC: 12\nDamage: 1d4", "no HD"),
        ("\nMould: HD 2, ML 7", "no AC"),
        ("\n```statblock\nmonster: Mould\n```", "no AC and HD"),
        ("## Mould\n```statblock\nac: 12\nhd: a: b\n```", "broken at line 5"),
    ],
)
def test_one_bad_monster_is_named_and_the_others_are_kept(bad, cause):
    parsed = read(f"Ant: AC 12, HD 1\n{bad}\n\nBee\nAC: 14\nHD: 2".encode())
    assert [each.monster.name for each in parsed.monsters] == ["Ant", "Bee"]
    (warning,) = parsed.warnings
    assert warning.startswith("Line 3: “Mould” was left out.")
    assert cause in warning
    assert not parsed.unanswered


def test_a_file_whose_only_monster_is_bad_is_refused_with_the_cause():
    with pytest.raises(ReadError, match=r"Line 2: .*should be a number"):
        read(b"Mould\nAC: none\nHD: 2")


@pytest.mark.parametrize(
    "text",
    [
        '---\nname: Eel\ntags:\n  - wet\n---\n\n```statblock\nname: Eel*\nac: "5 [14]"\nhit_dice: 3*\n'
        'attack: "1 bite"\ndamage: 1d8\nmoral: "9"\nthaco: "+3"\n```\n\nIt is long.',
        "## Eel\n~~~statblock\nac: 14\nlevel: 3\nmorale: 9\nactions:\n  - name: Bite x2\n"
        "    desc: +3 (1d4)\n~~~",
        '> [!info]\n> ```statblock\n> "name": "Eel"\n> "ac": !!int "14"\n> "hd": 3\n> ml: 9\n'
        "> attack: '+3 (`dice: 1d20+3`) 1 bite (1d8)'\n> ```",
        "---\nstatblock: true\nname: Eel\nac: 14\nhd: 3\ndamage: d10\nmorale: 9\n---\n# Eel\nIt is long.",
        "---\nac: 14\nhd: 3\ndamage: d10\nmorale: 9\n---\n```statblock\ncreature: Eel\n```",
        'name: Eel\narmor_class: "14"\nhit_dice: 3\ndamage: 1d8\nmorale: 9',
    ],
)
def test_an_obsidian_note_gives_its_monster(text):
    assert (numbers(text), warnings(text)) == ([("Eel", 5, 4, HEAVY, 9)], ())


def test_a_spreadsheet_keeps_its_notes_however_many_lines_they_take():
    text = 'Name,AC,HD,Type,Notes\nWisp,12,1,Undead,"It glows.\nOnly silver hurts it"'
    text += "\nToad,12,2,,\nTotal,24,3,,"
    found = [(each.name, each.types, each.specials) for each in monsters(text)]
    assert found == [("Wisp", ("undead",), RESISTS), ("Toad", ("monster",), ())]


def test_each_fence_keeps_its_own_traits():
    fence = "```statblock\nname: {}\nac: 8\nlevel: 1\ntraits:\n  - name: {}\n    desc: {}\n```\n"
    text = fence.format("Wisp", "Undead", "Only damaged by silver.") + fence.format("Toad", "Wet", "Drips.")
    found = [(each.difficulty, each.types, each.specials) for each in monsters(text)]
    assert found == [(3, ("undead",), RESISTS), (3, ("monster",), ())]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Weir Hag\n\n9 HP, 2 Armor, 12 STR, 8 DEX, 15 WIL, oar (d8)\n\n- Hums.\n- Bites.", (5, 4, HEAVY)),
        ("---\nlayout: default\n---\n# Weir Hag\n2 HP, 6 STR, nails (d4), _detachment_", (3, 2, ())),
        ("Weir Hag: STR 12, DEX 8, WIL 15, 6hp, Armour 1, claws (d6+d6)", (4, 3, HEAVY)),
        ("Weir Hag\n4 HP, jaws (d12)", (3, 2, CRUSHING)),
    ],
)
def test_a_cairn_monster_is_converted_and_the_conversion_is_stated(text, expected):
    assert numbers(text) == [("Weir Hag", *expected, 0)]
    assert [each[:34] for each in warnings(text)] == ["Cairn's monsters have no AC and HD"]


@pytest.mark.parametrize(
    "table",
    [
        "## Its horns\n\n| d2 | Horns |\n|---|---|\n| 1 | Curly |\n| 2 | None |",
        "| Roll | Horns |\n|---|---|\n| 1-3 | Curly |\n| 4-6 | None |",
        "d2 Horns\nCurly\nNone",
        "## Horns\n- Curly\n- None",
        "Herd:\n1. Ewe: AC 12, HD 1\n2. Lamb: AC 10, HD 1",
    ],
)
def test_a_table_among_monsters_is_left_whole_for_the_table_reader(table):
    ram, goat = "## Ram\nAC: 13\nHD: 3\n\nIt butts.", "## Goat\nAC 12, HD 1"
    for parts in ((ram, table, goat), (table, ram, goat), (ram, goat, table)):
        lines = lines_of("\n\n".join(parts))
        found, used = find_monsters(lines, "Pasted", None)
        assert ([each.monster.name for each in found.monsters], found.warnings) == (["Ram", "Goat"], ())
        spare = [line.text for line in lines if line.number not in used]
        assert spare == [line.text for line in lines_of(table)]


def test_read_as_monsters_a_table_is_named_or_gives_up_its_own():
    (warning,) = read(b"Ram: AC 13, HD 3\n\nd2 Horns\n1. Curly\n2. None", kind="monsters").warnings
    assert warning.startswith("Line 3: the part that begins “d2 Horns”")
    listed = monsters("1. Ant: AC 12, HD 1\n2. Bee: AC 14, HD 2", kind="monsters")
    assert [each.name for each in listed] == ["Ant", "Bee"]


@pytest.mark.parametrize("text", ["Leather: AC 12\nMail: AC 14", "Regain 2 HP\nLose 1 HP\n+1 AC for a day"])
def test_a_list_that_mentions_armour_is_still_a_table(text):
    assert read(text.encode()).kind == "tables"
