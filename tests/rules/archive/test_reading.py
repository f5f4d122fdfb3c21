import json
from functools import reduce
from operator import getitem

import pytest

from rules import saves
from rules.formats.archive.checks import playable
from rules.formats.archive.reading import read_archive, summarise
from rules.formats.homebrew.places import plan_from_dungeon, world_from_map
from rules.formats.homebrew.reading import read
from rules.formats.homebrew.text import ReadError
from rules.play import new_game
from tests.rules.archive.situations import document, encoded, situations, wanderings, wanted
from tests.rules.table import Table

HERO = "heroes 0 sheet"
ARMOUR = {"kind": "light-armour", "place": "worn"}
# The situation, the path to a value, what it is changed to, and what the refusal says.
IMPOSSIBLE = [
    ("market", "state campaign hex", 9999, "the hero is at hex 9999, which is not on the map"),
    ("market", "state campaign seen", "1", "hex 0000, which is not on the map"),
    ("quest", "state campaign quests 0 goal", 5050, "a quest's goal is at hex 5050"),
    ("market", "world home", 9999, "home is not a settlement"),
    ("market", "world terrain", {}, "it has no hexes"),
    ("market", "world region_names", [], "a region has no name"),
    ("market", "world sites", [], "lairs 1 to 4"),
    ("market", "world roads", [[101, 505]], "skips a hex"),
    ("crawl", "state campaign room", 999, "room is not in the plan"),
    ("crawl", "places 0 saved delve opened", [999], "door is not in the plan"),
    ("crawl", "places 0 saved delve known", [999], "room 999 is not in the plan"),
    ("crawl", "plans", [], "has no plan"),
    ("crawl", "plans 0 saved doors 0 b", 999, "door 0 does not join two rooms"),
    ("crawl", "plans 0 saved rooms 1 foes", ["snark"], "no monster called 'snark'"),
    ("crawl", "plans 0 saved rooms 1 trap", "boojum", "no trap called 'boojum'"),
    ("crawl", "plans 0 saved rooms 1 width", 10**6, "more than 100,000 squares"),
    ("crawl", "state stack", [], "one crawl when underground"),
    ("market", "state stack", [{"kind": "quarry", "quest": ""}], "an encounter that is not there"),
    ("shop", "state stack", [{"kind": "ending"}], "have its epitaph"),
    ("market", "state stack 0 kind", "picnic", "'picnic'"),
    ("battle", "state stack -1 foes 0 0", 31, "above its Vitality"),
    ("market", f"{HERO} fighting", True, "in one fight"),
    ("market", f"{HERO} wounds", 99, "dead, but still playing"),
    ("market", f"{HERO} items", [ARMOUR, ARMOUR], "cannot be wearing the light armour"),
    ("market", f"{HERO} gold", 10**9, "gold is past the limit"),
    ("market", "heroes 0 number", 7, "does not follow its forebears"),
    ("loot", "state stack -1 queue", ["art-value"], "cannot begin on art-value"),
    ("paused", "state rewind before hero items", [{"kind": "raygun"}], "no item called 'raygun'"),
    ("paused", "state rewind before campaign hex", 9999, "before the last move: the hero is at hex 9999"),
    ("paused", "state rewind move", "dance", "it cannot be finished"),
    ("paused", "state rewind answers", {"die:Luck#1": "7"}, "a face it has not"),
    ("ankh", "state ankh hero wounds", 99, "the Ankh's moment: the hero is dead"),
    ("market", "entries 0 turn", 2**31, "entries: turn: must be 100,000,000 or less"),
    ("market", "entries 0 hex", 40_000, "not on the map"),
    ("market", "entries 0 txet", "Lost words", "txet"),
    ("market", "entries 0 text", "a\0b", "NUL"),
    ("market", "notes 1 ref", "place/9999", "9999"),
    ("market", "notes", [{"ref": "person/a"}] * 2, "two of its notes"),
    ("market", "title", "x" * 81, "1 to 80 characters"),
    ("market", "version", 3, "newer SCRAWL, in format 3"),
    ("market", "format", "other", "not a SCRAWL campaign"),
]


def test_the_situations_show_every_activity_and_trait():
    missing = wanted() - situations().keys()
    assert not missing, f"Add to rarities(): {missing}"


@pytest.mark.parametrize(("situation", "path", "value", "refusal"), IMPOSSIBLE)
def test_an_impossible_file_is_refused_with_its_cause(situation, path, value, refusal):
    file = document(situations()[situation])
    read_archive(encoded(file))
    *way, last = (int(key) if key[-1].isdigit() else key for key in path.split())
    reduce(getitem, way, file)[last] = value
    with pytest.raises(ReadError) as caught:
        read_archive(encoded(file))
    assert refusal in str(caught.value)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_play_reaches_is_accepted_unchanged(seed):
    for game in list(wanderings(seed, 150))[::15]:
        assert read_archive(encoded(document(game))).game == game


def test_an_imported_map_and_dungeon_are_accepted():
    world = world_from_map(read(b'0101 hill castle "Keep"\n0404 lake\n0101-0303 road'), "seed")
    rects = [{"x": -2, "y": 0, "w": 2, "h": 2}, {"x": 0, "y": 0, "w": 2, "h": 2}]
    notes = [{"text": "word " * 600, "pos": {"x": 1, "y": 1}}]
    with pytest.raises(ReadError, match="past 3,000 characters"):
        read(json.dumps({"rects": rects, "notes": notes * 2}).encode())
    drawn = read(json.dumps({"rects": rects, "notes": notes}).encode())
    game = new_game(Table().hero, world).game
    game.atlas.draw(world.lairs[0].hex, plan_from_dungeon(drawn, "caves", 1, "seed"))
    assert playable(saves.save_of(game)) == game


def test_a_file_cut_anywhere_says_that_it_stops():
    data = encoded(document(situations()["paused"]))
    for end in range(40, len(data), 97):
        with pytest.raises(ReadError, match="stops part-way"):
            read_archive(data[:end])


def test_a_stray_comma_at_the_end_is_not_taken_for_a_cut():
    with pytest.raises(ReadError, match="JSON is broken"):
        read_archive(encoded(document(situations()["market"]))[:-1] + b",}")


def test_a_fault_in_a_record_names_the_line_where_the_record_begins():
    file = document(situations()["market"])
    entries = ",\n".join(map(json.dumps, [*file.pop("entries"), {"turn": -1}]))
    with pytest.raises(ReadError, match=r"^Line 4: entries: turn"):
        read_archive(f'{json.dumps(file)[:-1]}, "entries": [\n{entries}]}}'.encode())


def test_the_order_of_keys_does_not_matter():
    game = situations()["battle"]
    assert read_archive(json.dumps(document(game), sort_keys=True).encode()).game == game


def test_a_scene_that_this_version_lacks_is_skipped_with_a_warning():
    file = document(situations()["passage"])
    assert not summarise(read_archive(encoded(file))).warnings
    file["state"]["stack"][-1]["scene"] = "long-gone"
    assert "skipped" in summarise(read_archive(encoded(file))).warnings[0]
