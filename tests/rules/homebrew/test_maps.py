from itertools import pairwise

import pytest

from rules.formats.homebrew.map_export import write_map
from rules.formats.homebrew.places import world_from_map
from rules.formats.homebrew.reading import read
from rules.formats.homebrew.text import ReadError
from rules.world.generation import generate_world
from rules.world.hexes import distance
from rules.world.views import KnownSite, MapView

VALE = """\
# A small vale
0101 dark-green fir-forest "Owl Wood" 20
0102 light-grey forest-mountains
0103 water
0201 soil town "Mudford"
0202 green wibble
0404 blue-green swamp cave
0101-0404 trail
0103-0301 river "The Slow"
trail path attributes stroke="brown"
other <text>Vale</text>
include gnomeyland.txt
"""


def view(terrain, sites=(), roads=(), rivers=(), labels=None):
    return MapView(24, 18, 101, terrain, frozenset(), sites, roads, rivers, (), frozenset(), labels or {}, {})


def steps(runs):
    return tuple(step for run in runs for step in pairwise(run))


@pytest.mark.parametrize(
    "text", [VALE, "\ufeff" + VALE.replace("\n", "\t\r\n\r\n"), f"```text-mapper\n{VALE}```"]
)
def test_terrain_sites_and_labels_are_read_and_strange_words_listed(text):
    drawn = read(text.encode())
    assert [(spot.hex, spot.terrain, spot.site, spot.label) for spot in drawn.hexes] == [
        (101, "forest", None, "Owl Wood"),
        (102, "mountains", None, ""),
        (103, "water", None, ""),
        (201, "plains", "town", "Mudford"),
        (202, "plains", None, ""),
        (404, "swamp", "dungeon", ""),
    ]
    assert (drawn.unknown_words, drawn.warnings) == (("wibble",), ())


def test_a_line_is_filled_in_between_its_points_and_cut_at_the_edge():
    drawn = read(b"0101 hill\n0404 hill\n0101-0404 trail\n0200-0206 river")
    (road,) = drawn.roads
    assert (road[0], road[-1], len(road)) == (101, 404, 6)
    assert {distance(*step) for step in pairwise(road)} == {1}
    assert drawn.rivers == ((201, 202, 203, 204),)
    assert drawn.warnings == ("Line 4: the river was cut where it leaves the map.",)


def test_a_road_beyond_the_listed_hexes_is_kept_on_new_land():
    drawn = read(b"0101 hill\n0202 hill\n0201-0206 road")
    world = world_from_map(drawn, "seed")
    assert world.roads == ((201, 202, 203, 204, 205, 206),)
    assert (len(world.terrain), "water" in world.terrain.values()) == (12, False)
    assert "add land" in drawn.warnings[0]


@pytest.mark.parametrize(
    ("line", "roads", "warning"),
    [
        ("0203-0205 trail", ((203, 204),), "the trail was cut where it leaves the map"),
        ("0202-02-05 trail", ((202, 201),), "the trail was cut where it leaves the map"),
        ("0901-0904 river", (), "the river is off the map, and was left out"),
        ("0101-0104", (), "does not say whether it is a road or a river"),
    ],
)
def test_whatever_is_lost_of_a_line_is_named(line, roads, warning):
    drawn = read(f"0101 hill\n0404 hill\n{line}".encode())
    (said,) = drawn.warnings
    assert (drawn.roads, drawn.extent()) == (roads, (range(1, 5), range(1, 5)))
    assert said.startswith("Line 3: ") and warning in said


@pytest.mark.parametrize(
    ("text", "hexes"),
    [
        ("0000 hill\n0101 lake", [201, 302]),
        ("-01-02 hill\n00-02 lake", [101, 201]),
        ("121.150 hill\n122.150 lake", [101, 201]),
    ],
)
def test_a_map_outside_the_numbering_is_moved_without_parting_neighbours(text, hexes):
    drawn = read(text.encode())
    assert [spot.hex for spot in drawn.hexes] == hexes
    assert "count from 0101" in drawn.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0100 hill\n0199 hill", "must fit between 0101 and 9999.*rows 0 to 99"),
        ("0101 hill\n0102 hill\n013 lake", "Line 3: “013 lake” should start with a column and row"),
    ],
)
def test_a_faulty_or_oversized_map_is_refused(text, message):
    with pytest.raises(ReadError, match=message):
        read(text.encode())


def test_a_d1000_table_is_not_taken_for_a_map():
    assert read(b"0001-0500 A quiet night\n0501-1000 Owls").kind == "tables"


def test_a_world_keeps_what_was_drawn_and_the_game_fills_in_the_rest():
    drawn = read(VALE.encode(), "Vale")
    world = world_from_map(drawn, "seed")
    assert set(world.terrain) == {column * 100 + row for column in range(1, 5) for row in range(1, 5)}
    assert [world.terrain[spot] for spot in (101, 102, 103, 404)] == ["forest", "mountains", "water", "swamp"]
    assert (world.name, world.name_of(101), world.name_of(world.home)) == ("Vale", "Owl Wood", "Mudford")
    assert (world.roads, world.rivers) == (drawn.roads, drawn.rivers)
    assert world.site_at[404].theme
    assert [site.lair for site in world.lairs] == [1, 2, 3, 4]
    assert world == world_from_map(drawn, "seed")


def test_a_site_without_terrain_stands_on_its_neighbours_land():
    text = "0101 water\n0102 keep\n" + "".join(f"010{row} desert\n" for row in range(3, 10))
    assert world_from_map(read(text.encode()), "seed").terrain[102] == "desert"


def test_a_town_out_at_sea_is_kept_but_is_never_home():
    text = "0101 water city\n0102 water\n" + "".join(f"010{row} desert\n" for row in range(3, 10))
    world = world_from_map(read(text.encode()), "seed")
    assert (world.site_at[101].kind, world.terrain[world.home]) == ("city", "desert")


def test_a_map_too_small_for_a_campaign_says_so():
    with pytest.raises(ReadError, match="needs 5 connected"):
        world_from_map(read(b"0101 hill\n0102 hill"), "seed")


def test_an_exported_world_reads_back():
    world = generate_world("export")
    sites = tuple(KnownSite(site.hex, site.kind, site.name) for site in world.sites)
    back = read(write_map(view(world.terrain, sites, steps(world.roads), steps(world.rivers))).encode())
    assert {spot.hex: spot.terrain for spot in back.hexes} == world.terrain
    assert {KnownSite(spot.hex, spot.site, spot.label) for spot in back.hexes if spot.site} == set(sites)
    assert (back.roads, back.rivers) == (steps(world.roads), steps(world.rivers))
    assert (back.unknown_words, back.warnings) == ((), ())


def test_an_export_hides_rumours_and_keeps_a_label_inside_its_quotes():
    rumour = KnownSite(102, "dungeon", "Secret", rumoured=True)
    text = write_map(view({101: "water", 102: "water"}, (rumour,), labels={101: 'The "<b>"\ninclude x'}))
    assert text.splitlines()[1:] == [
        "0101 water \"The '&lt;b&gt;' include x\"",
        "0102 water",
        "include gnomeyland.txt",
    ]
    assert read(text.encode()).hexes[0].label == "The '<b>' include x"


def test_a_map_with_its_even_columns_higher_keeps_its_neighbours():
    # With the columns swapped, 0101 touches 0202 and not 0200.
    first, second = read(b"option swap-even-odd\n0101 hill\n0202 lake").hexes
    assert distance(first.hex, second.hex) == 1


def test_an_obsidian_note_gives_its_first_map_with_rows_of_hexes_filled_in():
    block = "```text-mapper\n0102 hill\n0101-0103 forest\n0101 - 0103 trail\n```\n"
    drawn = read(f"1. Go north\n{block}```text-mapper\n0102 lake\n```".encode())
    assert [(spot.hex, spot.terrain) for spot in drawn.hexes] == [
        (101, "forest"),
        (102, "hills"),
        (103, "forest"),
    ]
    assert drawn.roads == ((101, 102, 103),)
    assert drawn.warnings == ("Line 7: another map starts here, and was left out.",)
