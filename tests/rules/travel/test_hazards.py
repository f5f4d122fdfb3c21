import pytest

from rules.content.ruleset import STANDARD
from rules.hero.traits import Condition
from rules.story.scenes.effects.hero import Hurt
from rules.story.scenes.needs import pool
from rules.story.scenes.passage import Passage
from rules.world.hexes import distance
from tests.rules.travel.country import FOOD, START, Country

pytestmark = pytest.mark.usefixtures("plain_tables")


def facing(scene, *items):
    t = Country("points", "", *items)
    t.game.push(Passage(scene=f"trail-{scene}"))
    return t


@pytest.mark.parametrize(
    ("scene", "needed", "scores", "left"),
    [
        ("crag", 6, (2, 3), 4),
        ("trunk-bridge", 6, (2, 3), 4),
        ("spate", 6, (3, 2), 3.5),
        ("fouled-rudder", 6, (3, 2), 4),
        ("windfall", 6, (3, 2), 4),
        ("press-gang", 6, (3, 3), 2),
        ("magpie-boy", 6, (3, 3), 3),
        ("hounds", 6, (3, 2), 3.5),
        ("slots", 6, (3, 3), 2),
        ("scree", 4, (2, 3), 4),
    ],
)
def test_the_quick_way_past_trouble_is_a_test_with_a_price_for_failing(scene, needed, scores, left):
    passed, failed = facing(scene).play("choice:0", needed), facing(scene).play("choice:0", needed - 1)
    assert (passed.scores, passed.rolls[0].passed) == ((3, 3), True)
    assert (failed.scores, failed.facts["Points"]) == (scores, f"{left} of 4")


def test_all_trouble_on_the_trail_has_a_way_past_that_costs_only_time():
    assert pool(STANDARD, "trail")
    for scene in pool(STANDARD, "trail"):
        last = scene.choices[-1]
        assert last.always_open and not (last.fail or last.then.find(Hurt)), scene.id


def test_a_horse_wins_a_chase_outright():
    assert facing("magpie-boy", "horse").play("choice:0").hero.gold == 30


def test_tracking_game_brings_food():
    assert facing("slots").play("choice:0", 6).food == 3


def test_a_shovel_halves_an_excavation():
    assert [move.stakes.toll.points for move in facing("buried-lid", "shovel").moves.values()] == [0.5, 1, 0]
    assert "choice:0" not in facing("buried-lid").moves


def test_a_delay_at_dusk_is_taken_from_the_morning():
    t = Country("points", "", *FOOD).stroll(4)
    t.game.push(Passage(scene="trail-crag"))
    assert t.play("choice:2").stroll(1).facts["Points"] == "2 of 4"


def test_a_failed_climb_exhausts():
    assert facing("crag").play("choice:1", 3).conditions == {"exhausted"}


def test_exhaustion_takes_will_each_morning_and_more_after_three():
    t, losses = Country("points", "", *FOOD, "food", base_will=20).stroll(1), []
    t.hero.conditions = (Condition("exhausted", t.hero.day),)
    for _ in range(4):
        before = t.hero.will
        losses.append(before - t.luckily("halt").stroll(1).hero.will)
    assert losses == [1, 1, 1, 2]
    assert t.luckily("camp").hero.suffers("exhausted") is False


def test_starvation_begins_on_the_second_day_and_ends_with_a_meal():
    t = Country("points").stroll(4)
    assert t.conditions == {"unfed"}
    assert (t.stroll(1).conditions, t.facts["Points"]) == ({"wasting", "exhausted"}, "2 of 3")
    assert t.play("edit-sheet", item="food").stroll(1).conditions == {"exhausted"}


@pytest.mark.parametrize(("face", "caught"), [(4, set()), (3, {"ague", "exhausted"})])
def test_a_night_in_a_swamp_risks_disease(face, caught):
    assert Country("points", "swamp", *FOOD).stroll(1).play("halt", face, 6).conditions == caught


def test_darkness_burns_a_torch_or_hinders():
    def forced(*items):
        return Country("points", "", "food", *items, class_="fighter").stroll(4).play("force")

    assert (forced("torch").kit, forced("torch").conditions) == ([], {"footsore"})
    assert forced("torch", "lantern", "oil").kit == ["torch", "lantern"]
    assert forced().conditions == {"footsore", "benighted"}


def test_one_new_hex_in_six_loses_the_way():
    assert Country("points", "", *FOOD, new=True).go(2, 6, 6).progress == (1, 0)
    t = Country("points", "", *FOOD, new=True).go(1, 6, 6)
    here = t.game.campaign.hex
    assert (distance(here, START), distance(here, START + 1)) == (1, 1)
    assert t.facts["Slowed by"] == "Being lost"


def test_hard_ground_is_easier_to_get_lost_in_and_a_road_impossible():
    assert "track" in Country("points", "swamp", *FOOD, new=True).go(2, 6, 6).moves
    assert Country("points", "swamp", *FOOD, new=True, road=True).go(6, 6).progress == (1, 0)


def test_a_lost_hero_pays_the_current_score_in_hours_or_tracks_a_way_out():
    def lost():
        return Country("points", "", *FOOD, new=True).go(1, 6, 6)

    extra = lost().game.campaign.march.footing.lost
    assert 1 <= extra <= 4
    assert lost().ahead.stakes.price.points == 1 + (1 + extra) / 2
    assert "track" in lost().play("track", 3).moves
    found = lost().play("track", 4)
    assert ("track" in found.moves, found.facts["Points"]) == (False, "2.5 of 4")
