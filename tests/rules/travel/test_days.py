import pytest

from rules.engine.moves import IllegalMove
from rules.hero.traits import Condition
from tests.rules.travel.country import FOOD, START, Country

pytestmark = pytest.mark.usefixtures("plain_tables")


def test_a_hex_takes_a_day_and_the_will_on_its_table():
    t = Country("days", "mountains").go(2)
    assert (t.progress, t.scores) == ((1, 1), (3, 1))


@pytest.mark.parametrize("help_", [{"class_": "traveller"}, {"road": True}])
def test_a_traveller_and_a_road_each_save_a_will(help_):
    assert Country("days", **help_).go(2).scores == (3, 2)


def test_a_horse_and_food_add_up_and_the_food_is_eaten():
    t = Country("days", "", "horse", "food").go(2)
    assert (t.scores, t.food) == ((3, 3), 0)


def test_food_is_kept_on_a_day_that_costs_nothing():
    assert Country("days", "", "food").go(6).food == 1


def test_furs_keep_out_harsh_weather():
    assert Country("days", "tundra").go(3).scores == (3, 1)
    assert Country("days", "tundra", "furs").go(3).scores == (3, 2)


def test_a_desert_day_empties_a_waterskin_or_costs_a_will():
    assert Country("days", "desert").go(6).scores == (3, 2)
    t = Country("days", "desert", "waterskin").go(6)
    assert (t.scores, t.kit) == ((3, 3), ["empty-waterskin"])


@pytest.mark.parametrize(("face", "doing"), [(1, "meeting"), (4, "passage")])
def test_what_the_table_brings_stays_out_of_settlements(face, doing):
    assert Country("days").go(face).doing == doing
    assert Country("days", town=1).go(face).doing is None


@pytest.mark.parametrize("travel", ["days", "points", "watches"])
@pytest.mark.parametrize(("gold", "left"), [(25, 23), (1, 0)])
def test_a_boat_is_paid_for_once_with_whatever_the_hero_has(travel, gold, left):
    t = Country(travel, "water water", *FOOD, gold=gold).stroll(2)
    assert (t.progress[0], t.hero.gold) == (2, left)


def test_camping_turns_a_day_and_a_ration_into_a_will():
    t = Country("days", "", "food", strain=2).play("camp")
    assert (t.progress, t.scores, t.food) == ((0, 1), (3, 2), 0)
    assert "camp" not in Country("days", strain=2).moves


@pytest.mark.parametrize(("face", "food"), [(4, 2), (3, 0)])
def test_foraging_takes_a_day_whatever_it_finds(face, food):
    t = Country("days").play("forage", face)
    assert (t.progress, t.food) == ((0, 1), food)


def test_a_hex_can_be_searched_once():
    t = Country("days").play("search", 4)
    assert t.doing in ("passage", "loot")
    t.game.stack.clear()
    assert "search" not in t.moves


def test_a_journey_runs_until_something_happens_and_can_be_resumed():
    t = Country("days", road=True).play("journey", 6, 1, hex=START + 4)
    assert (t.progress, t.doing) == ((2, 2), "meeting")
    t.game.stack.clear()
    assert t.play(f"journey:{START + 4}", 6, 6).progress == (4, 4)
    assert t.game.campaign.heading is None


@pytest.mark.parametrize("travel", ["days", "points", "watches"])
def test_a_journey_whose_first_step_could_kill_is_refused_on_its_button(travel):
    t = Country(travel, wounds=2, strain=3)
    t.game.campaign.heading = START + 4
    assert "could kill you" in t.refusal(f"journey:{START + 4}")
    assert t.ahead.perilous
    with pytest.raises(IllegalMove, match="could kill you"):
        t.play("journey", hex=START + 4)


def test_a_plotted_course_is_refused_likewise():
    t = Country("points", wounds=2, strain=3).play("plot").play(f"plot:{START + 1}")
    assert "could kill you" in t.refusal("follow")


def test_a_journey_stops_short_of_a_day_that_could_kill():
    # A 2 on the plains costs 2 Will, and could again.
    t = Country("days", wounds=2).play("journey", 2, hex=START + 4)
    assert t.progress == (1, 1)
    assert t.codes[-1] == "journey.too-risky"


def test_a_sick_hero_is_warned_of_a_day_that_the_sickness_could_make_fatal():
    t = Country("days", strain=3)
    assert not t.ahead.perilous
    t.hero.conditions = (Condition("sallow-sickness", t.hero.day),)
    assert t.ahead.perilous


@pytest.mark.parametrize("spot", [START, 9999])
def test_a_journey_to_here_or_off_the_map_is_refused(spot):
    with pytest.raises(IllegalMove):
        Country("days").play("journey", hex=spot)


@pytest.mark.parametrize(
    ("face", "country", "offered"),
    [
        (6, {}, False),
        (4, {}, False),
        (5, {}, True),
        (5, {"road": True}, False),
        (2, {"road": True}, True),
        (1, {"road": True}, True),
        (1, {"road": True, "town": 1}, False),
    ],
)
def test_a_days_roll_is_for_sale_only_when_another_face_would_be_better(face, country, offered):
    assert ("fate" in Country("days", fate=1, **country).go(face).offers) == offered
