"""Hex geometry. A hex is its map number: 306 is column 3, row 6, and odd columns sit half a hex higher."""

from collections.abc import Sequence
from math import dist
from statistics import fmean

from rules.text.mentions import Ref

Hex = int

DIRECTIONS = ("north-west", "north", "north-east", "south-west", "south", "south-east")
_STEPS_FROM_EVEN = (-100, -1, 100, -99, 1, 101)
_STEPS_FROM_ODD = (-101, -1, 99, -100, 1, 100)


def hex_at(column: int, row: int) -> Hex:
    return column * 100 + row


def column_row(spot: Hex) -> tuple[int, int]:
    return divmod(spot, 100)


def code(spot: Hex) -> str:
    return f"{spot:04d}"


def place_ref(spot: Hex) -> Ref:
    return Ref(f"place/{code(spot)}")


def region_ref(number: int) -> Ref:
    return Ref(f"place/region-{number}")


def hex_of(ref: str) -> Hex:
    """0 unless the reference is to a hex."""
    sort, _, digits = ref.partition("/")
    return (
        int(digits) if sort == "place" and len(digits) == 4 and digits.isascii() and digits.isdecimal() else 0
    )


def centre(spot: Hex) -> tuple[float, float]:
    """East and south on the page, in units of the step between neighbours."""
    column, row = column_row(spot)
    return column * 0.866, row - column % 2 / 2


def around(spot: Hex) -> list[Hex]:
    """The six adjacent hexes in the order of DIRECTIONS, whether or not a map has them."""
    return [spot + step for step in (_STEPS_FROM_ODD if spot // 100 % 2 else _STEPS_FROM_EVEN)]


def distance(a: Hex, b: Hex) -> int:
    column_a, column_b = a // 100, b // 100
    across = column_b - column_a
    down = (b % 100 - (column_b + 1) // 2) - (a % 100 - (column_a + 1) // 2)
    return max(abs(across), abs(down), abs(across + down))


def disc(middle: Hex, radius: int) -> list[Hex]:
    """Every hex within this distance, whether or not a map has it."""
    column, row = column_row(middle)
    found: list[Hex] = []
    for each in range(max(0, column - radius), column + radius + 1):
        across = each - column
        level = row + (each + 1) // 2 - (column + 1) // 2
        top, bottom = level - radius - min(0, across), level + radius - max(0, across)
        found += range(hex_at(each, max(0, top)), hex_at(each, min(99, bottom)) + 1)
    return found


def middlemost(spots: Sequence[Hex]) -> Hex:
    centres = {spot: centre(spot) for spot in spots}
    mean = [fmean(axis) for axis in zip(*centres.values(), strict=True)]
    return min(centres, key=lambda spot: dist(centres[spot], mean))


def bearing(origin: Hex, goal: Hex) -> str:
    """The compass point that a local would wave towards."""
    (x_a, y_a), (x_b, y_b) = centre(origin), centre(goal)
    east, south = x_b - x_a, y_b - y_a
    points = []
    if abs(south) > abs(east) * 0.41:
        points.append("south" if south > 0 else "north")
    if abs(east) > abs(south) * 0.41:
        points.append("east" if east > 0 else "west")
    return "-".join(points)
