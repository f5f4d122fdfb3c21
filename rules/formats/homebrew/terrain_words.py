"""What the words of Text Mapper's icon sets (Gnomeyland, default, Gazetteer) mean here."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.world.map import SiteKind, Terrain

# When a hex has several, the earliest wins: a forest-hill is hills.
_ICONS: dict[Terrain, str] = {
    "mountains": "mountain volcano volcanoes peak ridge",
    "hills": "hill badland highland",
    "swamp": "swamp marsh marshes wetland fen bog moor mud",
    "forest": "forest tree fir wood woodland jungle",
    "desert": "desert dune oasis barren wasteland",
    "tundra": "tundra snow glacier ice",
    "water": "lake sea ocean coast fin reef",
    "plains": "plain grass grassland bush bushes brushland field farmland grazing steppe savanna island",
}
# Background colours, which count only when no icon names a terrain.
_COLOURS: dict[Terrain, str] = {
    "water": "water blue",
    "forest": "dark-green",
    "swamp": "blue-green dark-grey poisoned dead-soil",
    "desert": "sand dust red dead-land",
    "tundra": "white",
    "hills": "rock grey light-grey gray",
    "plains": "green light-green soil light-soil dark-soil clear empty default",
}
_SITES: dict[SiteKind, str] = {
    "city": "city metropolis capital",
    "town": "town",
    "village": "village thorp hamlet house hut",
    "dungeon": "cave ruin dungeon pyramid mine mining",
    "landmark": "keep tower castle fort palace shrine temple law chaos monument "
    "camp inn lighthouse gate battle",
}
_DECORATIONS = re.compile(r"(?:cliff|arrow|height)\d*|zone|port|river|trail|road")


@dataclass(frozen=True)
class Meaning:
    terrain: Terrain | None
    site: SiteKind | None
    unknown: tuple[str, ...]


@lru_cache(maxsize=1024)
def meaning_of(words: tuple[str, ...]) -> Meaning:
    stems = {stem for word in words for stem in _stems(word)}
    # "Capital" alone is a city, but a capital_village is still a village.
    stems -= {"capital"} if stems & {"town", "village"} else set()
    wholes = {_stem(word) for word in words}
    icon = next((terrain for terrain, known in _ICONS.items() if _meets(stems, known)), None)
    colour = next((terrain for terrain, known in _COLOURS.items() if _meets(wholes, known)), None)
    site = next((kind for kind, known in _SITES.items() if _meets(stems, known)), None)
    return Meaning(icon or colour, site, tuple(word for word in words if not _is_known(word)))


def _is_known(word: str) -> bool:
    return (
        any(_meets(_stems(word), known) for known in (*_ICONS.values(), *_SITES.values()))
        or any(_meets({_stem(word)}, known) for known in _COLOURS.values())
        or bool(_DECORATIONS.fullmatch(word))
    )


def _meets(stems: set[str], known: str) -> bool:
    return any(_stem(word) in stems for word in known.split())


def _stems(word: str) -> set[str]:
    return {_stem(part) for part in re.split(r"[-_]", word)}


def _stem(word: str) -> str:
    return word.replace("_", "-").rstrip("0123456789s")
