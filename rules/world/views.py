"""What the player knows of the map and of a dungeon. Drawings and bots get these and nothing hidden."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rules.world.hexes import Hex
from rules.world.map import SiteKind, Terrain, Theme
from rules.world.plan import Cell, DoorKind

Mark = Literal["foes", "trap", "feature", "treasure", "goods", "master"]


@dataclass(frozen=True, slots=True)
class KnownSite:
    hex: Hex
    kind: SiteKind
    name: str
    # Heard of, but its hex has not been seen.
    rumoured: bool = False
    cleared: bool = False
    lair: bool = False
    # What a dungeon looks like from outside.
    theme: Theme | None = None
    # A blow has fallen on it, and is not mended.
    stricken: bool = False
    # A hero has built something here.
    holding: bool = False


@dataclass(frozen=True, slots=True)
class MapView:
    width: int
    height: int
    here: Hex
    # Only hexes that have been seen.
    terrain: Mapping[Hex, Terrain]
    visited: frozenset[Hex]
    sites: tuple[KnownSite, ...]
    # Steps between adjacent hexes, both of them seen.
    roads: tuple[tuple[Hex, Hex], ...]
    rivers: tuple[tuple[Hex, Hex], ...]
    # The hero's latest steps, oldest first.
    trail: tuple[Hex, ...]
    # Where open quests point.
    goals: frozenset[Hex]
    # Names of regions and imported labels, by the seen hex to write them on.
    labels: Mapping[Hex, str]
    tiers: Mapping[Hex, int]
    # The world's name, which heads a whole map.
    name: str = ""
    # What is left of a plotted course, from the hero's hex.
    course: tuple[Hex, ...] = ()
    # The end of a course that is being plotted, which a close view follows in place of the hero.
    pencil: Hex | None = None
    # Where the villain's next blow will fall.
    threat: Hex | None = None


@dataclass(frozen=True, slots=True)
class KnownRoom:
    id: int
    x: int
    y: int
    width: int
    height: int
    name: str
    marks: tuple[Mark, ...]


@dataclass(frozen=True, slots=True)
class KnownDoor:
    id: int
    # The known room that `path` starts from.
    room: int
    # A locked or stuck door that has been opened is a plain "door"; a secret one appears once found.
    kind: DoorKind
    # The whole corridor when both ends are known, or else only its first square. Stairs have one square.
    path: tuple[Cell, ...]
    explored: bool
    down: bool = False


@dataclass(frozen=True, slots=True)
class LevelView:
    name: str
    level: int
    # The hero's room, if it is on this level.
    here: int | None
    rooms: tuple[KnownRoom, ...]
    doors: tuple[KnownDoor, ...]
    # Decides how the walls are drawn.
    theme: Theme | None = None
