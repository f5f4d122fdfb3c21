"""The pen work: each symbol is drawn once, about its own centre, and placed with <use>."""

from functools import cache
from math import cos, radians, sin
from random import Random

HEX = "m-32 0l16-28h32l16 28-16 28h-32z"
# Each terrain is drawn this many ways, so that a forest is not wallpaper.
VARIANTS = 3


def _pen(**paths: str) -> str:
    return "".join(f'<path class="m-{style}" d="{path}"/>' for style, path in paths.items())


def _at(drawing: str, *places: tuple[float, ...]) -> str:
    """Copies of a drawing, each at an x, a y and perhaps a scale."""
    return "".join(
        f'<g transform="translate({x} {y}) scale({scale[0] if scale else 1})">{drawing}</g>'
        for x, y, *scale in places
    )


def _disc(style: str, radius: float) -> str:
    return f'<circle class="m-{style}" r="{radius}"/>'


_FIR = _pen(leaves="M0-10l4 6h-2l4.5 8h-13l4.5-8h-2z", pen="M0 4v4")
_OAK = _pen(leaves="M-4 3a4 4 0 0 1-1-7.5a5 5 0 0 1 10 0a4 4 0 0 1-1 7.5z", pen="M0 1v7")
_PEAK = _pen(
    snow="M-15 12l7-13 2 1 6-14 6 12 2-1 7 15",
    shade="M0-14l6 12 2-1 7 15h-11l-3-8 2-5-4-5z",
    fine="M-8-1l-1 7M-4-4l3 2",
)
_HILL = _pen(mound="M-13 5q7-13 13-13t13 13", fine="M4-4l-2 4M7-1l-2 4M9.5 2l-1.5 3")
_TUFT = _pen(grass="M-3 2l-1.5-4M0 2v-6M3 2l1.5-4")
_REEDS = _pen(pen="M0 3v-10M-2 3q0-4-4-7M2 3q0-4 4-6", wave="M-9 4h18M-4 7h9", solid="M-1-9h2v5h-2z")
_DUNE = _pen(grass="M-13 3q8-1 13-7q4 6 13 7M0-4q-2 5 2 8")
_GRIT = _pen(grass="M-4 0h.5M1 2h.5M5-1h.5")
_CACTUS = _pen(cactus="M0 7v-14M0 2h-4v-5M0 0h4v-5")
_DRIFT = _pen(wave="M-10 2q5-5 10-2t10 0M-3 5h8")
_FLAKE = _pen(wave="M0-4v8M-3.5-2l7 4M-3.5 2l7-4")
_SNAG = _pen(pen="M0 7v-14M0 1l-4-4M0-2l4-4")
_WAVE = _pen(wave="M-9 0q3 3 6-1q3 4 6 0q3 4 6 1")

TERRAIN = {
    "plains": (
        _at(_TUFT, (-10, -8), (10, 9)),
        _at(_TUFT, (8, -11), (-12, 5), (6, 14, 0.8)),
        _at(_TUFT, (-3, 10), (12, -3, 0.8)) + _at(_GRIT, (-9, -10)),
    ),
    "forest": (
        _at(_FIR, (-6, -13), (9, -10), (-16, 2), (15, 6), (-1, 11, 1.15)),
        _at(_OAK, (3, -14), (-12, -5), (14, 0), (-3, 12, 1.15)),
        _at(_FIR, (-8, -11), (16, 1)) + _at(_OAK, (6, -12), (-13, 6), (4, 12)),
    ),
    "hills": (
        _at(_HILL, (7, -7), (-6, 9, 1.1)),
        _at(_HILL, (-7, -8), (7, 8, 1.15)),
        _at(_HILL, (0, -12, 0.8), (-12, 4, 0.9), (9, 12, 0.9)),
    ),
    "mountains": (
        _at(_PEAK, (-6, -5, 1.15), (10, 9, 0.8)),
        _at(_PEAK, (7, -6, 1.1), (-8, 8, 0.9)),
        _at(_PEAK, (-14, 0, 0.7), (14, 0, 0.7), (0, 1, 1.35)),
    ),
    "swamp": (
        _at(_REEDS, (-9, -7), (9, 10)),
        _at(_REEDS, (9, -8), (-8, 10)),
        _at(_REEDS, (-9, 8)) + _at(_SNAG, (9, -8)) + _at(_WAVE, (10, 5, 0.8)),
    ),
    "desert": (
        _at(_DUNE, (-4, -9), (6, 9)) + _at(_GRIT, (-14, 7)),
        _at(_DUNE, (-3, 11)) + _at(_CACTUS, (8, -8)) + _at(_GRIT, (-10, -7)),
        _at(_DUNE, (3, -3, 1.3)) + _at(_GRIT, (-6, 12), (-6, -16)),
    ),
    "tundra": (
        _at(_DRIFT, (-4, 9)) + _at(_FLAKE, (7, -10)),
        _at(_DRIFT, (5, 10)) + _at(_SNAG, (-8, -7)),
        _at(_DRIFT, (-5, -9), (6, 10)),
    ),
    "water": (_at(_WAVE, (-5, -6), (5, 6)), "", _at(_WAVE, (0, 0))),
}

_HOUSE = _pen(wall="M-6 0v8h12v-8z", roof="M-8 0l4-7h8l4 7z", solid="M-1.5 8v-5h3v5z")
_TOWER = _pen(wall="M-4 12v-18h8v18z", roof="M-5.5-6l5.5-10 5.5 10z", solid="M-1-2h2v4h-2z")
_WALLS = _pen(
    wall="M-21 15v-17h3v2h3v-2h3v7h4v-2h4v2h8v-2h4v2h4v-7h3v2h3v-2h3v17z",
    solid="M-3.5 15v-4a3.5 3.5 0 0 1 7 0v4z",
)
_SKULL = _pen(
    wall="M-4 9v-4a8.5 8.5 0 1 1 8 0v4z",
    solid="M-5.5-2a2.2 2.2 0 1 1 0 .1zM1.1-2a2.2 2.2 0 1 1 0 .1zM0 1l1.2 2.5h-2.4z",
    fine="M-1.3 9v-3M1.3 9v-3",
)
_DOORWAY = "M-4 12v-7a4 4 0 0 1 8 0v7z"
_GATE = _pen(
    stone="M-15 12l2-13 5-9 8-3 9 3 4 9 2 13z",
    solid="M-7 12v-10a7 8 0 0 1 14 0v10z",
    fine="M-13-1l6 2M-8-10l4 5M0-13v7M9-10l-5 5M13-1l-6 2M-14 6h7M14 6h-7",
)
_HERO = _disc("hero", 14) + _pen(
    figure="M-3.2-6.5a3.2 3.2 0 1 1 0 .1zM-2.5-2.5h5l3.5 11.5h-12zM6.5-9h1.2v18h-1.2z"
)
_DOOR = "M-4-9h8v18h-8z"

SYMBOLS = {
    "village": _at(_HOUSE, (7, -4, 0.9), (-6, 3)),
    "town": _at(_TOWER, (1, -4, 1.05)) + _at(_HOUSE, (-11, 4), (11, 5)),
    "city": _at(_TOWER, (-8, -3, 0.9), (9, -2, 0.85), (0, -7, 1.1)) + _WALLS,
    "dungeon": _GATE,
    "barrow": _pen(
        leaves="M-19 11q5-21 19-21t19 21z", stone="M-8 11v-11h-2v-4h20v4h-2v11z", solid="M-4 11v-11h8v11z"
    ),
    "caves": _pen(
        stone="M-18 12l4-13 6-3 5-9 9 3 3 7 5 3 4 12z", solid="M-9 12l2-10 3-3 1.5 4 2-6 2.5 5 2-3 3 4 2 9z"
    ),
    "mine": _pen(
        stone="M-18 12l5-15 9-10 10 2 7 9 5 14z",
        solid="M-7 12v-14h14v14z",
        mound="M-9 12v-13h-2v-4h22v4h-2v13h-3v-13h-12v13z",
    ),
    "fortress": _pen(
        stone="M-16 12v-25h3v3h3v-3h3v9h4v-3h5v3h5v-5l3-2 2 4 4 2v17z", solid=f"{_DOORWAY}M-12.5-5h2v5h-2z"
    ),
    "temple": _pen(
        stone="M-14 12v-16h28v16zM-17-4l17-10 17 10z", solid=_DOORWAY, fine="M-10-4v16M-7-4v16M7-4v16M10-4v16"
    ),
    "tower": _pen(
        stone="M-9 13l3-20-3-3v-7h4v3h3v-3h4v3h3v-3h4v7l-3 3 3 20z", solid=f"{_DOORWAY}M-1-7h2v5h-2z"
    ),
    "lair": _disc("dread", 15) + _at(_SKULL, (0, 0.5, 1.1)),
    "landmark": _pen(wall="M-10 12l1-16h5l1 16zM3 12l1-16h5l1 16zM-12-4l1-6 22-1 1 7z", pen="M-15 12h30"),
    "cleared": _at(_disc("done", 7) + _pen(tick="M-3.5 0l2.5 3 4.5-5.5"), (13, 9)),
    "rumour": _disc("hearsay", 13) + '<text class="m-query" y="7">?</text>',
    "goal": _at(_pen(pen="M0 8v-22", flag="M0-14l14 4.5-14 4.5z"), (15, -12)),
    "threat": _at(_disc("dread", 9) + _pen(alarm="M0-5v6M0 4.5v.5"), (16, -14)),
    "stricken": _at(_disc("dread", 7) + _pen(alarm="M-3-3l6 6M3-3l-6 6"), (13, 9)),
    "holding": _at(_disc("done", 7) + _pen(tick="M-3 3v-3.5l3-3 3 3v3.5z"), (-13, 9)),
    "pointer": _pen(flag="M9 0l-16-8 4 8-4 8z"),
    "hero": _HERO,
    "visitor": _at(_HERO, (-17, -14, 0.75)),
    "compass": _pen(wall="M0-20l4 16 16 4-16 4-4 16-4-16-16-4 16-4z", solid="M0-20l4 16-4 4zM20 0l-16 4-4-4z")
    + _pen(solid="M0 20l-4-16 4-4zM-20 0l16-4 4 4z"),
    # Doors are drawn for a corridor that runs east.
    "open": "",
    "door": _pen(mound=_DOOR),
    "locked": _pen(flag=_DOOR, solid="M-2-2a2 2 0 1 1 4 0l-1 1.5 1 5h-4l1-5z"),
    "stuck": _pen(mound=_DOOR, step="M-7-7l14 4M-7-2l14 4M-7 3l14 4"),
    "secret": _pen(wall="M-7-9h14v18h-14z") + '<text class="m-letter" y="5">S</text>',
    "down": _pen(wall="M-11-11h22v22h-22z", step="M-9-7h18M-7-3h14M-5 1h10M-3 5h6M-1 8.5h2"),
    "up": _pen(wall="M-11-11h22v22h-22z", step="M-9 7h18M-7 3h14M-5-1h10M-3-5h6M-1-8.5h2"),
    "unknown": _disc("hearsay", 11) + '<text class="m-query" y="7">?</text>',
    "explorer": _at(_HERO, (0, 0, 0.85)),
    "exit": _pen(wall="M-8 9v-10a8 8 0 0 1 16 0v10z", pen="M0 7v-10M-4 1l4-4 4 4"),
    "foes": _pen(blade="M-8-8l15 15M8-8l-15 15M2 7l5-5M-2 7l-5-5"),
    "trap": _pen(flag="M0-9l10 17h-20z", solid="M-1-3h2v6h-2zM-1 4.5h2v2h-2z"),
    "feature": _pen(wonder="M0-10q1 9 9 10q-8 1-9 10q-1-9-9-10q8-1 9-10z"),
    "treasure": _pen(flag="M-9 7v-9q0-5 5-5h8q5 0 5 5v9z", pen="M-9-1h18", solid="M-1.5-2h3v5h-3z"),
    "goods": _pen(mound="M-2-4l-3-5h10l-3 5q7 4 6 9q0 3-8 3t-8-3q-1-5 6-9z", pen="M-3-4h6"),
    "master": _disc("dread", 11) + _at(_SKULL, (0, 0.4, 0.8)),
}


@cache
def definitions() -> str:
    symbols = {"hex": f'<path d="M0 0{HEX}"/>', **SYMBOLS}
    for terrain, drawings in TERRAIN.items():
        symbols[terrain] = ground = f'<path class="m-tile m-{terrain}" d="M0 0{HEX}"/>'
        symbols |= {f"{terrain}{variant}": ground + drawing for variant, drawing in enumerate(drawings)}
    shapes = "".join(f'<g id="m-{name}">{drawing}</g>' for name, drawing in symbols.items())
    fog = _pattern("fog", 96, 56, _pen(rule="M32 0l-16 28h-16M16 28l16 28h32l16-28h16M80 28l-16-28h-32"))
    squares = _pattern("squares", 24, 24, _pen(graph="M0 0h24v24h-24z"))
    return f"<defs>{shapes}{fog}{squares}{_pattern('rock', 72, 72, _pen(hatching=_hatching()))}</defs>"


def _pattern(name: str, width: int, height: int, drawing: str) -> str:
    size = f'width="{width}" height="{height}"'
    return f'<pattern id="m-{name}" {size} patternUnits="userSpaceOnUse">{drawing}</pattern>'


def _hatching() -> str:
    """Bundles of three strokes, each lying across its neighbours."""
    wobble, strokes = Random(0).random, []
    for column in range(8):
        for row in range(8):
            angle = radians((column + row) % 2 * 90 + 10 + wobble() * 70)
            east, south = cos(angle), sin(angle)
            for side in (-2.8, 0, 2.8):
                x, y = column * 9 + 4.5 - south * side - east * 4.2, row * 9 + 4.5 + east * side - south * 4.2
                strokes.append(f"M{x:.1f} {y:.1f}l{east * 8.4:.1f} {south * 8.4:.1f}")
    return "".join(strokes)
