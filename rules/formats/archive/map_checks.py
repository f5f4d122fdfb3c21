"""Checks on the map, the dungeons and what has been done in them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import get_args

from rules.campaign.atlas import Place
from rules.combat.monsters import MOST_FOES, Monster
from rules.combat.traps import Trap
from rules.content.ruleset import Ruleset
from rules.formats.archive.faults import named, need, on_map, within
from rules.formats.homebrew.textmapper import MAX_SIDE
from rules.formats.homebrew.watabou import MAX_RECTS, MAX_SQUARES
from rules.world.hexes import around, column_row
from rules.world.map import SETTLEMENTS, Site, World
from rules.world.plan import LONGEST_ROOM_TEXT, MOST_LEVELS, Door, DoorKind, Plan, Room, depths

MOST_TREASURE = 20


def check_world(world: World) -> None:
    need(world.terrain, "it has no hexes")
    columns, rows = zip(*map(column_row, world.terrain), strict=True)
    need(1 <= min(*columns, *rows) <= max(*columns, *rows) <= MAX_SIDE, "hexes run from 0101 to 9999")
    need((world.width, world.height) == (max(columns), max(rows)), "its size does not match its hexes")
    need(
        world.regions.keys() == world.terrain.keys(), "its regions do not cover the same hexes as its terrain"
    )
    need(set(world.regions.values()) <= set(range(len(world.region_names))), "a region has no name")
    named("the world and each region and label", [world.name, *world.region_names, *world.labels.values()])
    on_map(world, "a label", world.labels)
    for run in (*world.roads, *world.rivers):
        on_map(world, "a road or river", run)
        need(run and all(b in around(a) for a, b in pairwise(run)), "a road or river skips a hex")
    check_sites(world, world.sites)
    need([lair.lair for lair in world.lairs] == [1, 2, 3, 4], "the main quest needs lairs 1 to 4, once each")
    home = world.site_at.get(world.home)
    need(home and home.kind in SETTLEMENTS, "home is not a settlement")


def check_sites(world: World, sites: Sequence[Site]) -> None:
    on_map(world, "a site", (site.hex for site in sites))
    need(len({site.hex for site in sites}) == len(sites), "two sites share a hex")
    named("a site", (site.name for site in sites))
    for site in sites:
        if site.kind == "dungeon":
            need(site.theme, f"{site.name} has no theme")
            need(1 <= site.levels <= MOST_LEVELS, f"{site.name} needs 1 to {MOST_LEVELS} levels")
        else:
            need(not site.lair, f"{site.name} is a lair but not a dungeon")


def check_plan(plan: Plan, ruleset: Ruleset) -> None:
    rooms = plan.rooms
    named("the dungeon and its master", [plan.name, plan.master_name])
    need(1 <= plan.tier <= 4, "its tier is not from 1 to 4")
    check_layout(rooms, plan.doors, ruleset)
    named("each room", (room.name for room in rooms))
    need(not (rooms[0].foes or rooms[0].trap), "its entrance is not safe")
    within_reach = depths(0, plan.doors, get_args(DoorKind))
    need(any(rooms[room].master for room in within_reach), "no door leads to its master")


def check_layout(rooms: Sequence[Room], doors: Sequence[Door], ruleset: Ruleset) -> None:
    need(2 <= len(rooms) <= MAX_RECTS, f"it needs 2 to {MAX_RECTS:,} rooms")
    for ids in ([room.id for room in rooms], [door.id for door in doors]):
        need(ids == list(range(len(ids))), "its rooms or doors are out of order")
    for room in rooms:
        with within(f"room {room.id}"):
            _check_room(room, ruleset)
    squares = sum(room.width * room.height for room in rooms)
    need(squares <= MAX_SQUARES, f"it covers more than {MAX_SQUARES:,} squares")
    for door in doors:
        ends = {door.a, door.b}
        joined = len(ends) == 2 and all(0 <= end < len(rooms) for end in ends)
        need(joined, f"door {door.id} does not join two rooms of the plan")
        need(door.kind != "stairs" or len(door.path) == 2, f"stairs {door.id} need a square at each end")


def _check_room(room: Room, ruleset: Ruleset) -> None:
    need(len(room.text) <= LONGEST_ROOM_TEXT, f"its text runs past {LONGEST_ROOM_TEXT:,} characters")
    need(room.width > 0 and room.height > 0, "it has no floor")
    need(1 <= room.level <= MOST_LEVELS, f"its level is not from 1 to {MOST_LEVELS}")
    need(0 <= room.treasure <= MOST_TREASURE, f"its treasure is not from 0 to {MOST_TREASURE} rolls")
    need(room.master <= len(room.foes) <= MOST_FOES, "it has too many foes, or lacks its master")
    for foe in room.foes:
        need(foe in ruleset[Monster], f"there is no monster called {foe!r}")
    need(not room.trap or room.trap in ruleset[Trap], f"there is no trap called {room.trap!r}")


def check_place(place: Place, plan: Plan | None) -> None:
    rooms, doors = (plan.rooms, plan.doors) if plan else ((), ())
    used = {heap.room for heap in place.heaps if heap.room is not None}
    if delve := place.delve:
        need(plan, "a dungeon has been explored here, but has no plan")
        need(delve.opened <= {door.id for door in doors}, "an opened door is not in the plan")
        need(delve.marked <= {room.id for room in rooms if room.trap}, "a marked trap is not in the plan")
        used = used.union(
            delve.known,
            delve.searched,
            delve.beaten,
            delve.untrapped,
            delve.examined,
            delve.looted,
            delve.alert,
            delve.passed,
            delve.unseen,
            delve.crossed,
            delve.worked,
            delve.stripped,
        )
    for room in sorted(used):
        need(0 <= room < len(rooms), f"room {room} is not in the plan")
