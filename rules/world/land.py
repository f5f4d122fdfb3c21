"""Raises the land: heights, then seas and lakes, then climate, then the rivers that drain it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from rules.content.ruleset import Ruleset
from rules.world.chance import Chance
from rules.world.hexes import Hex, around, centre, hex_at
from rules.world.map import Terrain
from rules.world.tuning import Landform, Overland

Field = dict[Hex, float]


@dataclass(frozen=True)
class Landscape:
    terrain: dict[Hex, Terrain]
    heights: Field
    rivers: tuple[tuple[Hex, ...], ...]


def raise_land(seed: str, width: int, height: int, ruleset: Ruleset) -> Landscape:
    chance, form = Chance(seed, "land"), ruleset.one(Overland).land
    spots = [hex_at(column, row) for column in range(1, width + 1) for row in range(1, height + 1)]
    east = {spot: centre(spot)[0] / (width * 0.866) for spot in spots}
    south = {spot: centre(spot)[1] / height for spot in spots}
    heights = _heights(chance, east, south, form.feature_size)
    terrain = _smoothed(_climate(chance, heights, south, form))
    for spot in _lakes(chance, terrain, heights, form):
        terrain[spot] = "water"
    downhill = _drain(terrain, heights)
    return Landscape(terrain, heights, _rivers(chance, terrain, downhill, form))


def _noise(chance: Chance, spots: Field, size: float) -> Field:
    """Rolling values from 0 to 1, with a rise or a dip about every `size` hexes."""
    columns, rows = (int(edge / size) + 3 for edge in centre(max(spots)))
    posts = [[chance.fraction() for _ in range(rows)] for _ in range(columns)]
    values = {}
    for spot in spots:
        x, y = centre(spot)
        (column, across), (row, down) = divmod(x / size, 1), divmod(y / size, 1)
        left, right, top = posts[int(column)], posts[int(column) + 1], int(row)
        upper, lower = _ease(left[top], right[top], across), _ease(left[top + 1], right[top + 1], across)
        values[spot] = _ease(upper, lower, down)
    return values


def _ease(a: float, b: float, part: float) -> float:
    return a + (b - a) * part * part * (3 - 2 * part)


def _heights(chance: Chance, east: Field, south: Field, size: float) -> Field:
    """Swells and winding ridges, sinking towards the sea on two sides of the map."""
    swell, ridge, rough = (_noise(chance, east, size * scale) for scale in (1, 1.5, 0.4))
    coasts = chance.shuffled(range(4))[:2]
    heights = {}
    for spot in east:
        edges = (east[spot], 1 - east[spot], south[spot], 1 - south[spot])
        shore = max(0, 1 - edges[coasts[0]] * 3.5, 0.8 - edges[coasts[1]] * 4)
        inland = min(edges[coasts[0]], edges[coasts[1]])
        crest = max(0, 1 - abs(ridge[spot] - 0.5) * 5)
        heights[spot] = swell[spot] * 0.55 + crest * 0.4 + rough[spot] * 0.35 + inland * 0.25 - shore * 1.1
    return heights


def _climate(chance: Chance, heights: Field, south: Field, shares: Landform) -> dict[Hex, Terrain]:
    """Each terrain in turn takes its share of the hexes that suit it best, so none is ever missing."""
    wet, warm = (_noise(chance, heights, shares.feature_size * scale) for scale in (0.65, 0.8))
    claims: tuple[tuple[Terrain, float, Field], ...] = (
        ("water", shares.sea, heights),
        ("mountains", shares.mountains, {spot: -high for spot, high in heights.items()}),
        ("tundra", shares.tundra, {spot: south[spot] + warm[spot] * 0.3 for spot in heights}),
        ("hills", shares.hills, {spot: warm[spot] * 0.2 - high for spot, high in heights.items()}),
        ("desert", shares.desert, {spot: wet[spot] * 0.35 - south[spot] for spot in heights}),
        ("swamp", shares.swamp, {spot: high * 0.8 - wet[spot] for spot, high in heights.items()}),
        ("forest", shares.forest, {spot: -wet[spot] for spot in heights}),
    )
    terrain: dict[Hex, Terrain] = dict.fromkeys(heights, "plains")
    free = list(heights)
    for kind, share, unsuited in claims:
        free.sort(key=unsuited.__getitem__)
        taken = round(len(heights) * share)
        terrain.update(dict.fromkeys(free[:taken], kind))
        del free[:taken]
    return terrain


def _smoothed(terrain: dict[Hex, Terrain]) -> dict[Hex, Terrain]:
    """A hex with no neighbour of its kind goes over to the majority, unless its kind is rare."""
    totals = Counter(terrain.values())
    for spot, kind in terrain.items():
        nearby = [terrain[near] for near in around(spot) if near in terrain]
        if kind not in nearby and totals[kind] > 3:
            totals[kind] -= 1
            terrain[spot] = max(nearby, key=nearby.count)
    return terrain


def _lakes(chance: Chance, terrain: Mapping[Hex, Terrain], heights: Field, form: Landform) -> list[Hex]:
    """Water gathers in low ground that is well inland."""
    soft = [spot for spot, kind in terrain.items() if kind in ("plains", "forest")]
    inland = [spot for spot in soft if all(terrain.get(near, "water") != "water" for near in around(spot))]
    flooded = []
    for spot in chance.shuffled(inland)[: len(terrain) // form.hexes_per_lake]:
        basin = [near for near in (spot, *around(spot)) if terrain[near] in ("plains", "forest")]
        flooded += sorted(basin, key=heights.__getitem__)[: chance.between(2, 4)]
    return flooded


def _drain(terrain: Mapping[Hex, Terrain], heights: Field) -> dict[Hex, Hex]:
    """Where each land hex drains to. Hollows silt up in `heights`, so that every step is downhill."""
    # Without a raised rim, rivers that would leave the map run along its edge instead.
    rim = {spot for spot in terrain if not all(near in terrain for near in around(spot))}
    for spot in rim.union(*map(around, rim)).intersection(terrain):
        if terrain[spot] != "water":
            heights[spot] += 1 if spot in rim else 0.15
    rising = [(heights[spot], spot) for spot, kind in terrain.items() if kind == "water"]
    heapify(rising)
    downhill: dict[Hex, Hex] = {}
    while rising:
        level, spot = heappop(rising)
        for near in around(spot):
            if terrain.get(near, "water") != "water" and near not in downhill:
                downhill[near] = spot
                heights[near] = max(heights[near], level + 0.001)
                heappush(rising, (heights[near], near))
    return downhill


def _rivers(
    chance: Chance, terrain: Mapping[Hex, Terrain], downhill: Mapping[Hex, Hex], form: Landform
) -> tuple[tuple[Hex, ...], ...]:
    """Long courses from high ground. Each ends in open water or where it joins an earlier one."""
    courses = []
    for spring in (spot for spot, kind in terrain.items() if kind in ("mountains", "hills")):
        course = [spring]
        while course[-1] in downhill:
            course.append(downhill[course[-1]])
        courses.append(course)
    courses.sort(key=lambda course: -len(course) * (1 + chance.fraction()))
    rivers: list[tuple[Hex, ...]] = []
    wet: set[Hex] = set()
    for course in courses:
        mouth = next((step for step, spot in enumerate(course) if spot in wet), len(course) - 1)
        if mouth >= (3 if rivers else 1) and not any(wet.intersection(around(s)) for s in course[:2]):
            rivers.append(tuple(course[: mouth + 1]))
            wet.update(course)
    return tuple(rivers[: max(1, len(terrain) // form.hexes_per_river)])
