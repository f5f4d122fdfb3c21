"""The numbers that shape a world. `data/core/overland.toml` explains each one."""

from rules.content.schema import Content, Settings
from rules.world.chance import Span
from rules.world.map import SiteKind, Terrain, Theme


class Landform(Content):
    feature_size: float
    sea: float
    mountains: float
    hills: float
    tundra: float
    desert: float
    swamp: float
    forest: float
    hexes_per_lake: int
    hexes_per_river: int
    region_size: Span


class Placing(Content):
    """A site to find room for."""

    kind: SiteKind
    away: Span
    levels: Span = (0, 0)
    lair: int = 0
    scene: str = ""
    name: str = ""
    terrain: tuple[Terrain, ...] = ()
    haven: int = 0
    count: int = 1
    scales: bool = False
    # Lower numbers choose their ground first, whichever module they come from.
    order: int = 5


class Overland(Settings):
    section = "overland"

    land: Landform
    usual_land: int
    usual_reach: int
    tier_starts: tuple[int, int, int]
    tier_growth: float
    elbow_room: int
    lair_angle: int
    road_loops: float
    going: dict[Terrain, int]
    haunts: dict[Theme, tuple[Terrain, ...]]
    sites: tuple[Placing, ...]
