"""Turns an imported map or dungeon into somewhere to play."""

from rules.content.ruleset import STANDARD
from rules.formats.homebrew.text import ReadError
from rules.formats.homebrew.textmapper import MapFile
from rules.formats.homebrew.watabou import DungeonFile
from rules.world.generation import HEIGHTS, WIDTHS, settle
from rules.world.hexes import Hex, hex_at
from rules.world.land import raise_land
from rules.world.map import Site, Terrain, Theme, World
from rules.world.paths import within
from rules.world.plan import Plan
from rules.world.stocking import stock


def world_from_map(drawn: MapFile, seed: str) -> World:
    """Keeps terrain, roads, rivers, sites and labels. A map too small to play on is a ReadError."""
    try:
        return settle(
            seed,
            _terrain(drawn, seed),
            name=drawn.name,
            roads=drawn.roads,
            rivers=drawn.rivers,
            labels={spot.hex: spot.label for spot in drawn.hexes if spot.label},
            sites=[Site(spot.hex, spot.site, spot.label) for spot in drawn.hexes if spot.site],
        )
    except ValueError as error:
        raise ReadError(str(error)) from None


def plan_from_dungeon(drawn: DungeonFile, theme: Theme, tier: int, seed: str) -> Plan:
    return stock(
        drawn.rooms, drawn.doors, theme, tier, seed, name=drawn.name, text=drawn.text, ruleset=STANDARD
    )


def _terrain(drawn: MapFile, seed: str) -> dict[Hex, Terrain]:
    """A hex listed without terrain takes a neighbour's. The rest of the map's rectangle is new, dry land."""
    terrain = {spot.hex: spot.terrain for spot in drawn.hexes if spot.terrain}
    listed = within({spot.hex for spot in drawn.hexes})
    queue = [spot for spot, kind in terrain.items() if kind != "water"]
    for spot in queue:
        for near in listed(spot):
            if near not in terrain:
                terrain[near] = terrain[spot]
                queue.append(near)
    columns, rows = drawn.extent()
    if gaps := {hex_at(column, row) for column in columns for row in rows} - terrain.keys():
        land = raise_land(seed, max(columns[-1], WIDTHS[0]), max(rows[-1], HEIGHTS[0]), STANDARD).terrain
        terrain |= {spot: "plains" if land[spot] == "water" else land[spot] for spot in gaps}
    return terrain
