"""Divides terrain into named regions."""

from collections.abc import Mapping

from rules.world.hexes import Hex, around
from rules.world.map import Terrain
from rules.world.names import Namer
from rules.world.paths import patches
from rules.world.tuning import Overland


def name_regions(
    terrain: Mapping[Hex, Terrain], namer: Namer, overland: Overland
) -> tuple[dict[Hex, int], tuple[str, ...]]:
    """Each hex's region, and the regions' names. A scrap of land joins the region next door."""
    smallest, largest = overland.land.region_size
    pieces = [
        piece
        for kind in sorted(set(terrain.values()))
        for piece in patches((s for s in terrain if terrain[s] == kind), None if kind == "water" else largest)
    ]
    regions: dict[Hex, int] = {}
    names: list[str] = []
    for piece in sorted(pieces, key=len, reverse=True):
        kind = terrain[piece[0]]
        hosts = [near for s in piece for near in around(s) if near in regions and terrain[near] != "water"]
        if hosts and len(piece) < smallest and kind != "water":
            region = regions[max(hosts, key=lambda near: terrain[near] == kind)]
        else:
            region = len(names)
            enclosed = kind == "water" and all(near in terrain for s in piece for near in around(s))
            names.append(namer.name("lake" if enclosed else kind))
        regions.update(dict.fromkeys(piece, region))
    return dict(sorted(regions.items())), tuple(names)
