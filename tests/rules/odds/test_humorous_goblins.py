"""The four strains. A Bard rolls one die to attack or for Strength, and two to resist magic."""

from collections import Counter

import pytest

from rules.campaign import fog
from rules.campaign.calendar import pass_days
from rules.combat import rounds
from rules.combat.fight import Fight, Foe
from rules.engine.dice import Dice, ScriptedDice
from rules.engine.referee import Referee
from rules.hero.traits import Condition
from rules.odds.prospects import outlook
from tests.rules.standard import MONSTERS
from tests.rules.table import Table

HIT, MISS = 6, 1


def bard(strain, *items, **sheet):
    return Table("bard", "sword", *items, **{"base_vitality": 9, **sheet}).fight(f"{strain}-goblin")


@pytest.mark.parametrize(
    ("strain", "morale"), [("sanguine", 9), ("choleric", 11), ("phlegmatic", 9), ("melancholic", 7)]
)
def test_four_hit_dice_at_armour_class_twelve_or_thirteen_convert_by_the_table(strain, morale):
    goblin = MONSTERS[f"{strain}-goblin"]
    assert (goblin.difficulty, goblin.vitality, goblin.morale) == (4, 5, morale)


def test_a_sanguine_goblin_that_wins_the_grapple_twice_ends_up_inside_you():
    table = bard("sanguine").play("attack", HIT, 3).play("attack", HIT, 4).reload()
    assert not table.hero.conditions
    table.play("attack", MISS, 3)
    assert not table.hero.fighting
    assert table.hero.suffers("goblin-within")
    assert (table.hero.xp, table.hero.foes_beaten) == (0, 0)


def test_the_card_of_a_fused_goblin_says_where_it_went():
    table = Table("bard", "sword", base_vitality=9).fight("sanguine-goblin", "orc")
    table.play("attack", HIT, HIT, 3).play("attack", MISS, HIT, 3)
    assert "Inside you" in repr(table.turn.prompt.foes[0])


def sick(disease, **sheet):
    return Table("bard", conditions=(Condition(disease),), **{"base_vitality": 9, **sheet})


def wait(table, days, *faces):
    dice = ScriptedDice(faces)
    pass_days(Referee(dice), table.game, days)
    assert not dice.left
    return table.reload().hero.vitality


@pytest.mark.parametrize(("vitality", "left"), [(9, 6), (3, 1), (1, 1)])
def test_a_goblin_hatches_on_the_twenty_first_day_and_leaves_its_host_alive(vitality, left):
    table = sick("goblin-within", base_vitality=vitality)
    assert [wait(table, 20), wait(table, 1), wait(table, 30)] == [vitality, left, left]
    assert not table.hero.conditions


def test_sallow_sickness_mounts_up_until_a_test_is_passed_and_burns_out_in_a_week():
    table = sick("sallow-sickness")
    assert [wait(table, 1, face) for face in (3, 3, 4, 3)] == [8, 5, 5, 4]
    assert wait(table, 10, 4, 4, 3) == 3
    assert not table.hero.conditions


def test_a_baboon_that_has_bitten_hinders_you_until_you_win_an_exchange():
    table = Table("bard", "sword", base_vitality=9).fight("trained-baboon")
    assert table.play("attack", MISS).moves["attack"].stakes.check.needed == 5
    assert table.play("attack", 4).hero.vitality == 7
    assert table.play("attack", 5).moves["attack"].stakes.check.needed == 4


def test_a_sanguine_goblin_thrown_off_twice_stops_grappling():
    table = bard("sanguine").play("attack", MISS, 3).play("attack", MISS, 4).play("attack", MISS, 4)
    table.play("attack", MISS).play("escape")
    assert not table.hero.conditions


@pytest.mark.parametrize(("save", "caught"), [(3, True), (4, False)])
def test_a_choleric_goblins_first_hit_is_an_infecting_touch_and_the_rest_are_heavy(save, caught):
    table = bard("choleric").play("attack", MISS)
    assert (table.hero.vitality, table.hero.conditions) == (8, ())
    assert table.play("attack", MISS, 3).hero.vitality == 6
    assert table.play("escape", 4, save).hero.suffers("sallow-sickness") == caught


def test_a_ring_of_health_needs_no_test_against_the_infection():
    assert not bard("choleric", "health ring").play("escape").hero.conditions


def test_a_choleric_goblin_shrugs_off_half_your_blows():
    assert bard("choleric").play("attack", HIT, 3).play("attack", HIT, 4).foes == [4]


def test_a_melancholic_goblin_sings_three_times_and_only_then_attacks():
    table = bard("melancholic", base_will=5)
    assert [table.play("attack", MISS).scores for _ in range(4)] == [(9, 4), (9, 3), (9, 2), (8, 2)]


@pytest.mark.parametrize(("dice", "stays"), [((3, 4), True), ((4, 4), False)])
def test_a_melancholic_goblin_bruises_easily_and_runs_above_its_morale(dice, stays):
    table = bard("melancholic").play("attack", HIT, 4)
    assert table.foes == [3]
    assert table.play("attack", HIT, 3, *dice).hero.fighting == stays


def test_a_melancholic_goblin_cannot_be_ambushed():
    assert "ambush" in Table("fighter").fight("sanguine-goblin").moves
    assert "ambush" not in Table("fighter").fight("melancholic-goblin").moves


@pytest.mark.parametrize("implacable", [False, True])
def test_nobody_sneaks_up_on_a_band_with_a_melancholic_goblin_in_it(implacable):
    assert "sneak" in Table().meet("orc", "sanguine-goblin", implacable=implacable).moves
    watched = Table().meet("orc", "melancholic-goblin", implacable=implacable).moves
    assert ("sneak" in watched, "talk" in watched) == (False, True)


def test_a_sanguine_goblin_attacks_only_once_it_has_given_up_grappling():
    table = bard("sanguine")
    assert [table.play("attack", MISS, *grip).hero.vitality for grip in ([4], [4], [])] == [9, 9, 8]


def test_a_goblin_that_is_using_its_power_need_not_be_held_off():
    table = Table("bard", "sword").fight("orc", "melancholic-goblin")
    assert table.play("attack", HIT).scores == (3, 2)


def test_a_round_is_not_perilous_while_the_goblin_only_sings():
    table = bard("melancholic", base_vitality=1, base_will=4)
    warnings = [table.play("attack", MISS).moves["attack"].perilous for _ in range(3)]
    assert warnings == [False, False, True]


def test_a_phlegmatic_goblin_casts_two_spells_of_each_level_and_only_then_attacks():
    table = bard("phlegmatic")
    # Magic Missile, Sleep, the dog and the cloud, with every save failed.
    for dice, scores in (
        ([3, 1], (8, 3)),
        ([4, 1, 1], (8, 2)),
        ([1, 1, 1], (7, 2)),
        ([1, 1], (6, 2)),
        ([], (5, 2)),
    ):
        assert table.play("attack", MISS, *dice).reload().scores == scores


def test_each_of_the_nine_sets_of_four_spells_is_as_likely_as_the_next():
    hero, seen = Table(base_vitality=9).hero, Counter()
    for seed in range(900):
        ref, fight = Referee(Dice(str(seed))), Fight(monsters=(MONSTERS["phlegmatic-goblin"],))
        for _ in range(4):
            fight.put(0, fight.foes[0]._replace(vitality=5))
            rounds.fight_round(ref, hero.copy(), fight)
        # Wall of Fog allows no save, so it is known by being absent.
        seen[frozenset(event.text for event in ref.events if event.text.startswith("Save against"))] += 1
    assert sorted(map(len, seen)) == [3] * 6 + [4] * 3
    assert all(70 < times < 130 for times in seen.values())


def test_charm_person_costs_the_next_rounds_blow():
    table = bard("phlegmatic").play("attack", MISS, 1, 3, 3)
    assert table.play("attack", 1, 6).foes == [5]
    assert table.play("attack", HIT, 1, 6, 6).foes == [4]


def test_wall_of_fog_hinders_until_a_test_is_passed():
    table = (
        bard("phlegmatic").play("attack", MISS, 3, 6).play("attack", MISS, 6, 6, 6).play("attack", MISS, 6)
    )
    assert table.play("attack", 4, 6, 6).foes == [5]
    assert table.play("attack", 5).play("attack", 4).foes == [3]


def test_the_odds_against_a_singing_goblin_count_no_blows():
    table = bard("melancholic", base_vitality=1, base_will=3)
    table.game.stack[-1].put(0, Foe(1, morale_tested=True))
    # Three free swings at even odds, and then one on which everything hangs.
    assert outlook(table.game).moves["attack"].chance == pytest.approx(15 / 16)


@pytest.mark.parametrize(
    ("strain", "dice", "fighting", "opening"),
    [
        ("choleric", (1, 1), True, False),
        ("choleric", (1, 2), True, True),
        ("sanguine", (2, 3), True, True),
        ("melancholic", (3, 3), False, False),
        ("phlegmatic", (1, 1), True, True),
        ("phlegmatic", (1, 2), False, False),
    ],
)
def test_a_greeting_is_answered_by_a_reaction_roll(strain, dice, fighting, opening):
    table = Table().meet(f"{strain}-goblin", treasure=1).play("greet", *dice)
    assert (table.scene, "ambush" in table.moves) == ("fight" if fighting else "town", opening)
    assert table.hero.xp == 0


@pytest.mark.parametrize(
    ("strain", "dice", "rumours"),
    [("sanguine", (4, 4), 0), ("sanguine", (4, 5), 1), ("phlegmatic", (5, 6), 0), ("phlegmatic", (6, 6), 1)],
)
def test_a_talkative_goblin_tells_of_somewhere_new(strain, dice, rumours):
    table = Table().meet(f"{strain}-goblin")
    unheard = len(fog.unheard_of(table.game))
    assert unheard - len(fog.unheard_of(table.play("greet", *dice).game)) == rumours


def test_a_greeting_shows_its_chance_and_is_not_for_foes_who_know_you():
    chances = [
        Table().meet(f"{strain}-goblin").moves["greet"].chance for strain in ("sanguine", "phlegmatic")
    ]
    assert chances == pytest.approx([26 / 36, 35 / 36])
    assert "greet" not in Table().meet("sanguine-goblin", alert=True).moves
    assert "greet" not in Table().meet("orc").moves
