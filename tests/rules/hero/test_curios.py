"""Enchantment against resistant foes, and what the supplements' oddments do to the dice."""

import pytest

from rules.combat.monsters import Monster
from tests.rules.table import Table

STAVES = ["protection", "war", "seeing", "deception", "enchantment", "life", "the-magi"]


@pytest.mark.parametrize(
    ("weapon", "faces", "left"),
    [
        ("sword", (6, 1), 4),
        ("masterwork sword", (6, 1), 4),
        *((f"staff-of-{name}", (6,), 3) for name in STAVES),
        *((f"{make} sword", (6,), 3) for make in ("vampire", "slayer", "defender")),
        *((f"{make} sword", (6, 6), 3) for make in ("skill", "intelligent")),
        ("sharp sword", (6,), 2),
        ("holy-avenger sword", (6, 6), 2),
    ],
)
def test_every_magic_weapon_and_staff_bites_a_wraith_with_no_fate_roll(weapon, faces, left):
    assert Table("bard", weapon).fight("wraith").play("attack", *faces).foes == [left]


def test_a_hunting_bow_is_enchanted_too():
    assert Table("bard", "hunting bow").fight("wraith").play("shoot:0", 6).foes == [3]


@pytest.mark.parametrize(
    ("kind", "abilities"),
    [
        ("cybernetic-limb", "strength"),
        ("powered-limb", "strength"),
        ("cybernetic-eye", "perception ranged-combat"),
        ("penny-farthing", "running"),
        ("hoverboard", "running jumping"),
        ("extendable-arm", "disarming sleight-of-hand"),
        ("picklocks", "lock-picking"),
        ("hanged-mans-thumb", "resist-magic"),
        ("tome-of-wounds", "melee-combat ranged-combat"),
    ],
)
def test_a_gadget_adds_a_die_to_its_own_tests_only(kind, abilities):
    t = Table("priest", kind)
    for ability in abilities.split():
        assert t.play("free-test", 1, 4, ability=ability).rolls[0].passed
    assert t.play("free-test", 4, ability="swimming").rolls[0].needed == 4


def test_the_tome_of_wounds_hinders_persuasion():
    assert not Table("fighter", "tome-of-wounds").play("free-test", 4, ability="persuasion").rolls[0].passed


def test_the_tome_of_venoms_keeps_out_poison():
    assert Table("bard", "tome-of-venoms").play("rule-trap", 1, trap="poison-gas").scores == (3, 3)


def test_the_powered_limb_fires_once_a_day():
    t = Table("bard", "powered-limb").fight("knight").play("cast:bolt:0").play("attack", 1)
    assert (t.foes, "cast:bolt:0" in t.moves) == ([6], False)


@pytest.mark.parametrize(
    ("special", "ring", "wounds"),
    [("crushing-blows", "acid", 3), ("acid-touch", "acid", 0), ("acid-touch", "fire", 1)],
)
def test_a_made_monsters_hit_can_be_crushing_or_acid(special, ring, wounds):
    foe = Monster(
        id="slime",
        name="Slime",
        types=["monster"],
        difficulty=4,
        vitality=3,
        experience=1,
        specials=[special],
    )
    t = Table("bard", f"{ring}-resistance ring", base_vitality=9).play("rule-fight", made=[foe.model_dump()])
    if wounds:
        t.play("fight").play("attack", 1)
    else:
        # A fight that cannot hurt the hero runs to its end: one miss, and three hits.
        assert t.play("fight", 1, 6, 6, 6).hero.foes_beaten == 1
    assert t.hero.wounds == wounds
