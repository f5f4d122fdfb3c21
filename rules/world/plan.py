"""A dungeon as it was built and stocked. It never changes; what the hero did there is kept elsewhere."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.world.map import Theme
from rules.world.paths import spread

DoorKind = Literal["open", "door", "locked", "stuck", "secret", "stairs"]
Cell = tuple[int, int]
ENTRANCE = 0
MOST_LEVELS = 9
# Ways that any hero can take, with no roll.
UNBARRED: tuple[DoorKind, ...] = ("open", "door", "stairs")
# An encounter's text is its room's and a sentence more, and has to fit in a save.
LONGEST_ROOM_TEXT = 3_000


@dataclass(frozen=True)
class Room:
    """A rectangle of grid squares. Its `id` is its index in the plan, and levels count down from 1."""

    id: int
    level: int
    x: int
    y: int
    width: int
    height: int
    name: str
    text: str
    foes: tuple[str, ...] = ()
    trap: str = ""
    # A feature is a scene, drawn from the theme's pool when the room is first entered.
    feature: bool = False
    # Treasure rolls lying here.
    treasure: int = 0
    # The dungeon's master is the first of this room's foes, and the hoard is here.
    master: bool = False
    # The feature's scene, where it is not left to chance.
    scene: str = ""


@dataclass(frozen=True)
class Door:
    """A way between rooms `a` and `b`. Its `id` is its index in the plan. Stairs go down from `a`."""

    id: int
    a: int
    b: int
    kind: DoorKind
    # The corridor's squares from a to b, outside both rooms. For stairs, their square in a and in b.
    path: tuple[Cell, ...]

    def beyond(self, room: int) -> int:
        return self.b if room == self.a else self.a


@dataclass(frozen=True)
class Plan:
    """Room 0 is the entrance, and is always safe."""

    name: str
    text: str
    theme: Theme
    tier: int
    master_name: str
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]

    @cached_property
    def doors_of(self) -> Mapping[int, tuple[Door, ...]]:
        found: dict[int, list[Door]] = {room.id: [] for room in self.rooms}
        for door in self.doors:
            found[door.a].append(door)
            found[door.b].append(door)
        return {room: tuple(doors) for room, doors in found.items()}

    @cached_property
    def hall(self) -> int | None:
        """The master's room."""
        return next((room.id for room in self.rooms if room.master), None)

    @cached_property
    def levels(self) -> int:
        return max(room.level for room in self.rooms)


def depths(start: int, doors: Iterable[Door], kinds: Container[DoorKind]) -> dict[int, int]:
    """The rooms that these kinds of door lead to from `start`, and how many doors away each is."""
    exits = defaultdict(list)
    for door in doors:
        if door.kind in kinds:
            exits[door.a].append(door.b)
            exits[door.b].append(door.a)
    return dict(spread(start, exits.__getitem__))
