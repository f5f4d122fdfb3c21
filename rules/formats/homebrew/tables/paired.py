"""Rolls that take up two neighbouring columns."""

import re
from itertools import pairwise

from rules.formats.homebrew.tables.spans import dice_title, spans_in

_ONE_DIE = re.compile(r"(?i)(?:1st |first |2nd |second )?1?d([2-9])")
_UPPER_BOUND = re.compile(r"(?i)max(?:imum)?|high|to")
_MOST_COLUMNS = 4


def join_rolls(rows: list[list[str]]) -> None:
    """Makes one cell of a d66's tens and units, or of the two ends of a range."""
    for column in range(_MOST_COLUMNS):
        wide = [cells for cells in rows if len(cells) > column + 1]
        pairs = [(cells[column], cells[column + 1]) for cells in wide]
        if pairs and max(map(len, wide)) > 2 and (joined := _digits(pairs) or _ranges(pairs)):
            for cells, roll in zip(wide, joined, strict=True):
                cells[column : column + 2] = [roll]
            return


def _digits(pairs: list[tuple[str, str]]) -> list[str]:
    dice = [found[1] for cell in pairs[0] if (found := _ONE_DIE.fullmatch(cell))]
    if len(dice) < 2 and [("1", "1"), ("1", "2")] not in (pairs[:2], pairs[1:3]):
        return []
    joined, tens = [], ""
    for first, units in pairs:
        # The tens are often written only on their first row.
        tens = first or tens
        joined.append(f"{tens};{units}" if spans_in(f"{tens};{units}") else first)
    repeats = any(a.partition(";")[0] == b.partition(";")[0] for a, b in pairwise(joined))
    if len(dice) == 2:
        joined[0] = f"d{dice[0]}{dice[1]}"
    return joined if repeats and all(map(spans_in, joined[1:])) else []


def _ranges(pairs: list[tuple[str, str]]) -> list[str]:
    joined = [f"{low}-{high}" if spans_in(f"{low}-{high}") else low for low, high in pairs]
    ends = [(low, high) for low, high in pairs if spans_in(low)]
    if not ends or not all(low.isdecimal() and (high or low).isdecimal() for low, high in ends):
        return []
    spans = [span for roll in joined for span in spans_in(roll)]
    meet = len(spans) > 1 and all(b == a + 1 for (_, a), (b, _) in pairwise(spans))
    # Under "d6, Number", the second column is a result however neatly it fits.
    fits = meet and any(low < high for low, high in spans) and not dice_title(pairs[0][0])
    return joined if fits or any(_UPPER_BOUND.fullmatch(high) for _, high in pairs[:3]) else []
