import json
from typing import get_args

import pytest

from rules.formats.homebrew.places import plan_from_dungeon
from rules.formats.homebrew.reading import read
from rules.formats.homebrew.text import ReadError
from rules.world.map import Theme
from rules.world.plan import DoorKind, depths


def cellar(door_type=1, extra=(), **changes):
    """A hall, a corridor that turns a corner to a vault, and a secret closet. The entrance is drawn last."""
    doors = [(0, 0, 0, 1, 3), (2, 2, 1, 0, door_type), (5, 3, 0, 1, 0), (-2, 2, -1, 0, 6)]
    rects = [(4, 4, 3, 3), (3, 2, 3, 1), (-5, 1, 3, 3), (-1, 1, 3, 3), *extra]
    drawing = {
        "title": "The Cellar",
        "story": "It <i>drips</i>.",
        "rects": [dict(zip("xywh", rect, strict=True)) for rect in rects + [(*d[:2], 1, 1) for d in doors]],
        "doors": [{"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind} for x, y, dx, dy, kind in doors],
        "notes": [{"text": "A barrel of eels.", "ref": "1", "pos": {"x": 5.5, "y": 5.5}}],
    }
    return read(json.dumps(drawing | changes).encode())


def test_rooms_are_joined_through_their_corridors_starting_at_the_entrance():
    dungeon = cellar()
    corners = [(room.x, room.y) for room in dungeon.rooms]
    assert (dungeon.name, dungeon.text, corners[0], len(corners)) == ("The Cellar", "It drips.", (-1, 1), 3)
    assert {corners[door.b]: (door.a, door.kind, door.path) for door in dungeon.doors} == {
        (4, 4): (0, "door", ((2, 2), (3, 2), (4, 2), (5, 2), (5, 3))),
        (-5, 1): (0, "secret", ((-2, 2),)),
    }


@pytest.mark.parametrize(
    ("door_type", "kind"),
    [(0, "open"), (2, "open"), (4, "stuck"), (5, "locked"), (7, "locked"), (9, "open"), (42, "door")],
)
def test_door_types_become_our_doors(door_type, kind):
    assert [door.kind for door in cellar(door_type).doors if len(door.path) > 1] == [kind]


def test_a_room_with_no_way_in_and_a_note_in_no_room_are_named_and_left_out():
    dungeon = cellar(extra=[(20, 20, 3, 3)], notes=[{"text": "Lost", "pos": {"x": 50, "y": 50}}])
    assert len(dungeon.rooms) == 3
    assert dungeon.warnings == (
        "The note “Lost” is in no room, and was left out.",
        "The room at 20, 20 has no way in, and was left out.",
    )


@pytest.mark.parametrize("theme", get_args(Theme))
@pytest.mark.parametrize("tier", [1, 4])
def test_a_stocked_dungeon_keeps_its_notes_and_every_room_can_be_reached(theme, tier):
    plan = plan_from_dungeon(cellar(), theme, tier, "seed")
    assert (plan.name, plan.text) == ("The Cellar", "It drips.")
    assert set(depths(0, plan.doors, get_args(DoorKind))) == {0, 1, 2}
    assert all(room.name and room.text for room in plan.rooms)
    assert [room.text for room in plan.rooms if room.master and room.foes] == ["A barrel of eels."]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rects": [{"x": 0, "y": 1, "w": 3}]}, "rects, entry 1, h: is required"),
        ({"rects": [{"x": -1, "y": 1, "w": 3, "h": 3}]}, "at least two rooms"),
        ({"rects": [{"x": 0, "y": 1, "w": 9999, "h": 9999}]}, "at most 100,000 squares"),
    ],
)
def test_a_faulty_dungeon_says_what_is_wrong(changes, message):
    with pytest.raises(ReadError, match=message):
        cellar(**changes)
