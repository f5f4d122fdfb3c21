"""What a journey shows before it begins and on the way: deadlines, distance and the course."""

import pytest

from rules.campaign import fog
from rules.campaign.hexset import NOWHERE
from rules.campaign.march import March
from rules.campaign.things import Quest
from tests.rules.travel.country import FOOD, START, Country

pytestmark = pytest.mark.usefixtures("plain_tables")

TITLE = "A cheese for Endby"
# Nine hexes of plains: a day each by the book, four to a day by points, and 90 km at 39 a day by watches.
NIGHTS = {"days": 9, "points": 2, "watches": 2}
END = START + 9


def late(move):
    return any(trouble.kind == "deadline" for trouble in move.stakes.troubles)


def hired(travel, days, kind="delivery", goal=END):
    t = Country(travel, "", *FOOD, town=9, base_will=30, day=1)
    t.game.campaign.quests = (Quest("job", kind, TITLE, "", "Odo", goal, 5, 1, t.hero.day + days),)
    return t


@pytest.mark.parametrize("travel", NIGHTS)
def test_a_journey_that_is_just_in_time_gives_no_warning_and_is_paid(travel):
    t = hired(travel, NIGHTS[travel])
    assert not late(t.moves[f"journey:{END}"])
    assert (t.luckily(f"journey:{END}").progress, t.hero.gold) == ((9, NIGHTS[travel]), 30)


@pytest.mark.parametrize("travel", NIGHTS)
def test_a_journey_that_is_a_day_too_long_warns(travel):
    assert late(hired(travel, NIGHTS[travel] - 1).moves[f"journey:{END}"])


@pytest.mark.parametrize(("travel", "hexes"), [("days", 1), ("points", 5), ("watches", 4)])
def test_a_journey_stops_in_the_hex_where_its_job_expires_and_is_not_offered_again(travel, hexes):
    t = hired(travel, 0)
    t.luckily(f"journey:{END}")
    assert (t.progress, t.game.jobs, t.game.campaign.heading) == ((hexes, 1), (), None)


def test_a_job_elsewhere_stops_the_journey_too_but_the_hero_can_press_on():
    t = hired("days", 2, "survey", START - 100)
    assert late(t.moves[f"journey:{END}"])
    assert (t.luckily(f"journey:{END}").progress, t.game.campaign.heading) == ((3, 3), END)


def test_a_journey_stops_as_soon_as_hard_ground_puts_a_job_out_of_reach():
    t = hired("watches", 2)
    t.game.world.terrain.update(dict.fromkeys((START + 2, START + 3), "mountains"))
    t.game.campaign.seen = NOWHERE.plus([START, START + 1])
    assert not late(t.moves[f"journey:{END}"])
    # 90 km becomes 110, which still fits three days' 117, and then 130 when the second peak is seen.
    t.luckily(f"journey:{END}")
    assert (t.progress, len(t.game.jobs)) == ((2, 1), 1)
    assert late(t.moves[f"journey:{END}"])


def test_on_a_jobs_last_day_the_stage_and_each_step_say_so():
    t = hired("days", 1)
    assert (late(t.ahead), "Last day for" in t.facts) == (False, False)
    t.stroll(1)
    assert (late(t.ahead), TITLE in t.facts["Last day for"]) == (True, True)


def test_by_watches_the_way_to_go_is_what_it_takes_from_the_day():
    t = Country("watches", "forest", *FOOD)
    t.game.campaign.heading = START + 1
    assert (t.facts["To go"], t.facts["Left today"]) == ("20 km", "39 km")
    assert t.stroll(1).facts["Left today"] == "19 km"


def test_by_watches_unseen_ground_is_not_given_away():
    t = Country("watches", "forest mountains", *FOOD)
    t.game.campaign.seen, t.game.campaign.heading = NOWHERE.plus([START, START + 1]), START + 2
    t.game.campaign.march = March(course=(START, START + 1, START + 2))
    assert t.facts["To go"] == "At least 30 km"


def test_a_course_is_on_the_map_from_its_first_stroke_until_it_is_left():
    t = Country("points", "", *FOOD, town=1).play("plot")
    for spot in range(START + 1, START + 6):
        t.play(f"plot:{spot}")
    view = fog.map_view(t.play("back").game, 3)
    assert (view.course, view.pencil) == (tuple(range(START, START + 5)), START + 4)
    assert START + 7 in view.terrain
    plotted = t.game
    assert fog.map_view(t.play("leave").game).course == ()
    t.game = plotted
    view = fog.map_view(t.luckily("follow").game)
    assert (view.course, view.pencil) == (tuple(range(START + 1, START + 5)), None)
    assert fog.map_view(t.stroll(1).game).course == ()


def test_a_journey_says_when_it_will_stop_and_then_why_it_did():
    t = Country("days", "", town=9, base_will=1, day=1, strain=1, base_vitality=9)
    assert "0 Will" in t.moves[f"journey:{END}"].hint
    t.luckily(f"journey:{END}")
    assert (t.progress[0], t.game.recent[-1].code) == (1, "journey.worn-out")


def test_a_journey_goes_on_past_foes_who_scatter():
    t = Country("days", "", town=2, base_vitality=30, base_will=20).play(f"journey:{START + 2}", 1, 6)
    assert (t.progress, "meeting.gave-way" in t.codes) == ((2, 2), True)
