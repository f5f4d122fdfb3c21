"""What surrounds a whole map: its title, its column and row numbers, a compass and the key."""

from game.drawing.lettering import breadth, caption
from game.drawing.lines import ACROSS, DOWN
from game.drawing.sheet import Box, stroke, use
from rules.world.views import MapView

_SIDE, _HEAD, _KEY_ROW, _NARROWEST = 36, 84, 40, 480
_TITLE_SIZE = 32
_KEY = {
    **{name: use(name.lower(), 0, 0) for name in ("Village", "Town")},
    # At its size on the map, it would cover the words on either side.
    "City": f'<g transform="scale(.75)">{use("city", 0, 0)}</g>',
    **{name: use(name.lower(), 0, 0) for name in ("Dungeon", "Lair", "Landmark")},
    "Rumour": use("rumour", 0, 0),
    "Quest": use("goal", -20, 14),
    "Cleared": use("cleared", -9, -9),
    "Road": stroke("m-road", "M-16 0h32"),
    "Trail": stroke("m-trail", "M-16 0h32"),
    "Danger": stroke("m-border", "M-16 0h32"),
}


def margins(view: MapView, field: Box) -> tuple[Box, str]:
    """The whole leaf's frame, and what is drawn on it outside the field of hexes."""
    width = max(field.width, _NARROWEST)
    columns = (n for n in range(1, view.width + 1) if field.holds(n * ACROSS, field.y))
    rows = (n for n in range(1, view.height + 1) if field.holds(field.x, n * DOWN - 24))
    parts = [
        field.rect("m-neatline"),
        caption("m-title", view.name, (field.x, field.y - 40), _TITLE_SIZE, width - 56),
        use("compass", field.x + width - 22, field.y - 50),
        *(_number(column, column * ACROSS, field.y - 8) for column in columns),
        *(_number(row, field.x - 15, row * DOWN - 24) for row in rows),
    ]
    x, y = 0, field.y + field.height + _KEY_ROW - 6
    for name, symbol in _KEY.items():
        needs = 52 + breadth(name, 14)
        if x + needs > width:
            x, y = 0, y + _KEY_ROW
        entry = f'{symbol}<text class="m-key" x="25" y="5">{name}</text>'
        parts.append(f'<g transform="translate({field.x + x + 18} {y})">{entry}</g>')
        x += needs
    top = field.y - _HEAD
    return Box(field.x - _SIDE, top, width + 2 * _SIDE, y + _KEY_ROW - 6 - top), "".join(parts)


def _number(number: int, x: int, y: int) -> str:
    return f'<text class="m-number" x="{x}" y="{y}">{number:02d}</text>'
