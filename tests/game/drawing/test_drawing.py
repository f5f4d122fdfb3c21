import re
from dataclasses import replace
from typing import get_args
from xml.etree.ElementTree import fromstring

import pytest
from django.utils.safestring import SafeString

from game.drawing import dungeon_map, glyphs, hex_map
from game.drawing.clocks import clock_face
from rules.world.dungeons import build_plan
from rules.world.generation import generate_world
from rules.world.hexes import around, distance
from rules.world.map import SiteKind, Terrain, Theme
from rules.world.plan import DoorKind
from rules.world.views import KnownDoor, KnownRoom, KnownSite, LevelView, Mark
from tests.game.drawing.views import level_view, map_view

HOSTILE = "\"><b a='&\x00"
WORLD = generate_world("turnip")
EVERYTHING = map_view(WORLD)
FIRST_DAY = map_view(WORLD, [WORLD.home])
PLAN = build_plan(WORLD, WORLD.lairs[-1])


def values(drawing, attribute):
    return [node.get(attribute) for node in fromstring(drawing).iter() if attribute in node.attrib]


def moves(drawing):
    return {g.get("data-move"): g.findtext("title") for g in fromstring(drawing).findall(".//*[@data-move]")}


def test_a_whole_map_numbers_exactly_the_seen_hexes():
    assert sorted(map(int, values(hex_map(FIRST_DAY), "data-hex"))) == sorted(
        [WORLD.home, *around(WORLD.home)]
    )
    assert len(values(hex_map(EVERYTHING), "data-hex")) == 24 * 18


@pytest.mark.parametrize("radius", [None, 1, 3])
def test_offered_hexes_carry_their_move_and_its_label(radius):
    offers = {spot: (f"go:{spot}", f"Walk to {spot}") for spot in around(WORLD.home)}
    assert moves(hex_map(FIRST_DAY, radius=radius, moves=offers)) == dict(offers.values())


def test_a_neighbourhood_leaves_out_distant_places_but_points_to_a_distant_goal():
    near = hex_map(replace(EVERYTHING, goals=frozenset({WORLD.lairs[-1].hex})), radius=2)
    written = " ".join(fromstring(near).itertext())
    assert WORLD.name_of(WORLD.home) in written and WORLD.lairs[-1].name not in written
    assert "#m-pointer" in values(near, "href") and "#m-goal" not in values(near, "href")


def test_a_neighbourhood_can_be_drawn_anywhere_and_stays_small():
    assert max(len(hex_map(replace(EVERYTHING, here=spot), radius=3)) for spot in WORLD.terrain) < 14_000


def test_a_rumour_does_not_show_what_kind_of_place_it_is():
    def drawn(**known):
        return hex_map(replace(FIRST_DAY, sites=(KnownSite(101, name="Somewhere", rumoured=True, **known),)))

    assert drawn(kind="village") == drawn(kind="dungeon", theme="mine", lair=True)


def test_every_kind_of_thing_has_a_glyph():
    defined = set(values(glyphs(), "id"))
    kinds = {kind for literal in (Terrain, SiteKind, Theme, Mark, DoorKind) for kind in get_args(literal)}
    assert {f"m-{kind}" for kind in kinds - {"stairs"}} <= defined
    for drawing in (hex_map(EVERYTHING), dungeon_map(level_view(PLAN, 2, explored=4))):
        assert {href[1:] for href in values(drawing, "href")} <= defined


@pytest.mark.parametrize("standalone", [False, True])
def test_hostile_names_stay_text(standalone):
    here, offer = WORLD.home, (HOSTILE, HOSTILE)
    overland = replace(
        FIRST_DAY, name=HOSTILE, sites=(KnownSite(here, "town", HOSTILE),), labels={here - 1: HOSTILE}
    )
    room, door = KnownRoom(0, 0, 0, 8, 4, HOSTILE, ()), KnownDoor(0, 0, "door", ((8, 1),), explored=False)
    level = LevelView(HOSTILE, 1, 0, (room,), (door,))
    for drawing in (
        hex_map(overland, moves={here: offer}, standalone=standalone),
        hex_map(overland, radius=3, moves={here: offer}, standalone=standalone),
        dungeon_map(level, rooms={0: offer}, doors={0: offer}, standalone=standalone),
    ):
        assert isinstance(drawing, SafeString) and "<b" not in drawing.lower()
        root = fromstring(drawing)
        assert any(HOSTILE[:-1] in (node.text or "") for node in root.findall(".//{*}text"))
        assert root.get("role") == "img" and HOSTILE[:-1] in root.get("aria-label")
        assert {move.strip() for move in values(drawing, "data-move")} == {HOSTILE[:-1]}


def test_a_page_gets_no_inline_styles():
    for drawing in (glyphs(), hex_map(EVERYTHING), dungeon_map(level_view(PLAN))):
        assert not re.search("<style| style=", drawing)


def test_a_download_carries_every_glyph_and_style_that_it_uses():
    for drawing in (hex_map(EVERYTHING, standalone=True), dungeon_map(level_view(PLAN), standalone=True)):
        styles = fromstring(drawing).findtext("{http://www.w3.org/2000/svg}style")
        classes = {name for names in values(drawing, "class") for name in names.split() if name[:2] == "m-"}
        assert classes <= set(re.findall(r"\.([\w-]+)", styles)) and "var(" not in styles
        assert {href[1:] for href in values(drawing, "href")} <= set(values(drawing, "id"))


def test_a_level_looks_the_same_wherever_it_lies_in_the_dungeon():
    view = level_view(PLAN, explored=3)
    rooms = tuple(replace(room, x=room.x + 31, y=room.y - 17) for room in view.rooms)
    doors = tuple(replace(door, path=tuple((x + 31, y - 17) for x, y in door.path)) for door in view.doors)
    assert dungeon_map(replace(view, rooms=rooms, doors=doors)) == dungeon_map(view)


def test_rooms_doors_and_stairs_carry_their_moves():
    view = level_view(PLAN, 2)
    rooms = {room.id: (f"room:{room.id}", room.name) for room in view.rooms}
    doors = {door.id: (f"door:{door.id}", door.kind) for door in view.doors}
    drawing = dungeon_map(view, rooms=rooms, doors=doors)
    assert moves(drawing) == dict([*rooms.values(), *doors.values()])
    assert "#m-up" in values(drawing, "href")
    assert "#m-down" in values(dungeon_map(level_view(PLAN, 1)), "href")


@pytest.mark.parametrize("square", [(2, 1), (3, 1)])
def test_a_door_between_rooms_that_touch_is_drawn_in_their_shared_wall(square):
    rooms = (KnownRoom(0, 0, 0, 3, 3, "West", ()), KnownRoom(1, 3, 0, 3, 3, "East", ()))
    view = LevelView("Cellar", 1, 0, rooms, (KnownDoor(0, 0, "door", (square,), explored=True),))
    door = fromstring(dungeon_map(view)).find(".//use[@href='#m-door']")
    assert (door.get("x"), door.get("y")) == ("72", "36")


def frame_of(drawing):
    return [int(number) for number in fromstring(drawing).get("viewBox").split()]


def test_a_cropped_map_holds_what_is_known_and_little_blank_paper():
    whole, cropped = hex_map(FIRST_DAY), hex_map(FIRST_DAY, cropped=True)
    left, top, width, height = frame_of(cropped)
    assert width * height < frame_of(whole)[2] * frame_of(whole)[3] / 3
    tiles = fromstring(cropped).findall(".//*[@data-hex]")
    assert len(tiles) == 7
    assert all(left < int(t.get("x")) < left + width and top < int(t.get("y")) < top + height for t in tiles)


def test_a_huge_level_is_shown_close_enough_to_read_with_the_hero_in_view():
    rooms = tuple(KnownRoom(at, 6 * at, 0, 4, 4, f"Hall {at}", ()) for at in range(20))
    for here in (0, 9, 19):
        left, _, width, _ = frame_of(dungeon_map(LevelView("Deep", 1, here, rooms, ()), close=True))
        assert width < 600
        assert left < 6 * here * 24 < left + width - 4 * 24


@pytest.mark.parametrize(("filled", "segments"), [(0, 6), (2, 6), (1, 1)])
def test_a_clock_has_a_wedge_for_each_segment(filled, segments):
    assert values(clock_face(filled, segments), "class")[1:] == ["on"] * filled + ["off"] * (
        segments - filled
    )


def test_the_villains_blow_is_named_whether_its_place_is_near_or_far():
    world = generate_world("tests")
    far = max(world.sites, key=lambda site: distance(site.hex, world.home)).hex
    for spot in (world.home, far):
        view = replace(map_view(world), threat=spot)
        assert re.search(r'class="m-threat[^"]*"[^>]*>Dray: 8<', hex_map(view, radius=3, warning="Dray: 8"))
