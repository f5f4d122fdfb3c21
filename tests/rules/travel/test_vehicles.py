"""A priest on foot loses 2 Will to a 2 on the plains, and crosses four hexes of them a day by points."""

import pytest

from tests.rules.travel.country import FOOD, Country


@pytest.mark.parametrize("kit", [["hoverboard"], ["penny-farthing"], ["hoverboard", "horse"]])
def test_a_vehicle_saves_one_will_a_day_in_place_of_a_horse(kit):
    assert Country("days", "", *kit).go(2).scores == (3, 2)


@pytest.mark.parametrize(
    ("travel", "vehicle", "hexes"),
    [("points", "hoverboard", 8), ("points", "penny-farthing", 8), ("watches", "penny-farthing", 7)],
)
def test_a_vehicle_doubles_a_days_distance(travel, vehicle, hexes):
    t = Country(travel, "", vehicle, *FOOD).stroll(hexes)
    assert (t.progress, t.stroll(1).progress) == ((hexes, 0), (hexes + 1, 1))


@pytest.mark.parametrize(
    ("vehicle", "road", "left"),
    [
        ("hoverboard", False, "2.5 of 4"),
        ("penny-farthing", False, "1 of 4"),
        ("penny-farthing", True, "3.5 of 5"),
    ],
)
def test_in_the_mountains_a_bicycle_needs_a_road_and_a_hoverboard_does_not(vehicle, road, left):
    assert Country("points", "mountains", vehicle, *FOOD, road=road).stroll(1).facts["Points"] == left
