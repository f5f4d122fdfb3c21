"""Digs a dungeon's bare rooms, corridors and stairs.

A level grows as a digger would make it: a tunnel out of some room, then a new room at its end. Short cuts
between rooms that came out close together make the loops. A square of rock is left round everything.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, product
from math import sqrt

from rules.world.chance import Chance, Span
from rules.world.plan import UNBARRED, Cell, Door, Room, depths
from rules.world.themes import Delving

_HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))
# Squares across and down that a level may spread, for each root of its number of rooms.
_SPREAD = (8.6, 7.2)
_TRIES_PER_ROOM = 40
_LONGEST_SHORT_CUT = 9

# Two rooms' ids and the corridor from the first to the second.
Link = tuple[int, int, tuple[Cell, ...]]


def dig(
    chance: Chance, levels: int, rooms_per_level: Span, delving: Delving
) -> tuple[list[Room], list[Door]]:
    rooms: list[Room] = []
    doors: list[Door] = []
    above: Room | None = None
    for level in range(1, levels + 1):
        dug, tree, loops = _level(chance, len(rooms), level, chance.between(*rooms_per_level), delving)
        ways: list[Door] = []
        for links, kinds in ((tree, delving.main_doors), (loops, delving.loop_doors)):
            for a, b, path in links:
                ways.append(Door(len(doors) + len(ways), a, b, chance.weighted(kinds), path))
        depth = depths(dug[0].id, ways, UNBARRED)
        deepest = max(dug, key=lambda room: depth[room.id])
        rooms += dug
        doors += _bar_dead_ends(chance, ways, delving, spared=(dug[0].id, deepest.id))
        if above:
            stairs = ((above.x + above.width - 1, above.y), (dug[0].x + dug[0].width - 1, dug[0].y))
            doors.append(Door(len(doors), above.id, dug[0].id, "stairs", stairs))
        above = deepest
    return rooms, doors


def _level(
    chance: Chance, first: int, level: int, count: int, delving: Delving
) -> tuple[list[Room], list[Link], list[Link]]:
    """The rooms, the links that join them all, and the links that make loops."""
    while True:
        rock = _Rock(chance, count, Room(first, level, 0, 0, 4, 4, name="", text=""), delving)
        for _ in range(count * _TRIES_PER_ROOM):
            rock.try_a_room()
            if len(rock.rooms) == count:
                if loops := rock.short_cuts(max(1, chance.share(count, delving.loops))):
                    return rock.rooms, rock.tree, loops
                break


class _Rock:
    def __init__(self, chance: Chance, count: int, entrance: Room, delving: Delving) -> None:
        self._chance, self._delving = chance, delving
        self._width, self._height = (int(spread * sqrt(count)) for spread in _SPREAD)
        self.rooms = [replace(entrance, y=chance.between(0, self._height - entrance.height))]
        self.tree: list[Link] = []
        self._hollow = set(_squares(self.rooms[0]))

    def try_a_room(self) -> None:
        chance, newest = self._chance, self.rooms[-1]
        # Growing mostly from the newest room makes a level deep instead of bushy.
        parent = newest if chance.happens(0.75) else chance.pick(self.rooms)
        path, (east, south) = self._tunnel(parent)
        width, height = chance.pick(self._delving.room_sizes)
        x, y = path[-1][0] + east, path[-1][1] + south
        x -= chance.between(1, width - 2) if south else (width - 1) * (east < 0)
        y -= chance.between(1, height - 2) if east else (height - 1) * (south < 0)
        if not (0 <= x <= self._width - width and 0 <= y <= self._height - height):
            return
        room = Room(newest.id + 1, newest.level, x, y, width, height, name="", text="")
        if self._hollow.isdisjoint(_squares(room, margin=1)) and self._is_solid(path, parent, room):
            self.rooms.append(room)
            self.tree.append((parent.id, room.id, path))
            self._hollow.update(_squares(room), path)

    def short_cuts(self, wanted: int) -> list[Link]:
        joined = {(a, b) for a, b, _ in self.tree}
        cuts: list[Link] = []
        for a, b in self._chance.shuffled(combinations(self.rooms, 2)):
            if (a.id, b.id) in joined or len(cuts) == wanted:
                continue
            for _ in range(3):
                path = _elbow(self._inside(a), self._inside(b), self._chance.happens(0.5))
                path = tuple(square for square in path if not _holds(a, square) and not _holds(b, square))
                fits = len(path) <= _LONGEST_SHORT_CUT and _faces(a, path[0]) and _faces(b, path[-1])
                if fits and self._is_solid(path, a, b):
                    cuts.append((a.id, b.id, path))
                    self._hollow.update(path)
                    break
        return cuts

    def _tunnel(self, room: Room) -> tuple[tuple[Cell, ...], Cell]:
        """A corridor out of the room, and the way that its far end faces."""
        chance = self._chance
        (x, y), (east, south) = self._inside(room), chance.pick(_HEADINGS)
        while _holds(room, (x + east, y + south)):
            x, y = x + east, y + south
        legs = [(east, south)] * chance.between(1, 3)
        if len(legs) > 1 and chance.happens(self._delving.bends):
            legs += [chance.pick(((south, east), (-south, -east)))] * chance.between(1, 3)
        path = []
        for east, south in legs:
            x, y = x + east, y + south
            path.append((x, y))
        return tuple(path), legs[-1]

    def _inside(self, room: Room) -> Cell:
        """A square clear of the walls, so that no corridor leaves by a corner."""
        between = self._chance.between
        return room.x + between(1, room.width - 2), room.y + between(1, room.height - 2)

    def _is_solid(self, path: tuple[Cell, ...], a: Room, b: Room) -> bool:
        """Whether the corridor touches nothing but room `a` at its start and room `b` at its end."""
        if any(_holds(a, square, 1) for square in path[1:]) or any(_holds(b, s, 1) for s in path[:-1]):
            return False
        beside = {(x + east, y + south) for x, y in path for east in (-1, 0, 1) for south in (-1, 0, 1)}
        return all(_holds(a, square) or _holds(b, square) for square in beside & self._hollow)


def _squares(room: Room, margin: int = 0) -> Iterable[Cell]:
    return product(
        range(room.x - margin, room.x + room.width + margin),
        range(room.y - margin, room.y + room.height + margin),
    )


def _holds(room: Room, square: Cell, margin: int = 0) -> bool:
    x, y = square
    return -margin <= x - room.x < room.width + margin and -margin <= y - room.y < room.height + margin


def _faces(room: Room, square: Cell) -> bool:
    """Whether a square outside the room is opposite a wall, and clear of its corners."""
    x, y = square
    return 0 < x - room.x < room.width - 1 or 0 < y - room.y < room.height - 1


def _elbow(start: Cell, end: Cell, across_first: bool) -> tuple[Cell, ...]:
    corner = (end[0], start[1]) if across_first else (start[0], end[1])
    return (*_line(start, corner), *_line(corner, end)[1:])


def _line(start: Cell, end: Cell) -> list[Cell]:
    xs, ys = (range(a, b + 1) if a <= b else range(a, b - 1, -1) for a, b in zip(start, end, strict=True))
    return [(x, y) for x in xs for y in ys]


def _bar_dead_ends(
    chance: Chance, doors: list[Door], delving: Delving, spared: tuple[int, int]
) -> list[Door]:
    ways_in = Counter(room for door in doors for room in (door.a, door.b))
    return [
        replace(door, kind=chance.weighted(delving.dead_end_doors))
        if ways_in[door.b] == 1 and door.b not in spared
        else door
        for door in doors
    ]
