"""What the hero knows of a dungeon, and where they can walk in it."""

from collections.abc import Iterator, Sequence

from rules.campaign.game import Game
from rules.combat.monsters import Monster
from rules.dungeon.court import holds
from rules.text.phrases import several
from rules.world.paths import spread
from rules.world.plan import UNBARRED, Door, Room
from rules.world.views import KnownDoor, KnownRoom, LevelView, Mark

_COMPASS = {(0, -1): "north", (0, 1): "south", (-1, 0): "west", (1, 0): "east"}


def room_here(game: Game) -> Room:
    return game.plan.rooms[game.campaign.room or 0]


def visible_doors(game: Game, room: int) -> list[Door]:
    opened = game.delve.opened
    return [door for door in game.plan.doors_of[room] if door.kind != "secret" or door.id in opened]


def passable(game: Game, door: Door) -> bool:
    return door.kind in UNBARRED or door.id in game.delve.opened


def fresh_doors(game: Game, room: int) -> list[Door]:
    return [door for door in visible_doors(game, room) if door.beyond(room) not in game.delve.known]


def secret_doors(game: Game, room: int) -> list[Door]:
    """Those still to be found. A draught tells the hero that there are some."""
    return [door for door in game.plan.doors_of[room] if door not in visible_doors(game, room)]


def shows_trap(game: Game, room: Room) -> bool:
    return room.id in game.delve.marked and room.id not in game.delve.untrapped


def has_goods(game: Game, room: Room) -> bool:
    return any(heap.room == room.id for heap in game.here.heaps)


def described(game: Game, foes: Sequence[Monster]) -> str:
    return game.named(several(foes))


def reachable(game: Game) -> dict[int, int]:
    """Known rooms that can be walked to without passing foes, nearest first, each with the room before it."""
    plan, delve = game.plan, game.delve
    here = room_here(game).id
    before = {here: here}

    def onward(room: int) -> Iterator[int]:
        if room != here and holds(game, plan.rooms[room]):
            return
        for door in plan.doors_of[room]:
            beyond = door.beyond(room)
            if beyond in delve.known and (door.kind in UNBARRED or door.id in delve.opened):
                before.setdefault(beyond, room)
                yield beyond

    return {room: before[room] for room, _ in spread(here, onward)}


def heading(room: Room, door: Door) -> str:
    if door.kind == "stairs":
        return "down" if door.a == room.id else "up"
    if not door.path:
        return "onward"
    x, y = door.path[0 if door.a == room.id else -1]
    across = (x >= room.x + room.width) - (x < room.x)
    return _COMPASS.get((across, 0 if across else (y >= room.y + room.height) - (y < room.y)), "onward")


def level_view(game: Game, level: int | None = None) -> LevelView:
    """By default, the hero's level."""
    plan, delve = game.plan, game.delve
    level = level or room_here(game).level
    rooms = [plan.rooms[room] for room in sorted(delve.known) if plan.rooms[room].level == level]
    doors = {
        door.id: _known_door(game, room, door) for room in rooms for door in visible_doors(game, room.id)
    }
    return LevelView(
        name=game.place_name,
        level=level,
        here=game.campaign.room if room_here(game).level == level else None,
        rooms=tuple(KnownRoom(r.id, r.x, r.y, r.width, r.height, r.name, _marks(game, r)) for r in rooms),
        doors=tuple(doors.values()),
        theme=plan.theme,
    )


def _known_door(game: Game, room: Room, door: Door) -> KnownDoor:
    delve = game.delve
    path = door.path if door.a == room.id else door.path[::-1]
    explored = door.beyond(room.id) in delve.known
    kind = "door" if door.kind in ("locked", "stuck") and door.id in delve.opened else door.kind
    whole = explored and kind != "stairs"
    return KnownDoor(
        door.id, room.id, kind, path if whole else path[:1], explored, heading(room, door) == "down"
    )


def _marks(game: Game, room: Room) -> tuple[Mark, ...]:
    marks: tuple[tuple[Mark, bool], ...] = (
        ("master" if room.master else "foes", holds(game, room)),
        ("trap", shows_trap(game, room)),
        ("goods", has_goods(game, room)),
    )
    return tuple(mark for mark, present in marks if present)
