"""A day's first hex rolls for scavenging, then the terrain's table, then a check for each watch begun."""

import pytest

from rules.engine.stakes import Trouble
from rules.hero import pools
from rules.travel.watches import arrival_after
from tests.rules.travel.country import FOOD, Country

pytestmark = pytest.mark.usefixtures("plain_tables")


def test_45_km_ends_in_the_fourth_watch_with_6_km_left():
    assert arrival_after(45) == (4, 6, 1.25)
    assert arrival_after(45).clock == "07:15"


def test_the_same_6_km_takes_three_and_three_quarter_hours_with_halts():
    assert arrival_after(45, in_sight=False).hours == 3.75
    assert arrival_after(13 + 6).clock == "17:45"


@pytest.mark.parametrize(("km", "watch"), [(13, 1), (14, 2), (39, 3), (40, 4)])
def test_part_of_a_watch_counts_as_a_watch(km, watch):
    assert arrival_after(km).watch == watch


def test_a_day_is_39_km_and_the_rest_carries_over():
    t = Country("watches", "", *FOOD, town=4).go(1, 6, 6).go(6).go(6)
    assert (t.progress, t.facts["Watch"], t.facts["Left today"], t.food) == ((3, 0), "3 of 3", "9 km", 3)
    assert (t.ahead.stakes.price.km, t.ahead.worst.days) == (10, 1)
    assert (t.go(1, 6).progress, t.facts["Left today"], t.food) == ((4, 1), "38 km", 2)
    assert t.event("watch.arrived").values == {"watch": "watch.first", "clock": "06:12"}


def test_hard_ground_takes_longer_and_so_more_checks():
    assert Country("watches", "mountains", *FOOD).go(1, 6, 6, 6, 6).facts["Left today"] == "9 km"


def test_a_check_of_one_brings_something_and_the_house_may_ask_for_three():
    assert Country("watches", "", *FOOD).go(1, 6, 2).doing is None
    assert Country("watches", "", *FOOD, checks=3).go(1, 6, 2, 2, 1).doing in ("meeting", "passage")


def test_hunger_mounts_by_the_day():
    t, seen = Country("watches", "mountains " * 6, base_vitality=9), []
    for faces in [(1, 6, 6, 6, 6), (1, 6, 6, 6), (6, 1, 6, 6)]:
        t.go(*faces)
        seen.append((pools.pool_for(t.hero, pools.Test("climbing", 2)).needed - 2, t.hero.wounds))
    assert seen == [(1, 0), (2, 1), (3, 2)]


def test_hunger_lasts_until_the_watch_of_the_meal_is_over():
    t = Country("watches").go(1, 6, 6).play("edit-sheet", item="food")
    assert (t.go(6).conditions, t.food) == (set(), 0)
    scavenger = Country("watches").go(6, 2, 6, 6)
    assert (scavenger.conditions, scavenger.food) == ({"hungry"}, 1)
    assert scavenger.go(6).conditions == set()


def test_a_step_that_would_starve_the_hero_says_so():
    t = Country("watches", "mountains mountains", wounds=2).go(1, 6, 6, 6, 6)
    assert t.ahead.perilous
    assert (t.ahead.worst.vitality, t.ahead.stakes.troubles) == (1, (Trouble("hunger"),))


@pytest.mark.parametrize(
    ("class_", "faces", "food"), [("priest", (5,), 0), ("priest", (6, 4), 4), ("traveller", (5, 4), 4)]
)
def test_scavenging_is_one_in_six_or_two_with_survival(class_, faces, food):
    assert Country("watches", "", "food", class_=class_).go(*faces, 6, 6).food == food


def test_scavenged_food_never_fills_the_pack():
    assert Country("watches", "", "food", *["rope"] * 8).go(6, 6, 6, 6).hero.load == 11


@pytest.mark.parametrize(("faces", "food"), [((5, 3), 3), ((4,), 0)])
def test_foraging_takes_the_day_and_an_extra_check(faces, food):
    t = Country("watches", "", "food").play("forage", *faces, 6, 6, 6, 6)
    assert (t.progress, t.food, "forage" in t.moves) == ((0, 1), food, not food)


def test_resting_takes_a_day_and_a_ration():
    t = Country("watches", "", "food", strain=2).play("camp", 6, 6, 6)
    assert (t.progress, t.scores, t.food) == ((0, 1), (3, 2), 0)


def test_searching_takes_a_watch():
    assert Country("watches", "", "food").play("search", 1, 6).facts["Watch"] == "2 of 3"


def test_changing_procedure_does_not_refill_the_day():
    t = Country("points", "", *FOOD).stroll(3).play("house-rules", travel="watches")
    assert (t.facts["Left today"], t.food) == ("9 km", 3)


def test_lingering_into_a_morning_that_would_kill_says_so():
    t = Country("watches", wounds=2).play("forage", 1, 6, 6, 6, 6)
    assert t.moves["search"].perilous and t.moves["forage"].perilous
    assert t.moves["forage"].worst.vitality == 1


def test_hunger_does_not_hinder_foraging():
    t = Country("watches").play("forage", 4, 6, 6, 6, 6).play("forage", 5, 3, 6, 6, 6, 6)
    assert (t.food, t.conditions, t.scores) == (2, set(), (2, 3))
