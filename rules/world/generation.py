"""Makes a world from a seed, or from a seed and a map that somebody else drew."""

from collections.abc import Mapping, Sequence

from rules.content.ruleset import STANDARD, Ruleset
from rules.world.hexes import Hex, around, column_row
from rules.world.land import raise_land
from rules.world.map import Site, Terrain, World
from rules.world.names import Namer
from rules.world.paths import patches
from rules.world.regions import name_regions
from rules.world.roads import Runs, lay_roads
from rules.world.siting import Surveyor
from rules.world.tuning import Overland

WIDTHS = range(12, 81)
HEIGHTS = range(10, 61)
# A home town and the main quest's four dungeons.
FEWEST_HEXES = 5


def generate_world(seed: str, width: int = 24, height: int = 18, *, ruleset: Ruleset = STANDARD) -> World:
    if width not in WIDTHS or height not in HEIGHTS:
        raise ValueError(
            f"A world is {WIDTHS[0]} to {WIDTHS[-1]} hexes wide and {HEIGHTS[0]} to {HEIGHTS[-1]} high, "
            f"not {width} by {height}."
        )
    land = raise_land(seed, width, height, ruleset)
    return settle(seed, land.terrain, rivers=land.rivers, ruleset=ruleset)


def settle(
    seed: str,
    terrain: Mapping[Hex, Terrain],
    *,
    name: str = "",
    roads: Runs = (),
    rivers: Runs = (),
    labels: Mapping[Hex, str] | None = None,
    sites: Sequence[Site] = (),
    ruleset: Ruleset = STANDARD,
) -> World:
    """Gives terrain its names, its home town, its main quest and whatever other sites there is room for.

    Given sites are kept, and any blank name, theme or depth is filled in. Roads are laid only if none are
    given. Labelled hexes are left alone where there is room elsewhere. On a map with almost no land, new
    sites stand on islands.
    """
    terrain, labels = dict(sorted(terrain.items())), labels or {}
    for site in sites:
        if site.hex not in terrain:
            raise ValueError(f"{site.name or 'A site'} is at {site.hex:04d}, which is not on the map.")
    overland = ruleset.one(Overland)
    namer = Namer(seed, ruleset, [*labels.values(), *(site.name for site in sites)])
    name = name or namer.name("world")
    shores = {near for spot, kind in terrain.items() if kind == "water" for near in around(spot)}
    surveyor = Surveyor(seed, terrain, _ground(terrain, sites), shores.union(*rivers), namer, overland)
    home, tier_starts = surveyor.survey(sites, labels)
    placed = tuple(surveyor.sites.values())
    terrain |= {site.hex: "plains" for site in placed[len(sites) :] if terrain[site.hex] == "water"}
    regions, region_names = name_regions(terrain, namer, overland)
    columns, rows = zip(*map(column_row, terrain), strict=True)
    return World(
        seed=seed,
        name=name,
        width=max(columns),
        height=max(rows),
        terrain=terrain,
        regions=regions,
        region_names=region_names,
        roads=roads or lay_roads(seed, terrain, placed, home, overland),
        rivers=rivers,
        sites=placed,
        home=home,
        tier_starts=tier_starts,
        labels={spot: label for spot, label in labels.items() if spot not in surveyor.sites},
    )


def _ground(terrain: Mapping[Hex, Terrain], sites: Sequence[Site]) -> list[Hex]:
    """The largest landmass or, failing that, the largest stretch of land and water."""
    taken = {site.hex for site in sites}
    for hexes in ([spot for spot in terrain if terrain[spot] != "water"], list(terrain)):
        ground = max(patches(hexes), key=len, default=[])
        if len(set(ground) - taken) >= FEWEST_HEXES:
            return ground
    raise ValueError(
        f"A map needs {FEWEST_HEXES} connected, empty hexes to hold a home town and a main quest."
    )
