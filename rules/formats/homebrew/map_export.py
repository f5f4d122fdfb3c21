"""Writes the explored map for Text Mapper, in its Gnomeyland icons."""

import re

from rules.world.hexes import code
from rules.world.map import SiteKind, Terrain
from rules.world.views import MapView

_TERRAIN_WORDS: dict[Terrain, str] = {
    "plains": "light-green grass",
    "forest": "green forest",
    "hills": "light-soil hill",
    "mountains": "light-grey mountains",
    "swamp": "blue-green swamp",
    "desert": "sand desert",
    "tundra": "white",
    "water": "water",
}
_SITE_WORDS: dict[SiteKind, str] = {
    "village": "village",
    "town": "town",
    "city": "city",
    "dungeon": "tower dungeon",
    "landmark": "shrine",
}


def write_map(view: MapView) -> str:
    """What the hero has seen, and nothing else."""
    sites = {site.hex: site for site in view.sites if not site.rumoured}
    lines = ["# Explored in SCRAWL"]
    for spot, terrain in sorted(view.terrain.items()):
        site = sites.get(spot)
        # The format has no escapes, and Text Mapper puts labels into its SVG as they are.
        label = " ".join(re.sub('["“”]', "'", site.name if site else view.labels.get(spot, "")).split())
        label = label.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        icon = _SITE_WORDS[site.kind] if site else ""
        words = (code(spot), _TERRAIN_WORDS[terrain], icon, label and f'"{label}"')
        lines.append(" ".join(filter(None, words)))
    for steps, word in ((view.rivers, "river"), (view.roads, "trail")):
        lines += (f"{code(start)}-{code(end)} {word}" for start, end in steps)
    return "\n".join([*lines, "include gnomeyland.txt", ""])
