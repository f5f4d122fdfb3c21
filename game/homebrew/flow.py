"""Where to draw a module's scenes and the arrows between them. `homebrew/_flow.html` does the drawing."""

from collections import defaultdict
from typing import NamedTuple

from rules.authoring import paths
from rules.authoring.playtest import Playtest
from rules.content.modules import Module
from rules.content.ruleset import Ruleset

_WIDTH, _HEIGHT = 170, 44
_ACROSS, _DOWN, _MARGIN = 190, 92, 24
_IN_A_ROW = 5


class Box(NamedTuple):
    x: int
    y: int
    title: str
    visits: int
    deaths: int


class Flow(NamedTuple):
    width: int
    height: int
    boxes: list[Box]
    # SVG paths.
    arrows: list[str]


def flow(ruleset: Ruleset, module: Module, test: Playtest) -> Flow:
    """Each scene is below the one that first leads to it. Those that nothing leads to come last."""
    scenes, depths = paths.scenes_of(ruleset, module), paths.depths(ruleset, module)
    ranks: dict[int, list[str]] = defaultdict(list)
    for key in scenes:
        ranks[depths.get(key, len(scenes))].append(key)
    onward = {key: [other for other in paths.onward(scenes[key]) if other in scenes] for key in scenes}
    # Scenes that lead on go last in their rank, so that their arrows cross no other row.
    ordered = (sorted(keys, key=lambda key: bool(onward[key])) for _, keys in sorted(ranks.items()))
    rows = [
        keys[max(0, end - _IN_A_ROW) : end]
        for keys in ordered
        for end in range(len(keys), 0, -_IN_A_ROW)[::-1]
    ]
    widest, boxes = max(map(len, rows), default=1), {}
    for down, row in enumerate(rows):
        for across, key in enumerate(row):
            x = _MARGIN + across * _ACROSS + (widest - len(row)) * _ACROSS // 2
            place = test.places[key]
            boxes[key] = Box(
                x, _MARGIN + down * _DOWN, place.title, place.visits.total(), place.deaths.total()
            )
    arrows = [_arrow(boxes[key], boxes[other]) for key in scenes for other in onward[key]]
    return Flow(_MARGIN * 2 + widest * _ACROSS, _MARGIN + len(rows) * _DOWN, list(boxes.values()), arrows)


def _arrow(start: Box, end: Box) -> str:
    if end.y > start.y:
        x, y, to_x = start.x + _WIDTH // 2, start.y + _HEIGHT, end.x + _WIDTH // 2
        return f"M{x} {y}C{x} {y + 30} {to_x} {end.y - 30} {to_x} {end.y}"
    x, y, to_x = start.x + _WIDTH - 12, start.y, end.x + _WIDTH - 44
    return f"M{x} {y}C{x + 10} {y - 30} {to_x} {end.y - 30} {to_x} {end.y}"
