"""Reads Watabou's One Page Dungeon JSON, which is a drawing, and works out which rooms join which."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import floor
from typing import Annotated, Literal

from pydantic import Field

from rules.formats.homebrew.shapes import Shape, shaped
from rules.formats.homebrew.text import MAX_NAME, ReadError, capped, plain, quoted
from rules.world.plan import LONGEST_ROOM_TEXT, Cell, Door, DoorKind, Room

MAX_RECTS = 5_000
MAX_SQUARES = 100_000

_WAY_OUT = 3
# 4 is a portcullis, 5 a gate and 7 a steel door. Stairs (8 and 9) are a few steps within the one level.
# Types not listed are plain doors.
_DOOR_KINDS: dict[int, DoorKind] = {
    **dict.fromkeys((0, 2, _WAY_OUT, 8, 9), "open"),
    4: "stuck",
    5: "locked",
    6: "secret",
    7: "locked",
}
# A corridor with several doors counts as its most troublesome.
_TROUBLE: tuple[DoorKind, ...] = ("open", "door", "stuck", "locked", "secret")
_EAST_AND_SOUTH = ((1, 0), (0, 1))
_PASSAGE = ("Passage", "A bare stretch of passage, one elbow wider than you are.")
_ROTUNDA = ("Rotunda", "A round room. Nothing here is hiding in a corner.")

_Coordinate = Annotated[int, Field(ge=-10_000, le=10_000)]


class _Vector(Shape):
    x: float
    y: float


class _Rect(Shape):
    x: _Coordinate
    y: _Coordinate
    w: int = Field(ge=1)
    h: int = Field(ge=1)
    rotunda: bool | None = None
    ending: bool | None = None


class _Door(Shape):
    x: _Coordinate
    y: _Coordinate
    dir: _Vector | None = None
    type: int | None = None


class _Note(Shape):
    text: str
    pos: _Vector


class _Drawing(Shape):
    title: str | None = None
    story: str | None = None
    rects: list[_Rect] = Field(min_length=1, max_length=MAX_RECTS)
    doors: list[_Door] = Field([], max_length=MAX_RECTS)
    notes: list[_Note] = Field([], max_length=MAX_RECTS)


@dataclass(frozen=True)
class DungeonFile:
    """Bare rooms on one level, every one reachable from room 0, the entrance."""

    name: str
    text: str
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    warnings: tuple[str, ...]
    kind: Literal["dungeon"] = "dungeon"

    def noted_rooms(self) -> list[Room]:
        return [room for room in self.rooms if room.text not in ("", _PASSAGE[1], _ROTUNDA[1])]


def read_dungeon(document: object, name: str) -> DungeonFile:
    drawing = shaped(_Drawing, document, "the dungeon")
    floor_plan = _Floor(drawing)
    warnings: list[str] = []
    notes = floor_plan.notes(drawing.notes, warnings)
    entrance = floor_plan.entrance()
    chambers = {
        piece for piece, rect in enumerate(floor_plan.rects) if min(rect.w, rect.h) > 1 or rect.ending
    }
    chambers |= {entrance, *notes}
    floor_plan.drop_dead_ends(keep=chambers)
    junctions = {piece for piece, ways in floor_plan.ways.items() if len(ways) > 2}
    order, doors = _explore(floor_plan, entrance, chambers | junctions)
    for piece in sorted(chambers - order.keys()):
        rect = floor_plan.rects[piece]
        warnings.append(f"The room at {rect.x}, {rect.y} has no way in, and was left out.")
    rooms = tuple(_room(room, floor_plan.rects[piece], notes.get(piece, [])) for piece, room in order.items())
    if len(rooms) < 2:
        raise ReadError("a dungeon needs at least two rooms, with a way from the entrance to the second.")
    title = plain(drawing.title or "")[:MAX_NAME] or name
    return DungeonFile(title, plain(drawing.story or ""), rooms, tuple(doors), capped(warnings))


class _Floor:
    """The drawing as pieces (rooms, lengths of corridor and door squares) and the steps between them."""

    def __init__(self, drawing: _Drawing) -> None:
        if sum(rect.w * rect.h for rect in drawing.rects) > MAX_SQUARES:
            raise ReadError(f"a dungeon can cover at most {MAX_SQUARES:,} squares.")
        self.doors = {(door.x, door.y): door for door in drawing.doors}
        self.rects = [r for r in drawing.rects if r.w * r.h > 1 or (r.x, r.y) not in self.doors]
        self.first_door = len(self.rects)
        self.rects += [_Rect(x=x, y=y, w=1, h=1) for x, y in self.doors]
        self.piece_at = {
            (x, y): piece
            for piece, rect in enumerate(self.rects)
            for x in range(rect.x, rect.x + rect.w)
            for y in range(rect.y, rect.y + rect.h)
        }
        # For each piece, its neighbours and the step to each: a square of its own, then one of theirs.
        self.ways: dict[int, dict[int, tuple[Cell, Cell]]] = {piece: {} for piece in range(len(self.rects))}
        for (x, y), piece in self.piece_at.items():
            for side in _EAST_AND_SOUTH:
                near = (x + side[0], y + side[1])
                other = self.piece_at.get(near, piece)
                if other != piece and self._opens((x, y), side) and self._opens(near, side):
                    self.ways[piece].setdefault(other, ((x, y), near))
                    self.ways[other].setdefault(piece, (near, (x, y)))

    def _opens(self, cell: Cell, side: Cell) -> bool:
        facing = self.doors[cell].dir if cell in self.doors else None
        return not facing or bool(facing.x if side[0] else facing.y)

    def entrance(self) -> int:
        """The piece inside the door at 0,0, or else inside any way out, or else the first drawn."""
        if not self.first_door:
            raise ReadError("the dungeon has doors but no rooms.")
        for cell in [(0, 0), *(cell for cell, door in self.doors.items() if door.type == _WAY_OUT)]:
            if (piece := self.piece_at.get(cell)) is not None:
                for inside in (piece, *self.ways[piece]):
                    if inside < self.first_door:
                        return inside
        return 0

    def notes(self, notes: list[_Note], warnings: list[str]) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for note in notes:
            piece = self.piece_at.get((floor(note.pos.x), floor(note.pos.y)))
            if piece is None:
                warnings.append(f"The note {quoted(note.text)} is in no room, and was left out.")
            else:
                found.setdefault(piece, []).append(plain(note.text))
        return found

    def drop_dead_ends(self, keep: set[int]) -> None:
        ends = list(self.ways)
        while ends:
            piece = ends.pop()
            if piece not in keep and len(self.ways[piece]) == 1:
                other, _ = self.ways[piece].popitem()
                del self.ways[other][piece]
                ends.append(other)

    def follow(self, start: int, piece: int, rooms: set[int]) -> tuple[int, list[Cell]]:
        """Walks from `start` into `piece` and on to the next room. Gives it and the squares between."""
        path: list[Cell] = []
        while piece not in rooms:
            onward = next(other for other in self.ways[piece] if other != start)
            path += _straight(self.ways[start][piece][1], self.ways[piece][onward][0])
            start, piece = piece, onward
        return piece, path

    def kind_of(self, path: list[Cell]) -> DoorKind:
        types = (self.doors[cell].type for cell in path if cell in self.doors)
        kinds: list[DoorKind] = ["door" if each is None else _DOOR_KINDS.get(each, "door") for each in types]
        return max(kinds, key=_TROUBLE.index, default="open")


def _explore(floor_plan: _Floor, entrance: int, rooms: set[int]) -> tuple[dict[int, int], list[Door]]:
    """Numbers the rooms outwards from the entrance, and makes a door of every corridor between two."""
    order = {entrance: 0}
    queue = [entrance]
    doors: list[Door] = []
    for piece in queue:
        for way, (edge, _) in floor_plan.ways[piece].items():
            end, path = floor_plan.follow(piece, way, rooms)
            if end not in order:
                order[end] = len(order)
                queue.append(end)
            if order[end] > order[piece]:
                # Rooms that touch have no square between them, so the doorway is drawn at the edge.
                doors.append(
                    Door(len(doors), order[piece], order[end], floor_plan.kind_of(path), (*path,) or (edge,))
                )
    return order, doors


def _straight(start: Cell, end: Cell) -> Iterator[Cell]:
    x, y = start
    yield start
    while (x, y) != end:
        x, y = x + (x < end[0]) - (x > end[0]), y + (y < end[1]) - (y > end[1])
        yield x, y


def _room(number: int, rect: _Rect, notes: list[str]) -> Room:
    """A plain room with no note is left blank, for stocking to describe."""
    name, text = _PASSAGE if min(rect.w, rect.h) == 1 else _ROTUNDA if rect.rotunda else ("", "")
    text = " ".join(notes) or text
    if len(text) > LONGEST_ROOM_TEXT:
        raise ReadError(f"the notes for one room, {quoted(text)}, run past {LONGEST_ROOM_TEXT:,} characters.")
    return Room(number, 1, rect.x, rect.y, rect.w, rect.h, name, text)
