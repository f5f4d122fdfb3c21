"""Lays roads between settlements, round bad ground and along each other where they can."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise

from rules.world.chance import Chance
from rules.world.hexes import Hex, distance
from rules.world.map import SETTLEMENTS, Site, Terrain
from rules.world.paths import cheapest
from rules.world.tuning import Overland

Runs = tuple[tuple[Hex, ...], ...]


def lay_roads(
    seed: str, terrain: Mapping[Hex, Terrain], sites: Sequence[Site], home: Hex, overland: Overland
) -> Runs:
    """Working outwards from home, each settlement joins the nearest one before it, and some a second."""
    chance, going = Chance(seed, "roads"), overland.going
    costs = {spot: going[kind] + chance.between(0, 1) for spot, kind in terrain.items() if kind != "water"}
    costs |= {site.hex: costs[site.hex] * 3 for site in sites if site.kind == "dungeon" and site.hex in costs}
    towns = sorted((site.hex for site in sites if site.kind in SETTLEMENTS), key=partial(distance, home))
    roads: list[tuple[Hex, ...]] = []
    paved: set[frozenset[Hex]] = set()
    for index, town in enumerate(towns):
        links = 1 + chance.happens(overland.road_loops)
        for other in sorted(towns[:index], key=partial(distance, town))[:links]:
            way = cheapest(other, town, costs.get)
            roads += _unpaved(way, paved)
            paved.update(map(frozenset, pairwise(way)))
            costs.update(dict.fromkeys(way, 1))
    return tuple(roads)


def _unpaved(way: Sequence[Hex], paved: set[frozenset[Hex]]) -> list[tuple[Hex, ...]]:
    runs = [list(steps) for old, steps in groupby(pairwise(way), lambda s: frozenset(s) in paved) if not old]
    return [(run[0][0], *(to for _, to in run)) for run in runs]
