"""Rounds, stunts, weapons and escape. A Bard rolls one die in a fight, so most of these use one."""

import pytest

from tests.rules.table import Table


def bard(*items, **sheet):
    return Table("bard", *items, **sheet)


def test_a_round_is_a_hit_one_way_or_the_other_and_a_win_pays_experience():
    t = bard("sword").fight("orc")
    assert (t.play("attack", 4).foes, t.scores) == ([2], (3, 3))
    assert (t.play("attack", 3).foes, t.scores) == ([2], (2, 3))
    assert (t.play("attack", 6).play("attack", 5).scene, t.hero.xp) == ("town", 1)


def test_a_mace_trained_priest_rolls_three_dice_against_undead():
    t = Table("priest", "mace", trained_weapons=("mace",))
    assert t.fight("zombie").play("attack", 1, 2, 3).foes == [4]
    assert Table("priest", "sword", trained_weapons=("mace",)).fight("orc").play("attack", 4).foes == [2]


def test_the_same_source_counts_once():
    assert Table("priest", trained=("melee-combat",)).fight("zombie").play("attack", 1, 3).foes == [4]


def test_against_several_only_the_target_is_hit_and_every_failure_hurts():
    t = bard().fight("goblin", "orc", "wolf").play("target:1").play("attack", 4, 6, 3)
    assert (t.foes, t.hero.wounds) == ([2, 2, 3], 1)


def test_the_dead_do_nothing_more():
    assert bard(wounds=2).fight("orc", "orc").play("attack", 1).scene == "dead"
    assert bard("sharp sword").fight("pixie").play("attack", 5).scores == (3, 3)


@pytest.mark.parametrize(
    ("goblins", "fate", "xp"), [(1, [3], 0), (1, [4], 1), (2, [], 1), (3, [3], 1), (3, [4], 2)]
)
def test_halves_of_experience_are_summed_with_one_fate_roll_for_the_rest(goblins, fate, xp):
    t = bard("sharp sword").fight(*["goblin"] * goblins)
    for left in range(goblins, 0, -1):
        t.play("attack", *[6] * left, *(fate if left == 1 else ()))
    assert (t.scene, t.hero.xp) == ("town", xp)


@pytest.mark.parametrize(("fate", "wounds"), [(3, 1), (4, 0)])
def test_a_charge_adds_a_die_against_the_target_in_round_one_and_risks_a_free_hit(fate, wounds):
    t = bard().fight("orc", "wolf").play("charge", 1, 4, 4, fate)
    assert (t.foes, t.hero.wounds) == ([2, 3], wounds)
    assert "charge" not in t.moves


def test_the_free_hit_after_a_charge_includes_specials_and_needs_a_living_target():
    assert bard().fight("troll").play("charge", 4, 4, 1, 1).hero.wounds == 2
    assert bard().fight("poisonous-snake").play("charge", 4, 4).scores == (3, 3)


@pytest.mark.parametrize(("fate", "left"), [(3, 3), (4, 2)])
def test_defensive_fighting_adds_a_die_against_all_for_a_round_and_half_its_hits_land(fate, left):
    t = bard().fight("orc", "wolf").play("defensive", 1, 4, fate, 1, 4)
    assert (t.foes, t.hero.wounds) == ([left, 3], 0)
    assert t.play("attack", 1, 4).hero.wounds == 1


def test_stances_masterwork_and_training_do_not_help_a_dodge():
    t = bard("masterwork sword", trained_weapons=("sword",)).fight("lesser-demon")
    assert t.play("defensive", 5, 5, 5, 4, 1).hero.wounds == 1


@pytest.mark.parametrize("class_", ["fighter", "trickster"])
def test_an_ambush_is_one_free_blow_with_a_reroll(class_):
    t = Table(class_, "sword").fight("orc").play("ambush", 1, 4)
    assert (t.foes, "ambush" in t.moves) == ([2], False)
    t = Table(class_, "sword").fight("orc").play("ambush", 1, 3)
    assert (t.foes, t.hero.wounds) == ([3], 0)


def test_a_called_hit_gives_up_a_point_for_a_die_against_that_foe_once():
    t = Table().fight("orc", "wolf").play("attack", 4, 4, 4, 4).take("called-hit")
    assert t.foes == [3, 3]
    assert (t.play("attack", 1, 1, 4, 4, 4).foes, t.offers) == ([2, 3], [])


def test_another_classs_stunt_costs_one_experience():
    t = bard().fight("orc")
    assert ("ambush" in t.moves, t.play("attack", 4).offers) == (False, [])
    assert bard(xp=1).fight("orc").play("ambush", 1, 4).hero.xp == 0
    t = bard(xp=1).fight("orc").play("attack", 4).take("called-hit")
    assert (t.hero.xp, t.play("attack", 1, 4).foes) == (0, [2])


@pytest.mark.parametrize("weapon", ["bow", "sling", "crossbow"])
@pytest.mark.parametrize(
    ("class_", "dice"), [("fighter", 2), ("trickster", 2), ("traveller", 2), ("priest", 1)]
)
def test_a_ranged_weapon_gives_one_opening_shot(weapon, class_, dice):
    t = Table(class_, weapon, "sword").fight("orc").play("shoot:0", *[4] * dice)
    assert (t.foes, t.hero.gear.weapon.kind, "shoot:0" in t.moves) == ([2], "sword", False)


@pytest.mark.parametrize("weapon", ["dagger", "spear", "axe"])
def test_a_thrown_weapon_comes_back_on_a_win_and_is_lost_on_flight(weapon):
    t = bard(weapon).fight("orc").play("throw:0", 4)
    assert (t.foes, t.kit) == ([2], [])
    assert t.play("attack", 4).play("attack", 4).hero.gear.weapon.kind == weapon
    assert t.fight("orc").play("throw:0", 1).play("escape").kit == []


@pytest.mark.parametrize("weapon", ["two-handed-sword", "two-handed-axe", "morningstar"])
def test_a_great_weapon_deals_two_on_a_fate_roll_of_four(weapon):
    assert bard(weapon).fight("knight").play("attack", 5, 3).play("attack", 5, 4).foes == [4]


def test_a_staff_deals_one():
    assert bard("staff").fight("knight").play("attack", 5).foes == [6]


def test_each_masterwork_one_earns_a_die_that_earns_none():
    t = Table("fighter", "masterwork sword").fight("orc")
    assert t.play("attack", 1, 1, 1, 4).foes == [2]
    assert t.play("attack", 2, 3).hero.wounds == 1
    assert bard("masterwork gauntlets").fight("orc").play("attack", 1, 4).foes == [2]


@pytest.mark.parametrize(
    ("flask", "foe", "left"),
    [("acid", "orc", 2), ("alchemists-fire", "orc", 2), ("alchemists-fire", "mummy", 2), ("acid", "mummy", 3),
     ("holy-water", "wraith", 2), ("acid", "earth-elemental", 6)],
)  # fmt: skip
def test_a_flask_never_misses_and_ignores_weapon_resistance(flask, foe, left):
    t = bard(flask).fight(foe).play(f"flask:{flask}")
    assert (t.foes, t.kit) == ([left], [])


def test_holy_water_is_only_for_undead():
    assert "flask:holy-water" not in bard("holy-water").fight("demon-servant").moves


def test_there_is_one_action_before_the_fight_and_one_after_each_round():
    t = bard("acid", "acid").fight("knight").play("flask:acid")
    assert "flask:acid" not in t.moves
    assert t.play("attack", 5).play("flask:acid").foes == [4]


def test_a_surprised_hero_has_no_opening_action():
    assert {"ambush", "flask:acid"}.isdisjoint(Table("fighter", "acid").fight("orc", surprised=True).moves)


def test_escape_costs_one_hit_from_the_target_with_its_specials_and_pays_nothing():
    t = bard().fight("troll", "orc").play("escape", 3)
    assert (t.scene, t.hero.wounds, t.hero.xp) == ("town", 2, 0)


def test_escape_warns_when_it_could_kill_and_can_be_forbidden():
    assert [bard(wounds=n).fight("troll").moves["escape"].perilous for n in (0, 1)] == [False, True]
    assert not any(
        move.startswith("escape") for move in bard("smoke-bomb").fight("orc", no_escape=True).moves
    )


def test_a_smoke_bomb_spares_the_hit_but_not_the_poison_owed():
    t = bard("smoke-bomb").fight("poisonous-snake").play("attack", 1).play("escape:smoke-bomb")
    assert (t.scores, t.kit) == ((1, 2), [])


def test_a_hero_who_flees_goes_back_the_way_they_came():
    t = bard()
    home = t.game.campaign.hex
    t.stand_at(next(spot for spot in t.game.world.neighbours(home) if not t.game.site_at(spot)))
    assert t.fight("orc").play("escape").game.campaign.hex == home


def test_fight_on_runs_to_the_end_or_until_a_round_could_kill():
    assert bard().fight("orc").play("fight-on", 4, 1, 4, 4).hero.xp == 1
    t = bard().fight("orc").play("fight-on", 1, 4, 1)
    assert (t.foes, t.hero.vitality, "fight-on" in t.moves) == ([2], 1, False)


def test_fight_on_counts_the_poison_that_a_bite_would_leave():
    assert "fight-on" not in bard().fight("giant-spider").moves


@pytest.mark.parametrize(
    ("move", "dice", "xp", "gold"),
    [("sneak", [6], 1, 25), ("talk", [1, 6], 1, 25), ("bribe", [], 0, 19), ("run", [6], 0, 25)],
)
def test_foes_overcome_without_a_fight_pay_experience_but_bribes_and_flight_do_not(move, dice, xp, gold):
    t = bard().meet("orc", blocking=True).play(move, *dice)
    assert (t.scene, t.hero.xp, t.hero.gold, t.hero.wounds) == ("town", xp, gold, 0)


def test_failing_to_slip_past_loses_the_opening_action():
    t = Table().meet("orc").play("sneak", 1)
    assert (t.scene, "ambush" in t.moves) == ("fight", False)
