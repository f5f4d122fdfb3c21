"""Ink in the eyes and ale in the legs. A Bard rolls one die in melee and one to dodge."""

import pytest

from rules.combat.monsters import Monster
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.hero.traits import Condition
from rules.odds.prospects import outlook
from tests.rules.standard import MONSTERS, band
from tests.rules.table import Table

HIT, MISS = 6, 1
SQUID = Monster(**{**MONSTERS["orc"].model_dump(), "vitality": 9, "specials": ("ink",)})
DRUNK = (Condition("pot-valiant"), Condition("unsteady"))


def facing_ink(*items, others=()):
    table = Table("bard", "sword", *items, base_vitality=9, wounds=1)
    table.game.push(Meeting(monsters=(SQUID, *band(others)), terms=Terms("Ink")))
    return table.play("fight")


def test_ink_takes_the_place_of_an_attack_and_can_be_dodged():
    table = facing_ink().play("attack", MISS, 4)
    assert table.hero.vitality == 8
    assert table.play("attack", HIT).foes == [8]


@pytest.mark.parametrize(("face", "lost"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_ink_costs_one_to_three_rounds(face, lost):
    table = facing_ink().play("attack", MISS, 3, face).reload()
    assert table.hero.dazed == lost
    assert table.play("attack", HIT).play("attack", HIT).foes == [8 if lost == 1 else 9]


def test_an_inked_hero_can_be_hit_and_can_run_but_can_use_nothing():
    kit = ("potion-of-healing", "smoke-bomb")
    uses = {"use:potion-of-healing", "escape:smoke-bomb"}
    assert uses <= set(facing_ink(*kit).play("attack", MISS, 4).moves)
    table = facing_ink(*kit).play("attack", MISS, 3, 6)
    assert uses.isdisjoint(table.moves)
    assert table.play("attack", MISS).hero.vitality == 7
    assert table.play("escape").hero.dazed == 0


def test_ink_spoils_a_blow_at_any_foe():
    table = facing_ink(others=["orc"]).play("attack", MISS, HIT, 3, 1).play("target:1")
    assert table.play("attack", HIT, HIT).foes == [9, 3]


def test_a_waterskin_washes_ink_off_in_one_round():
    assert facing_ink("waterskin").play("attack", MISS, 3).hero.dazed == 1


@pytest.mark.parametrize(("guard", "vitality"), [(2, 2), (3, 3)])
def test_ale_adds_a_die_to_hit_and_gives_the_target_a_free_hit_one_round_in_three(guard, vitality):
    table = Table("bard", "sword", conditions=DRUNK).fight("orc").play("attack", MISS, HIT, guard)
    assert (table.foes, table.hero.vitality) == ([2], vitality)


def test_ale_is_no_help_in_holding_off_a_second_foe():
    table = Table("bard", "sword", conditions=DRUNK).fight("orc", "orc").play("attack", HIT, HIT, MISS, 6)
    assert table.hero.vitality == 2


def test_the_odds_and_the_warning_count_the_ale():
    table = Table("bard", "sword", conditions=DRUNK, base_vitality=1).fight("orc")
    # Three hits running on two dice, and a guard kept up after the first two.
    assert outlook(table.game).moves["attack"].chance == pytest.approx((3 / 4) ** 3 * (2 / 3) ** 2)
    assert Table("bard", conditions=DRUNK, base_vitality=2).fight("orc").moves["attack"].perilous
    assert not Table("bard", base_vitality=2).fight("orc").moves["attack"].perilous
