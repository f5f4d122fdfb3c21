"""Draws the hex map: the hero's neighbourhood, or everything that is known."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import atan2, degrees, dist
from types import MappingProxyType

from django.utils.safestring import SafeString

from game.drawing import lines
from game.drawing.lettering import Label, letter
from game.drawing.lines import ACROSS, DOWN, PIECES_KEPT, point
from game.drawing.margins import margins
from game.drawing.sheet import Box, Offer, Point, stroke, svg, target, text, use
from game.drawing.symbols import HEX, VARIANTS
from rules.world.hexes import Hex, around, code, column_row, hex_at
from rules.world.map import SETTLEMENTS, Terrain
from rules.world.views import KnownSite, MapView

_NAMED_FIRST = ("city", "town", "village", "dungeon", "landmark", "rumour")
# How far towards the edge an arrow is tried, until it covers no site.
_ALONG = (1, 0.85, 0.7, 0.55)


def hex_map(
    view: MapView,
    *,
    radius: int | None = None,
    moves: Mapping[Hex, Offer] = MappingProxyType({}),
    standalone: bool = False,
    cropped: bool = False,
    wide: bool = False,
    warning: str = "",
) -> SafeString:
    """With a radius, an 8 by 5 window that reaches that many hexes north and south of the hero.

    A `wide` window is 3 by 1. A whole map that is `cropped` stops a hex beyond what has been seen.
    The `warning` stands for the name of the place that the villain threatens, or labels the arrow to it.
    """
    whole = radius is None
    centre = view.pencil or view.here
    frame, window = _everywhere(view.width, view.height) if radius is None else _window(centre, radius, wide)
    if cropped:
        frame = _round_the_known(view, frame)
        window = {spot for spot in window if frame.holds(*point(spot), margin=20)}
        view = replace(view, goals=view.goals.intersection(window), threat=None)
    terrain = {spot: view.terrain[spot] for spot in window if spot in view.terrain}
    sites = {site.hex: site for site in view.sites if site.hex in window}
    tiers = {
        spot: view.tiers[spot] for spot, kind in terrain.items() if kind != "water" and spot in view.tiers
    }
    roads = lines.roads(view.roads, terrain, sites)
    rivers = lines.rivers(view.rivers, terrain, view.terrain)
    course = lines.course(view.course)
    certain = frame if whole else _never_cropped(frame)
    at = _in_view(view.threat, centre, certain, sites) if view.threat and warning else None
    warnings = [Label(at, warning, "m-threat")] if at else []
    ink = (
        stroke("m-border", lines.borders(tiers)),
        stroke("m-bank", rivers) + stroke("m-river", rivers),
        stroke("m-verge", roads) + stroke("m-road", roads),
        stroke("m-trail", lines.trail(view.trail)),
        stroke("m-verge", course) + stroke("m-course", course),
        *map(_site, sites.values()),
        *(_goal(goal, centre, certain, sites) for goal in sorted(view.goals)),
        _goal(view.threat, centre, certain, sites, "threat") if view.threat else "",
        use("visitor" if view.here in sites else "hero", *point(view.here)) if view.here in window else "",
        _names(view, sites.values(), tiers if whole else {}, window, frame, not whole, warnings),
    )
    targets = "".join(_target(spot, offer, whole) for spot, offer in moves.items() if spot in window)
    body = frame.rect("m-fog") + _ground(view, terrain, sites, whole)
    body += f'<g class="m-ink">{"".join(ink)}</g>{targets}'
    if whole:
        frame, border = margins(view, frame)
        body = frame.rect("m-leaf") + body + border
    return svg("map-whole" if whole else "map-near", _summary(view, sites, whole), frame, body, standalone)


@lru_cache(16)
def _everywhere(width: int, height: int) -> tuple[Box, Collection[Hex]]:
    spots = (hex_at(column, row) for column in range(1, width + 1) for row in range(1, height + 1))
    return Box(16, 0, width * ACROSS + 16, height * DOWN + DOWN // 2), dict.fromkeys(spots)


def _round_the_known(view: MapView, world: Box) -> Box:
    xs, ys = zip(*map(point, view.terrain), strict=True)
    left, top = max(world.x, min(xs) - 2 * ACROSS), max(world.y, min(ys) - 3 * DOWN // 2)
    right = min(world.x + world.width, max(xs) + 2 * ACROSS)
    bottom = min(world.y + world.height, max(ys) + 3 * DOWN // 2)
    return Box(left, top, right - left, bottom - top)


@lru_cache(1024)
def _window(here: Hex, radius: int, wide: bool) -> tuple[Box, Collection[Hex]]:
    """The frame, and every hex that shows in it."""
    (x, y), (column, row) = point(here), column_row(here)
    height = (4 * radius + 1) * DOWN // 2 if radius > 1 else 3 * DOWN
    width = height * 3 if wide else height * 8 // 5
    reach = (width // 2 + 31) // ACROSS
    spots = (
        hex_at(across, down)
        for across in range(max(1, column - reach), column + reach + 1)
        for down in range(max(1, row - radius - 2), min(99, row + radius + 2) + 1)
    )
    shown = (spot for spot in spots if abs(point(spot)[1] - y) < (height + DOWN) // 2)
    return Box(x - width // 2, y - height // 2, width, height), dict.fromkeys(shown)


def _never_cropped(frame: Box) -> Box:
    """A phone trims a window's sides, and a wide screen its top and bottom."""
    side, top = frame.width // 6, frame.height // 6
    return Box(frame.x + side, frame.y + top, frame.width - 2 * side, frame.height - 2 * top)


def _ground(
    view: MapView, terrain: Mapping[Hex, Terrain], sites: Mapping[Hex, KnownSite], whole: bool
) -> str:
    """Water, then the shallows, then land over their inner half. Hexes not yet walked are washed paler."""
    sea: list[str] = []
    land: list[str] = []
    for spot, kind in terrain.items():
        name = sites[spot].name if spot in sites else None
        (sea if kind == "water" else land).append(_tile(spot, kind, name or view.labels.get(spot), whole))
    coast = lines.coasts((spot for spot, kind in terrain.items() if kind == "water"), view.terrain)
    unwalked = "".join([_outline(spot) for spot in terrain if spot not in view.visited])
    over = stroke("m-beach", coast) + stroke("m-unwalked", unwalked) + stroke("m-coast", coast)
    return f"{''.join(sea)}{stroke('m-shallows', coast)}{''.join(land)}{over}"


@lru_cache(PIECES_KEPT)
def _tile(spot: Hex, kind: Terrain, name: str | None, whole: bool) -> str:
    """The ground under a site or a label is left bare."""
    symbol = f"{kind}{lines.scatter(spot) % VARIANTS}" if name is None else kind
    x, y = point(spot)
    if not whole:
        return use(symbol, x, y)
    title = f"<title>{text(name or kind.capitalize())}, {code(spot)}</title>"
    return f'<use href="#m-{symbol}" x="{x}" y="{y}" data-hex="{spot}">{title}</use>'


@lru_cache(PIECES_KEPT)
def _outline(spot: Hex) -> str:
    x, y = point(spot)
    return f"M{x} {y}{HEX}"


@lru_cache(PIECES_KEPT)
def _target(spot: Hex, offer: Offer, whole: bool) -> str:
    x, y = point(spot)
    number = f' data-hex="{spot}"' if whole else ""
    return target(offer, f'<use class="m-move" href="#m-hex" x="{x}" y="{y}"{number}/>')


def _site(site: KnownSite) -> str:
    x, y = point(site.hex)
    symbol = "rumour" if site.rumoured else "lair" if site.lair else site.theme or site.kind
    badge = "stricken" if site.stricken else "cleared" if site.cleared else ""
    marks = (symbol, badge, "holding" if site.holding else "")
    return "".join(use(mark, x, y) for mark in marks if mark)


def _seen_as(site: KnownSite) -> str:
    return "rumour" if site.rumoured else site.kind


def _goal(goal: Hex, here: Hex, frame: Box, sites: Collection[Hex], symbol: str = "goal") -> str:
    """A flag or, for a goal outside the frame, an arrow at its edge."""
    (x, y), (from_x, from_y) = _in_view(goal, here, frame, sites), point(here)
    if (x, y) == point(goal):
        return use(symbol, x, y)
    turn = degrees(atan2(y - from_y, x - from_x))
    return f'<use href="#m-pointer" transform="translate({x} {y}) rotate({turn:.0f})"/>'


def _in_view(goal: Hex, here: Hex, frame: Box, sites: Collection[Hex]) -> Point:
    (x, y), (from_x, from_y) = point(goal), point(here)
    if frame.holds(x, y, margin=20):
        return x, y
    east, south = x - from_x, y - from_y
    overshoot = max(abs(east) / (frame.width / 2 - 14), abs(south) / (frame.height / 2 - 14))
    # The arrow stops short of a goal that is only just in view.
    overshoot = max(overshoot, 1.2)
    spots = [
        (round(from_x + east * part / overshoot), round(from_y + south * part / overshoot)) for part in _ALONG
    ]
    return next((spot for spot in spots if all(dist(spot, point(site)) > 28 for site in sites)), spots[0])


def _names(
    view: MapView,
    sites: Collection[KnownSite],
    tiers: Mapping[Hex, int],
    window: Collection[Hex],
    frame: Box,
    trimmed: bool,
    urgent: Sequence[Label],
) -> str:
    ranked = sorted(sites, key=lambda site: (site.hex != view.here, _NAMED_FIRST.index(_seen_as(site))))
    named = [site for site in ranked if not (urgent and site.hex == view.threat)]
    labels = [
        *urgent,
        *(Label(point(s.hex), s.name, "m-town" if _seen_as(s) in SETTLEMENTS else "m-place") for s in named),
        *(Label(point(spot), name, "m-region") for spot, name in view.labels.items() if spot in window),
        *_dangers(tiers, {site.hex for site in sites}.union(view.labels)),
    ]
    x, y = point(view.here)
    hero = (x - 14, y - 11) if ranked and ranked[0].hex == view.here else (x, y)
    symbols = (*(point(site.hex) for site in sites), *(label.at for label in urgent), hero)
    return letter(tuple(label for label in labels if frame.holds(*label.at)), symbols, frame, trimmed)


def _dangers(tiers: Mapping[Hex, int], taken: Collection[Hex]) -> Iterator[Label]:
    """Each danger tier is named once, just inside its border."""
    named = {1}
    for spot, tier in tiers.items():
        if (
            tier not in named
            and spot not in taken
            and any(tiers.get(near, tier) < tier for near in around(spot))
        ):
            named.add(tier)
            yield Label(point(spot), f"danger {tier}", "m-danger")


def _summary(view: MapView, sites: Mapping[Hex, KnownSite], whole: bool) -> str:
    where = sites[view.here].name if view.here in sites else view.terrain.get(view.here, "unknown country")
    subject = (view.name or "the known world") if whole else "the country around you"
    return f"Map of {subject}." + (f" You are at hex {code(view.here)}: {where}." if view.here else "")
