"""A day's first hex rolls the terrain's table and then for an encounter. Later ones roll only the second."""

import pytest

from rules.hero.traits import Condition
from rules.world.hexes import distance
from tests.rules.table import Table
from tests.rules.travel.country import FOOD, START, Country

pytestmark = pytest.mark.usefixtures("plain_tables")


def points(strip="", *items, **more):
    return Country("points", strip, *FOOD, *items, **more)


@pytest.mark.parametrize("strip", ["plains plains plains plains", "forest hills", "forest plains plains"])
def test_four_points_are_a_day(strip):
    hexes = len(strip.split())
    t = points(strip).stroll(hexes)
    assert (t.progress, t.facts["Points"], t.food) == ((hexes, 0), "0 of 4", 3)
    assert t.stroll(1).progress == (hexes + 1, 1)


def test_a_hard_hex_leaves_half_a_middling_one_for_the_morning():
    t = points("mountains forest").stroll(1)
    assert (t.ahead.stakes.price.points, t.ahead.worst.days) == (2, 1)
    assert (t.stroll(1).progress, t.facts["Points"]) == ((2, 1), "3 of 4")


def test_a_part_crossed_hex_outlasts_a_disturbed_night_and_a_save():
    t = points("mountains forest").stroll(1).go(1, 6)
    assert (t.progress, t.doing) == ((1, 1), "meeting")
    t.game.stack.clear()
    assert t.reload().ahead.stakes.price.points == 1


@pytest.mark.parametrize(
    ("road", "forced", "horse", "hexes"),
    [(1, 0, 0, 5), (0, 1, 0, 6), (1, 1, 0, 7), (0, 0, 1, 5), (0, 1, 1, 8), (1, 1, 1, 9)],
)
def test_roads_forcing_and_a_mount_lengthen_the_day(road, forced, horse, hexes):
    t = points("", *["horse"] * horse, road=road).stroll(4)
    if forced:
        t.play("force")
    assert t.stroll(hexes - 4).progress == (hexes, 0)
    assert t.stroll(1).progress == (hexes + 1, 1)


def test_a_horse_is_no_help_in_mountains():
    assert points("mountains", "horse").stroll(1).facts["Points"] == "1 of 4"


def test_foul_weather_and_a_full_pack_each_add_a_point():
    assert points(foul=True).ahead.stakes.price.points == 2
    assert points("", *["rope"] * 7, foul=True).ahead.stakes.price.points == 3


def test_marching_on_after_a_forced_day_costs_will_and_forcing_again_vitality():
    t = points().stroll(4).play("force").stroll(2)
    assert t.scores == (3, 3)
    assert t.stroll(4).scores == (3, 2)
    assert t.play("force").scores == (2, 2)


def test_nothing_heals_after_a_second_forced_day_until_a_day_of_rest():
    t = points("", "healing-salve", wounds=1).stroll(4).play("force").stroll(2)
    assert {"use:healing-salve", "cast:cure"} <= set(t.moves)
    t.stroll(4).play("force")
    assert {"use:healing-salve", "cast:cure"}.isdisjoint(t.moves)
    assert t.luckily("camp").play("use:healing-salve").hero.wounds == 1


def test_a_worn_out_hero_needs_the_inn_before_the_healer():
    t = Table("bard", wounds=2, conditions=(Condition("worn-out"),))
    assert "healer" not in t.moves
    assert t.lucky("rest").hero.wounds == 0


def test_a_worn_out_hero_gains_nothing_from_a_vampire_weapon():
    t = Table("bard", "vampire sword", wounds=1, conditions=(Condition("worn-out"),))
    assert t.fight("orc").play("attack", 6).hero.wounds == 1


def test_a_hero_who_dreamed_of_never_being_surprised_is_not_surprised_in_camp():
    t = points(conditions=(Condition("unstartled"),)).stroll(1).play("halt", 1)
    assert {"sneak", "talk"} <= set(t.moves)
    assert not t.game.stack[-1].terms.surprised


@pytest.mark.parametrize(("hexes", "label", "days"), [(0, "Rest for a day", 1), (1, "Rest all tomorrow", 2)])
def test_a_rest_says_so_when_it_must_wait_for_tomorrow(hexes, label, days):
    t = points(strain=1).stroll(hexes)
    assert (t.moves["camp"].label, t.moves["camp"].stakes.price.days) == (label, days)


def test_a_full_day_of_rest_ends_the_cost_of_forcing():
    t = points(strain=1).stroll(4).play("force").luckily("camp")
    assert (t.progress, t.conditions, t.scores, t.food) == ((4, 2), set(), (3, 3), 2)


@pytest.mark.parametrize(("faces", "lives"), [((3, 6, 6), True), ((2, 4, 6, 6), True), ((2, 3, 6), False)])
def test_a_forced_animal_may_founder_and_then_has_a_saving_throw(faces, lives):
    assert ("mule" in points("", "mule").stroll(4).play("force").play("halt", *faces).kit) == lives


@pytest.mark.parametrize(("face", "left"), [(3, "4 of 4"), (2, "3 of 4")])
def test_an_ill_tended_animal_costs_a_point_next_morning(face, left):
    assert points("", "mule").stroll(1).play("halt", face, 6).facts["Points"] == left


@pytest.mark.parametrize(("ground", "score"), [("plains", 1), ("forest", 2), ("swamp", 3)])
def test_encounters_are_score_in_six(ground, score):
    assert points(ground).go(6, score).doing in ("meeting", "passage")
    assert points(ground).go(6, score + 1).doing is None


def test_the_day_ration_eases_the_will_roll_and_is_not_eaten_twice():
    t = points().go(2, 6)
    assert (t.scores, t.food) == ((3, 2), 3)


@pytest.mark.parametrize(
    ("vigil", "face", "surprised"), [(0, 3, True), (0, 4, False), (1, 2, True), (1, 3, False)]
)
def test_keeping_watch_makes_surprise_two_in_six(vigil, face, surprised):
    t = points().stroll(1)
    if vigil:
        t.play("vigil")
    assert t.play("halt", 1, face).game.stack[-1].terms.surprised == surprised


def test_keeping_watch_costs_a_point_each_morning():
    assert points().stroll(1).play("vigil").play("halt", 6).facts["Points"] == "3 of 4"


def test_scouting_costs_a_point_and_can_be_done_once():
    t = points().play("scout")
    assert (t.facts["Points"], "scout" in t.moves) == ("3 of 4", False)
    assert t.event("scout.saw").values["sky"] == "scout.fair"


@pytest.mark.parametrize(("face", "found"), [(6, True), (5, False)])
def test_searching_is_one_in_six_for_a_point(face, found):
    t = points().play("search", face)
    assert bool(t.doing) == found
    t.game.stack.clear()
    assert t.facts["Points"] == "3 of 4"


def test_each_landmark_costs_the_score_again_and_they_run_out():
    t, found = points("forest").stand_at(START + 1).play("roam"), 0
    assert t.game.campaign.march.spent == 20
    while t.doing:
        found += 1
        t.game.stack.clear()
        if "roam" in t.moves:
            t.play("roam")
    assert 1 <= found <= 2
    assert "roam" not in t.moves


def test_foraging_takes_the_day_and_leaves_the_hex_bare():
    t = Country("points").play("forage", 1, 6, 6)
    assert (t.progress, t.conditions, "forage" in t.moves) == ((0, 1), set(), False)
    assert Country("points").play("forage", 5, 5, 6).conditions == {"unfed"}


def test_foraging_on_a_part_spent_day_takes_the_rest_of_it_and_is_no_test_of_skill():
    t = points().stroll(1)
    assert (t.moves["forage"].stakes.check, t.moves["forage"].worst.days) == (None, 1)
    assert t.play("forage", 6).progress == (1, 1)


def test_an_inn_resets_the_day_and_gives_breakfast():
    t = Country("points", town=4).stroll(4).play("inn")
    assert (t.facts["Points"], t.conditions) == ("4 of 4", set())
    assert t.stroll(1).conditions == set()


def test_a_straight_course_goes_through_what_the_easiest_way_goes_round():
    goal = START + 3
    assert START + 1 not in points("swamp swamp", town=3).luckily(f"journey:{goal}").game.campaign.trail
    t = points("swamp swamp", town=3).play("plot").luckily(f"straight:{goal}")
    assert t.game.campaign.trail[-3:] == (START + 1, START + 2, goal)


def test_a_plotted_route_is_followed_and_survives_an_interruption():
    t = points().play("plot")
    for move in ("plot:602", "plot:601", "back", "plot:603", "plot:503"):
        t.play(move)
    t.reload().play("follow", 1)
    assert t.game.campaign.hex == 602
    t.game.stack.clear()
    assert distance(602, 503) == 1
    assert t.luckily("journey:503").game.campaign.trail[-3:] == (602, 603, 503)


@pytest.mark.parametrize(("town", "when"), [(1, "mid-morning"), (2, "noon"), (4, "dusk")])
def test_the_chronicle_gives_the_time_of_an_arrival(town, when):
    t = Country("points", "", "food", town=town).stroll(town)
    (line,) = (event for event in t.turn.events if event.code.startswith("arrival."))
    assert line.values["when"] == f"when.{when}"
