"""Where to draw a module's scenes and rooms, and their arrows. `homebrew/_flow.html` does the drawing."""

from collections import defaultdict
from typing import NamedTuple

from rules.authoring import paths
from rules.authoring.playtest import Playtest
from rules.content.modules import Module
from rules.content.ruleset import Ruleset
from rules.world.handmade import HandmadeDungeon
from rules.world.paths import spread

_WIDTH, _HEIGHT = 170, 44
_ACROSS, _DOWN, _MARGIN = 190, 92, 24
_IN_A_ROW = 5


class FlowBox(NamedTuple):
    x: int
    y: int
    title: str
    visits: int
    deaths: int


class Flow(NamedTuple):
    width: int
    height: int
    boxes: list[FlowBox]
    # SVG paths.
    arrows: list[str]


def flow(ruleset: Ruleset, module: Module, test: Playtest) -> Flow:
    """Each scene or room is below the one that first leads to it."""
    onward = _links(ruleset, module)
    ranks: dict[int, list[str]] = defaultdict(list)
    for key, depth in _depths(onward).items():
        ranks[depth].append(key)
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
            boxes[key] = FlowBox(
                x, _MARGIN + down * _DOWN, place.title, place.visits.total(), place.deaths.total()
            )
    arrows = [_arrow(boxes[key], boxes[other]) for key in onward for other in onward[key]]
    return Flow(_MARGIN * 2 + widest * _ACROSS, _MARGIN + len(rows) * _DOWN, list(boxes.values()), arrows)


def _links(ruleset: Ruleset, module: Module) -> dict[str, list[str]]:
    """By the playtest's names for them."""
    scenes = paths.scenes_of(ruleset, module)
    links = {key: paths.onward(scene) for key, scene in scenes.items()}
    for dungeon in HandmadeDungeon.defined_in(ruleset, module):
        for key, room in dungeon.rooms.items():
            exits = (f"{dungeon.id}/{each.to}" for each in room.exits.values())
            links[f"{dungeon.id}/{key}"] = [room.scene, *exits]
    return {key: [other for other in others if other in links] for key, others in links.items()}


def _depths(links: dict[str, list[str]]) -> dict[str, int]:
    """From those that nothing leads to, or in a loop, from the first that was written."""
    led_to = {other for others in links.values() for other in others}
    depths: dict[str, int] = {}
    for first in sorted(links, key=led_to.__contains__):
        for key, depth in spread(first, lambda key: (other for other in links[key] if other not in depths)):
            depths.setdefault(key, depth)
    return depths


def _arrow(start: FlowBox, end: FlowBox) -> str:
    if end.y > start.y:
        x, y, to_x = start.x + _WIDTH // 2, start.y + _HEIGHT, end.x + _WIDTH // 2
        return f"M{x} {y}C{x} {y + 30} {to_x} {end.y - 30} {to_x} {end.y}"
    x, y, to_x = start.x + _WIDTH - 12, start.y, end.x + _WIDTH - 44
    return f"M{x} {y}C{x + 10} {y - 30} {to_x} {end.y - 30} {to_x} {end.y}"
