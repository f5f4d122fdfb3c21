"""The lines of a hex map: coasts, danger borders, rivers, roads and the trail. Pieces are cached by hex."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from game.drawing.sheet import Point
from rules.world.hexes import Hex, around, column_row
from rules.world.map import Terrain

# The step between columns and between rows. They keep every centre and corner on whole numbers.
ACROSS, DOWN = 48, 56
# Clockwise from north-west. Side n runs from corner n to corner n + 1.
_CORNERS = ((-32, 0), (-16, -28), (16, -28), (32, 0), (16, 28), (-16, 28))
_MIDDLES = ((-24, -14), (0, -28), (24, -14), (24, 14), (0, 28), (-24, 14))
PIECES_KEPT = 16384

Steps = Iterable[tuple[Hex, Hex]]
# Where a line enters a hex, and the point that it first heads for.
Crossing = tuple[int, int, int, int]


@cache
def point(spot: Hex) -> Point:
    column, row = column_row(spot)
    return column * ACROSS, row * DOWN - column % 2 * DOWN // 2


@cache
def _ring(spot: Hex) -> tuple[Hex, ...]:
    """The hexes across each side."""
    near = around(spot)
    return near[0], near[1], near[2], near[5], near[4], near[3]


def coasts(water: Iterable[Hex], terrain: Mapping[Hex, Terrain]) -> str:
    return "".join(_shore(spot, tuple(map(terrain.get, _ring(spot)))) for spot in water)


@lru_cache(PIECES_KEPT)
def _shore(spot: Hex, ring: tuple[Terrain | None, ...]) -> str:
    """From the middle of each side that has land, round the next corner, to the middle of the next shore."""
    (x, y), pieces = point(spot), []
    for side, (east, south) in enumerate(_MIDDLES):
        if ring[side] in (None, "water"):
            continue
        onward = (side + 1) % 6
        start, (corner_x, corner_y) = f"M{x + east} {y + south}", _CORNERS[onward]
        corner = f"{corner_x - east} {corner_y - south}"
        if ring[onward] is None:
            pieces.append(f"{start}l{corner}")
        else:
            # Past more water, the shore runs on straight out from this hex's corner.
            end = (corner_x * 3 // 2, corner_y * 3 // 2) if ring[onward] == "water" else _MIDDLES[onward]
            pieces.append(f"{start}q{corner} {end[0] - east} {end[1] - south}")
        if ring[side - 1] is None:
            pieces.append(f"{start}l{_CORNERS[side][0] - east} {_CORNERS[side][1] - south}")
    return "".join(pieces)


def borders(tiers: Mapping[Hex, int]) -> str:
    """The sides where danger changes."""
    return "".join(
        _side(spot, side)
        for spot, tier in tiers.items()
        for side, near in enumerate(_ring(spot)[:3])
        if tiers.get(near, tier) != tier
    )


@lru_cache(PIECES_KEPT)
def _side(spot: Hex, side: int) -> str:
    (x, y), (from_x, from_y), (to_x, to_y) = point(spot), _CORNERS[side], _CORNERS[side + 1]
    return f"M{x + from_x} {y + from_y}l{to_x - from_x} {to_y - from_y}"


def roads(steps: Steps, shown: Container[Hex], towns: Container[Hex]) -> str:
    links = _links(steps, shown)
    return "".join(_road(spot, tuple(links[spot]), spot in towns) for spot in links)


@lru_cache(PIECES_KEPT)
def _road(spot: Hex, links: tuple[Hex, ...], town: bool) -> str:
    (x, y), ends = point(spot), [_crossing(spot, near, -0.06) for near in links]
    if len(ends) == 2 and not town:
        return _bend(*ends)
    return "".join(_bend(end, (x, y, x, y)) for end in ends)


def rivers(steps: Steps, shown: Container[Hex], terrain: Mapping[Hex, Terrain]) -> str:
    links = _links(steps, shown)
    return "".join(_river(spot, tuple(links[spot]), terrain.get(spot) == "water") for spot in links)


@lru_cache(PIECES_KEPT)
def _river(spot: Hex, links: tuple[Hex, ...], water: bool) -> str:
    """Every stream bends to meet the first link, which is the way downstream."""
    (x, y), fords = point(spot), [_crossing(spot, near, 0.13) for near in links]
    if water:
        return "".join(f"M{a} {b}l{(c - a) // 3} {(d - b) // 3}" for a, b, c, d in fords)
    return "".join(_bend(stream, fords[0]) for stream in fords[1:] or [(x, y, x, y)])


def _bend(start: Crossing, end: Crossing) -> str:
    return f"M{start[0]} {start[1]}C{start[2]} {start[3]} {end[2]} {end[3]} {end[0]} {end[1]}"


def _crossing(spot: Hex, near: Hex, wander: float) -> Crossing:
    """Roads and rivers wander to opposite sides of the middle, so that neither hides the other."""
    (x, y), (far_x, far_y) = point(spot), point(near)
    east, south = x - far_x, y - far_y
    drift = (wander if scatter(spot + near) % 2 else -wander) * (1 if spot < near else -1)
    at_x, at_y = (x + far_x) // 2 + round(south * drift), (y + far_y) // 2 - round(east * drift)
    return at_x, at_y, at_x + east // 3, at_y + south // 3


def _links(steps: Steps, shown: Container[Hex]) -> dict[Hex, list[Hex]]:
    """Each shown hex's neighbours along the steps, with those that it leads to first."""
    links: dict[Hex, list[Hex]] = defaultdict(list)
    for start, end in steps:
        if start in shown and end not in links[start]:
            links[start].insert(0, end)
        if end in shown and start not in links[end]:
            links[end].append(start)
    return links


def trail(spots: Iterable[Hex]) -> str:
    """Bowed, so that the way back is not drawn over the way there. A leap leaves no footprints."""
    return "".join(_stride(start, end) for start, end in dict.fromkeys(pairwise(spots)))


def course(spots: Sequence[Hex]) -> str:
    """Ruled from centre to centre, with a cross at its end."""
    if len(spots) < 2:
        return ""
    return "M" + "L".join(f"{x} {y}" for x, y in map(point, spots)) + "m-7-7l14 14m0-14l-14 14"


@lru_cache(PIECES_KEPT)
def _stride(start: Hex, end: Hex) -> str:
    if end not in _ring(start):
        return ""
    (x, y), (to_x, to_y) = point(start), point(end)
    east, south = to_x - x, to_y - y
    return f"M{x} {y}q{east // 2 + south // 5} {south // 2 - east // 5} {east} {south}"


def scatter(number: int) -> int:
    """The same jumble for the same number, in any process."""
    return (number * number * 2654435761 + number * 40503) >> 11
