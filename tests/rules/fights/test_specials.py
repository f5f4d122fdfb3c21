"""Every monster special in the book, against a Priest or Bard with one die and plenty of Vitality."""

import pytest

from tests.rules.standard import CLASSES
from tests.rules.table import Table


def against(foe, *items, class_="bard", dice=(), **sheet):
    return Table(class_, *items, **{"base_vitality": 20, "spells": (), **sheet}).fight(foe, dice=dice)


def facing(foe, *items, **sheet):
    """Past any opening test, unharmed."""
    dice = {"gargoyle": [6], "stone-golem": [6], "dragon": [6, 6]}.get(foe, ())
    return against(foe, *items, dice=dice, **sheet)


# The dice that a Bard needs to come through the end of the first round unharmed.
SAFE = {"basilisk": [6, 6], "medium-demon": [6], "greater-demon": [6], "chimera": [6], "dragon": [6]}


@pytest.mark.parametrize(("fate", "wounds"), [(3, 2), (4, 1)])
@pytest.mark.parametrize(
    "foe",
    ["troll", "bear", "crocodile", "giant-lizard", "triceratops", "tyrannosaurus-rex", "greater-demon",
     "basilisk", "hydra", "chimera", "fire-elemental", "dragon"],
)  # fmt: skip
def test_a_heavy_hitter_deals_two_on_a_low_fate_roll(foe, fate, wounds):
    assert facing(foe).play("attack", 1, fate, *SAFE.get(foe, ())).hero.wounds == wounds


@pytest.mark.parametrize(
    ("foe", "bites"),
    [("wraith", "silver sword"), ("vampire", "silver sword"), ("stone-golem", "mace"), ("medium-demon", ""),
     ("greater-demon", ""), ("gargoyle", ""), ("earth-elemental", ""), ("dragon", "")],
)  # fmt: skip
def test_weapon_resistance_takes_one_off_on_a_low_fate_roll_unless_the_weapon_bites(foe, bites):
    def damage(weapon, *fate):
        t = facing(foe, *filter(None, [weapon]))
        return t.foes[0] - t.play("attack", 6, *fate, *SAFE.get(foe, ())).foes[0]

    assert damage("defender sword") == damage("staff-of-life") == 1
    for weapon in ("", "sword", "masterwork sword", "silver sword", "mace"):
        if weapon and weapon == bites:
            assert damage(weapon) == 1
        else:
            assert (damage(weapon, 3), damage(weapon, 4)) == (0, 1)


def test_a_skeleton_shatters_under_a_blunt_weapon_but_not_a_fist():
    assert [against("skeleton", "club").play("attack", 4, fate).foes for fate in (3, 4)] == [[2], [1]]
    assert against("skeleton").play("attack", 4).foes == [2]


@pytest.mark.parametrize("foe", ["gorgon", "basilisk"])
def test_a_gaze_costs_two_with_open_eyes_and_adds_two_difficulty_with_them_shut(foe):
    assert [against(foe).play("attack", 4, 1, save).hero.wounds for save in (3, 4)] == [2, 0]
    t = against(foe).play("eyes").play("attack", 6)
    assert (t.rolls[0].needed, t.hero.wounds) == (6, 0)


def test_shut_eyes_matter_only_against_the_foe_with_the_gaze():
    t = Table("bard").fight("orc", "gorgon").play("eyes").play("attack", 6, 6)
    assert [roll.needed for roll in t.rolls] == [4, 6]


@pytest.mark.parametrize(
    ("foe", "before", "harmful", "losses"),
    [
        ("apprentice-wizard", [], 3, (1, 0)),
        ("air-elemental", [], 3, (1, 0)),
        ("banshee", [], 3, (0, 1)),
        ("pixie", [1], 4, (0, 1)),
        ("lesser-demon", [], 4, (1, 0)),
        ("medium-demon", [], 4, (1, 0)),
        ("greater-demon", [], 5, (1, 0)),
        ("chimera", [], 5, (1, 0)),
        ("dragon", [], 5, (1, 0)),
    ],
)
def test_an_end_of_round_special_strikes_on_its_printed_roll(foe, before, harmful, losses):
    for face, expected in ((harmful, losses), (harmful + 1, (0, 0))):
        hero = facing(foe, "defender sword").play("attack", 6, *before, face).hero
        assert (hero.wounds, hero.strain) == expected


@pytest.mark.parametrize("foe", ["lesser-demon", "medium-demon"])
def test_the_smaller_demons_breathe_only_in_odd_rounds(foe):
    assert against(foe).play("attack", 1, 1).play("attack", 1).play("attack", 1, 1).hero.wounds == 5


@pytest.mark.parametrize("foe", ["lesser-demon", "medium-demon", "greater-demon", "chimera", "dragon"])
def test_breath_is_fire(foe):
    assert facing(foe, "defender sword", "fire-resistance ring").play("attack", 6, 1).hero.wounds == 0


def test_all_of_a_fire_elementals_damage_is_fire():
    t = against("fire-elemental", "helm-of-brilliance")
    assert (t.play("attack", 1, 4).hero.wounds, t.play("attack", 1, 3).hero.wounds) == (0, 1)


def test_a_wizards_gas_and_bolts_begin_at_the_end_of_round_two():
    t = against("wizard")
    assert [t.play("attack", *dice).hero.wounds for dice in ([4], [4, 4], [1, 3])] == [0, 1, 4]


def test_dispel_ends_the_whole_gas_and_cure_one_round_of_it():
    for spell, wounds in (("dispel", 1), ("cure", 2)):
        t = against("wizard", spells=(spell,)).play("attack", 4).play("attack", 4, 4).take(f"cast:{spell}")
        assert t.play("attack", 1, 4).hero.wounds == wounds


def test_dispel_cancels_a_bolt():
    t = against("apprentice-wizard", spells=("dispel",)).play("attack", 3, 1).take("cast:dispel")
    assert t.scores == (20, 2)


@pytest.mark.parametrize(
    ("foe", "countered"), [("apprentice-wizard", 2), ("wizard", 3), ("greater-demon", 3), ("dragon", 3)]
)
def test_countermagic_wastes_a_spell_on_a_low_fate_roll(foe, countered):
    for face, damage in ((countered, 0), (countered + 1, 1)):
        t = facing(foe, spells=("bolt",))
        assert (t.foes[0] - t.play("cast:bolt", face).foes[0], t.hero.will) == (damage, 2)


def test_a_priest_heals_on_a_low_fate_roll_up_to_full():
    t = against("priest")
    assert [t.play("attack", *dice).foes for dice in ([1], [4, 3], [4, 4], [1, 3])] == [[3], [3], [2], [3]]


@pytest.mark.parametrize("class_", CLASSES)
def test_a_centaur_charges_after_the_opening_action(class_):
    dice = 2 if class_ in ("fighter", "trickster", "traveller") else 1
    for face, wounds in ((4, 2), (5, 0)):
        t = against("centaur", "acid", class_=class_).play("flask:acid", *[face] * dice)
        assert (t.foes, t.hero.wounds) == ([3], wounds)


@pytest.mark.parametrize("class_", CLASSES)
@pytest.mark.parametrize("foe", ["gargoyle", "stone-golem"])
def test_a_statue_strikes_before_the_opening_action(foe, class_):
    dice = 2 if class_ in ("trickster", "wizard") else 1
    assert [against(foe, class_=class_, dice=[face] * dice).hero.wounds for face in (3, 4)] == [1, 0]


def test_a_dragons_aura_costs_two_will_before_anything_else():
    assert [against("dragon", class_="priest", dice=[face]).hero.will for face in (5, 6)] == [1, 3]


def test_a_vampire_hypnotises_and_drains_only_real_vitality():
    t = against("vampire", "sharp sword", spells=("shield",)).play("attack", 5)
    assert (t.foes, t.hero.will) == ([3], 1)
    assert t.play("attack", 1).foes == [4]
    assert t.take("cast:shield").foes == [3]


@pytest.mark.parametrize(("foe", "losses"), [("poisonous-snake", (1, 1)), ("giant-spider", (2, 0))])
def test_venom_lands_once_after_the_fight_however_many_bites(foe, losses):
    def bitten(bites, *items, **sheet):
        t = against(foe, *items, **sheet)
        for _ in range(bites):
            t.play("attack", 1)
        return t.finish_fight()

    assert bitten(0).scores == (20, 3)
    assert bitten(2).scores == (18 - losses[0], 3 - losses[1])
    assert bitten(2, "health amulet").scores == (18, 3)
    assert bitten(2, spells=("cure",)).take("cast:cure").scores == (18, 2)


def test_each_creature_leaves_its_own_poison():
    t = Table("bard", base_vitality=20).fight("poisonous-snake", "poisonous-snake").play("attack", 1, 1)
    assert t.finish_fight().scores == (16, 1)


def test_poison_can_kill_a_winner():
    assert against("giant-spider", base_vitality=3).play("attack", 1).finish_fight().scene == "dead"


def test_each_of_a_manticores_stings_costs_one_more_afterwards():
    t = against("manticore").play("attack", 1, 2).play("attack", 1, 3).play("attack", 1, 1)
    assert (t.hero.wounds, t.finish_fight().hero.wounds) == (3, 5)


def test_a_hydra_regenerates_only_when_hurt_that_round_and_not_burned():
    t = against("hydra", "alchemists-fire")
    assert [t.play("attack", *dice).foes for dice in ([5, 3], [5, 4], [1, 4])] == [[6], [5], [5]]
    assert t.play("flask:alchemists-fire").play("attack", 5).foes == [3]
    assert t.play("attack", 5, 3).foes == [3]
