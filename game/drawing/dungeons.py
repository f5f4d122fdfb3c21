"""Draws the explored part of a dungeon level on graph paper."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from textwrap import wrap
from types import MappingProxyType

from django.utils.safestring import SafeString

from game.drawing.lettering import breadth, caption, write_if_whole
from game.drawing.sheet import Box, Offer, Point, stroke, svg, target, use
from game.drawing.walls import SQUARE, corridor, heading, outline, pillars
from rules.world.views import KnownDoor, LevelView

_HALF = SQUARE // 2
_MARGIN = 2 * SQUARE
_LEAST_HEIGHT = 14 * SQUARE
_CAPTION_SIZE = 17
# The sizes that maps.css gives a room's name, largest first.
_NAME_SIZES = {"m-room-name": 16, "m-room-name m-tight": 13, "m-room-name m-cramped": 10}
_CLOSE_WIDTH, _CLOSE_HEIGHT = 22 * SQUARE, 17 * SQUARE
_SHALLOW_SQUARES = 7
_BLOCK = 8 * SQUARE
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def dungeon_map(
    view: LevelView,
    *,
    rooms: Mapping[int, Offer] = MappingProxyType({}),
    doors: Mapping[int, Offer] = MappingProxyType({}),
    standalone: bool = False,
    close: bool = False,
) -> SafeString:
    """Frame and coordinates both come from the known rooms, so neither hints at what lies beyond them.

    Seen from `close`, it has no caption, and keeps near enough to the hero for the names to be read.
    """
    left, top = min((r.x for r in view.rooms), default=0), min((r.y for r in view.rooms), default=0)
    boxes = {
        room.id: Box(
            (room.x - left) * SQUARE, (room.y - top) * SQUARE, room.width * SQUARE, room.height * SQUARE
        )
        for room in view.rooms
    }
    squares = {
        door: [((x - left) * SQUARE + _HALF, (y - top) * SQUARE + _HALF) for x, y in door.path]
        for door in view.doors
    }
    near = _rooms_near(boxes, squares)
    routes = {door: _route(door, path, near[door]) for door, path in squares.items() if door.kind != "stairs"}
    stairs = {door.room for door in view.doors if door.kind == "stairs"}
    # Passages and rooms with a stair in the corner cannot spare their corners.
    shapes = {
        room: outline(box, view.theme, room in stairs or min(box.width, box.height) < 3 * SQUARE)
        for room, box in boxes.items()
    }
    known = _bounds(list(boxes.values()), [spot for path in squares.values() for spot in path])
    frame = _close_up(known, boxes[view.here]) if close and view.here is not None else _frame(known)
    ink = [stroke("m-pillars", "".join(pillars(box, view.theme) for box in boxes.values()))]
    for room in view.rooms:
        marks = ("explorer",) * (room.id == view.here) + ("exit",) * (room.id == 0) + room.marks
        ink.append(_contents(boxes[room.id], room.name, marks, room.id in stairs, frame))
    targets = [target(rooms[room], stroke("m-move", shapes[room])) for room in shapes if room in rooms]
    for door, path in squares.items():
        symbol, (x, y) = _door(door, path[0], routes.get(door), near[door])
        ink.append(symbol)
        if door.id in doors:
            ring = f'<circle class="m-move" cx="{x}" cy="{y}" r="15"/>'
            targets.append(target(doors[door.id], stroke("m-reach", f"M{x} {y}h.1") + ring))
    title = f"{view.name}, level {view.level}"
    if not close:
        ink.append(caption("m-caption", title, (frame.x + 12, frame.y + 24), _CAPTION_SIZE, frame.width - 24))
    body = _masonry(frame, shapes, list(routes.values()), view.here)
    body += f'<g class="m-ink">{"".join(ink)}</g>{"".join(targets)}'
    here = "".join(f" You are in: {room.name}." for room in view.rooms if room.id == view.here)
    return svg("map-dungeon", f"Map of {title}. Rooms explored: {len(boxes)}.{here}", frame, body, standalone)


def is_shallow(view: LevelView) -> bool:
    """So little is known from north to south that a short frame shows it as large as a tall one would."""
    edges = [edge for room in view.rooms for edge in (room.y, room.y + room.height)]
    return max(edges) - min(edges) <= _SHALLOW_SQUARES


def _rooms_near(
    rooms: Mapping[int, Box], paths: Mapping[KnownDoor, Sequence[Point]]
) -> dict[KnownDoor, dict[int, Box]]:
    """Those about either end of each door's path. An imported level may have too many to try them all."""
    blocks = defaultdict(list)
    for room, (x, y, width, height) in rooms.items():
        for block in product(_blocks(x, width), _blocks(y, height)):
            blocks[block].append(room)
    found = {}
    for door, path in paths.items():
        ends = (room for x, y in (path[0], path[-1]) for room in blocks[x // _BLOCK, y // _BLOCK])
        found[door] = {room: rooms[room] for room in sorted({door.room, *ends})}
    return found


def _blocks(start: int, length: int) -> range:
    """With a margin wide enough for a doorway's symbols."""
    return range((start - 3 * SQUARE) // _BLOCK, (start + length + 3 * SQUARE) // _BLOCK + 1)


def _bounds(rooms: Sequence[Box], squares: Sequence[Point]) -> Box:
    corners = [*squares, (0, 0), *((room.x + room.width, room.y + room.height) for room in rooms)]
    xs, ys = zip(*corners, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _frame(known: Box) -> Box:
    """The smallest 8 by 7 frame round what is known."""
    height = max(_LEAST_HEIGHT, (known.width + 2 * _MARGIN) * 7 // 8, known.height + 2 * _MARGIN + SQUARE)
    width = height * 8 // 7
    return Box(
        known.x + (known.width - width) // 2, known.y + (known.height - height - SQUARE) // 2, width, height
    )


def _close_up(known: Box, here: Box) -> Box:
    x, width = _span(known.x, known.width, here.x, here.width, _CLOSE_WIDTH)
    y, height = _span(known.y, known.height, here.y, here.height, _CLOSE_HEIGHT)
    return Box(x, y, width, height)


def _span(start: int, length: int, room_start: int, room_length: int, most: int) -> tuple[int, int]:
    """Along one axis: all that is known if it fits, or else as much as fits about the hero's room."""
    whole = max(length + 3 * SQUARE, 11 * SQUARE)
    first, shown = start + (length - whole) // 2, min(whole, max(most, room_length + 3 * _MARGIN))
    return min(max(first, room_start + (room_length - shown) // 2), first + whole - shown), shown


def _masonry(frame: Box, shapes: Mapping[int, str], routes: Sequence[list[Point]], here: int | None) -> str:
    """Corridors are broad ink lines with narrower floors laid over them, which also opens the doorways."""
    rooms = "".join(shapes.values())
    tunnels = "".join(corridor(route, 0) for route in routes)
    return "".join(
        (
            frame.rect("m-paper"),
            stroke("m-rock m-broad", tunnels) + stroke("m-rock", rooms),
            stroke("m-tunnel-walls", tunnels) + stroke("m-room", rooms),
            stroke("m-tunnel", "".join(corridor(route, 4) for route in routes)),
            stroke("m-lit", shapes.get(here, "") if here is not None else ""),
            frame.rect("m-squares"),
        )
    )


def _route(door: KnownDoor, path: list[Point], rooms: Mapping[int, Box]) -> list[Point]:
    """A corridor's centre line, from its room's wall to the far wall or to where knowledge of it ends."""
    own = rooms[door.room]
    others = [box for room, box in rooms.items() if room != door.room]
    if any(box.holds(*path[0]) for box in rooms.values()):
        return _doorway(path[0], own, others)
    start = _nearest(own, path[0])
    walls = (_nearest(box, path[-1]) for box in others)
    ends = [(x, y) for x, y in walls if abs(x - path[-1][0]) + abs(y - path[-1][1]) == _HALF]
    before = [start, *path][-2]
    east, south = heading(before, path[-1])
    ahead = path[-1][0] + east * _HALF, path[-1][1] + south * _HALF
    return [start, *path, ends[0] if ends and ahead not in ends and (door.explored or path[1:]) else ahead]


def _doorway(square: Point, own: Box, others: Sequence[Box]) -> list[Point]:
    """Imported rooms may share a wall. Their door's square is then inside one of them."""
    x, y = square
    if own.holds(x, y):
        beside = [(x + east * SQUARE, y + south * SQUARE) for east, south in _SIDES]
        square = max(beside, key=lambda near: (not own.holds(*near), any(box.holds(*near) for box in others)))
    x, y = wall = _nearest(own, square)
    east, south = heading(wall, square)
    return [(x - east, y - south), wall, (x + east, y + south)]


def _nearest(room: Box, spot: Point) -> Point:
    return min(max(spot[0], room.x), room.x + room.width), min(max(spot[1], room.y), room.y + room.height)


def _door(
    door: KnownDoor, square: Point, route: list[Point] | None, rooms: Mapping[int, Box]
) -> tuple[str, Point]:
    """The door's symbols, and where to tap it."""
    if route is None:
        return use("down" if door.down else "up", *square), square
    (x, y), (east, south) = route[1], heading(route[0], route[1])
    symbol = "" if door.kind == "open" else use(door.kind, x, y)
    if south and door.kind not in ("open", "secret"):
        symbol = f'<g transform="rotate(90 {x} {y})">{symbol}</g>'
    beyond = x + east * SQUARE, y + south * SQUARE
    if door.explored or len(route) > 3 or any(room.holds(*beyond) for room in rooms.values()):
        return symbol, (x, y)
    return symbol + use("unknown", *beyond), beyond


def _contents(room: Box, name: str, marks: tuple[str, ...], stairs: bool, frame: Box) -> str:
    """The room's name, if it fits, above a row of its marks."""
    x, y, width, height = room
    if stairs and height > 3 * SQUARE:
        y, height = y + SQUARE - 4, height - SQUARE + 4
    elif stairs and width > SQUARE:
        width -= SQUARE - 4
    row = SQUARE * bool(marks)
    style, size, lines = _name_within(name, width, height - row)
    top = y + (height - len(lines) * size - row) // 2
    step = min(SQUARE, (width - 8) // max(1, len(marks)))
    first, level = (
        x + (width - step * (len(marks) - 1)) // 2,
        top + len(lines) * size + _HALF + bool(lines),
    )
    symbols = "".join(use(mark, first + step * index, level) for index, mark in enumerate(marks))
    return write_if_whole(style, lines, x + width // 2, top, size, frame) + symbols


@lru_cache(4096)
def _name_within(name: str, width: int, height: int) -> tuple[str, int, list[str]]:
    """In the largest hand that fits. A passage may have room for none."""
    for style, size in _NAME_SIZES.items():
        lines = wrap(name, max(1, width * 2 // size - 1), break_long_words=False)
        if len(lines) * size <= height and all(breadth(line, size) <= width + 4 for line in lines):
            return style, size, lines
    return "", 0, []
