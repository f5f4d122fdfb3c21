"""An imported map or dungeon as a view to draw: what the file says, and nothing that the game adds."""

from itertools import pairwise

from rules.formats.homebrew.places import world_from_map
from rules.formats.homebrew.textmapper import MapFile
from rules.formats.homebrew.watabou import DungeonFile
from rules.world.views import KnownDoor, KnownRoom, KnownSite, LevelView, MapView


def view_of_map(drawn: MapFile) -> MapView:
    """A map too small to play on is a ReadError."""
    world = world_from_map(drawn, "preview")
    return MapView(
        name=drawn.name,
        width=world.width,
        height=world.height,
        # Off the map, since nobody is on it yet.
        here=0,
        terrain={spot.hex: spot.terrain or world.terrain[spot.hex] for spot in drawn.hexes},
        visited=frozenset(spot.hex for spot in drawn.hexes),
        sites=tuple(KnownSite(spot.hex, spot.site, spot.label) for spot in drawn.hexes if spot.site),
        roads=tuple({(min(step), max(step)): None for road in drawn.roads for step in pairwise(road)}),
        rivers=tuple(step for river in drawn.rivers for step in pairwise(river)),
        trail=(),
        goals=frozenset(),
        labels={spot.hex: spot.label for spot in drawn.hexes if spot.label and not spot.site},
        tiers={},
    )


def view_of_dungeon(drawn: DungeonFile) -> LevelView:
    """Rooms are named by their numbers."""
    rooms = (KnownRoom(r.id, r.x, r.y, r.width, r.height, str(r.id + 1), ()) for r in drawn.rooms)
    doors = (KnownDoor(door.id, door.a, door.kind, door.path, explored=True) for door in drawn.doors)
    return LevelView(drawn.name, 1, None, tuple(rooms), tuple(doors))
