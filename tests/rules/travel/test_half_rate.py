import pytest

from rules.hero.traits import Condition
from tests.rules.table import Table
from tests.rules.travel.country import FOOD, Country

EXHAUSTED = (Condition("exhausted"),)


def test_an_exhausted_hero_needs_two_points_of_healing_for_each_vitality():
    t = Table(conditions=EXHAUSTED, wounds=2, gold=40)
    assert [t.play("healer").reload().hero.vitality for _ in range(4)] == [1, 2, 2, 3]


def test_a_night_at_the_inn_restores_the_full_rate():
    assert Table(conditions=EXHAUSTED, wounds=2).play("inn").play("healer").hero.vitality == 2


@pytest.mark.parametrize(("hexes", "vitality"), [(0, 2), (1, 1)])
def test_marching_on_footsore_halves_healing(hexes, vitality):
    t = Country("points", "", *FOOD, conditions=(Condition("footsore"),), wounds=2).stroll(hexes)
    assert t.play("cast:cure").hero.vitality == vitality
