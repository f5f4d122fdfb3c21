"""A world as it was generated. It never changes; what the hero has seen of it is kept elsewhere."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from rules.world.hexes import Hex, around, distance

Terrain = Literal["plains", "forest", "hills", "mountains", "swamp", "desert", "tundra", "water"]
Theme = Literal["barrow", "caves", "mine", "fortress", "temple", "tower"]
SiteKind = Literal["village", "town", "city", "dungeon", "landmark"]
SETTLEMENTS = ("village", "town", "city")
LAST_LAIR = 4


@dataclass(frozen=True)
class Site:
    """A named place. A hex holds at most one."""

    hex: Hex
    kind: SiteKind
    name: str
    theme: Theme | None = None
    levels: int = 0
    # 1 to 3 for the main quest's lairs, 4 for its last dungeon.
    lair: int = 0
    # For a module's own site: the scene that a landmark opens, or a hand-made dungeon's id.
    scene: str = ""


@dataclass(frozen=True)
class World:
    seed: str
    name: str
    width: int
    height: int
    terrain: Mapping[Hex, Terrain]
    # Each hex's index in `region_names`.
    regions: Mapping[Hex, int]
    region_names: tuple[str, ...]
    # Runs of adjacent hexes. Rivers run downstream.
    roads: tuple[tuple[Hex, ...], ...]
    rivers: tuple[tuple[Hex, ...], ...]
    sites: tuple[Site, ...]
    home: Hex
    # The distances from home at which danger tiers 2, 3 and 4 begin.
    tier_starts: tuple[int, int, int]
    # An imported map's own labels, on hexes without a site.
    labels: Mapping[Hex, str] = field(default_factory=dict)

    @cached_property
    def site_at(self) -> Mapping[Hex, Site]:
        return {site.hex: site for site in self.sites}

    @cached_property
    def road_links(self) -> frozenset[tuple[Hex, Hex]]:
        """Every step along a road, in both directions."""
        return frozenset(step for road in self.roads for a, b in pairwise(road) for step in ((a, b), (b, a)))

    @cached_property
    def road_hexes(self) -> frozenset[Hex]:
        return frozenset(spot for spot, _ in self.road_links)

    @cached_property
    def river_hexes(self) -> frozenset[Hex]:
        return frozenset(spot for river in self.rivers for spot in river)

    @cached_property
    def lairs(self) -> tuple[Site, ...]:
        return tuple(sorted((site for site in self.sites if site.lair), key=lambda site: site.lair))

    @cached_property
    def settlements(self) -> tuple[Site, ...]:
        """The nearest to home first."""
        found = (site for site in self.sites if site.kind in SETTLEMENTS)
        return tuple(sorted(found, key=lambda site: distance(self.home, site.hex)))

    def neighbours(self, spot: Hex) -> list[Hex]:
        return [near for near in around(spot) if near in self.terrain]

    def tier(self, spot: Hex) -> int:
        away = distance(self.home, spot)
        return 1 + bisect_right(self.tier_starts, away)

    def region(self, spot: Hex) -> str:
        return self.region_names[self.regions[spot]]

    def name_of(self, spot: Hex) -> str:
        site = self.site_at.get(spot)
        return site.name if site else self.labels.get(spot) or self.region(spot)
