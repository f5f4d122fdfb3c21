"""Resting until healed, whatever ails the hero."""

import pytest

from rules.campaign.things import Quest
from rules.engine.dice import ScriptedDice
from rules.hero.traits import Condition
from rules.play import play
from tests.rules.standard import CONDITIONS
from tests.rules.table import Table


def ailing(kind, since=0, **sheet):
    return Table("bard", conditions=(Condition(kind, since),), base_vitality=6, **sheet)


@pytest.mark.parametrize("kind", CONDITIONS)
def test_the_rest_ends_healed_even_if_every_die_is_a_one(kind):
    hero = play(ailing(kind, wounds=2, strain=2).game, "rest", dice=ScriptedDice([1] * 99)).game.hero
    assert (hero.vitality, hero.will) == (hero.max_vitality, hero.max_will)


def test_the_nights_that_a_sickness_adds_are_paid_for():
    # Three nights for the wound, in which one failed save opens another: three more.
    hero = ailing("sallow-sickness", wounds=1).play("rest", 1, 6, 6, 6, 6, 6).hero
    assert (hero.wounds, hero.day, hero.gold) == (0, 6, 19)


def test_a_deadline_that_only_a_setback_would_pass_is_warned_of():
    job = Quest("job", "survey", "Count the stones", "", "Odo", 101, 5, 1, deadline=4)
    well, sick = Table(wounds=1), ailing("sallow-sickness", wounds=1)
    well.game.campaign.quests = sick.game.campaign.quests = (job,)
    assert (job.title in well.moves["rest"].hint, job.title in sick.moves["rest"].hint) == (False, True)
