"""A Bard rolls one die for Strength, which the goblin inside hinders from 4+ to 5+."""

import pytest

from rules.hero.traits import Condition
from tests.rules.table import Table


def operated_on(*faces, **sheet):
    sheet = {"base_vitality": 5, **sheet}
    return Table("bard", conditions=(Condition("goblin-within"),), **sheet).play("cure:goblin-within", *faces)


def scores(table):
    return table.hero.vitality, table.hero.max_vitality, table.hero.max_will


@pytest.mark.parametrize(("faces", "after"), [((5,), (5, 5, 3)), ((4, 2), (1, 5, 3)), ((4, 3), (4, 4, 3))])
def test_the_goblin_always_comes_out_and_a_failed_test_has_its_price(faces, after):
    table = operated_on(*faces)
    assert (scores(table), table.hero.conditions, table.hero.gold) == (after, (), 15)


@pytest.mark.parametrize(("choice", "after"), [("vitality", (4, 4, 3)), ("will", (5, 5, 2))])
def test_on_a_five_or_six_the_patient_chooses_what_to_lose(choice, after):
    assert scores(operated_on(4, 5).reload().take(choice)) == after


@pytest.mark.parametrize(
    ("face", "sheet", "after"),
    [(3, {"wounds": 4}, (1, 4, 3)), (3, {"base_vitality": 1}, (1, 1, 3)), (6, {"base_will": 1}, (4, 4, 1))],
)
def test_surgery_never_kills_or_takes_a_score_below_one(face, sheet, after):
    assert scores(operated_on(1, face, **sheet)) == after
