"""A dungeon written room by room and exit by exit, and laid out on a grid by the way that its exits face."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.combat.monsters import MOST_FOES, MonsterId
from rules.combat.traps import TrapId
from rules.content.modules import Fault
from rules.content.ruleset import Ruleset
from rules.content.schema import Content, Definition, unknown
from rules.engine.records import Name
from rules.world.chance import Span
from rules.world.map import Terrain, Theme
from rules.world.plan import MOST_LEVELS, Cell, Door, Plan, Room

MOST_ROOMS = 40
# In squares: a room's side, and the distance from one room's corner to the next.
_SIDE, _PITCH = 5, 7
# East, south and down.
Position = tuple[int, int, int]
_STEPS: dict[str, Position] = {
    "north": (0, -1, 0),
    "south": (0, 1, 0),
    "east": (1, 0, 0),
    "west": (-1, 0, 0),
    "down": (0, 0, 1),
}


class Exit(Content):
    """Written as just a room's id, or as `{ to = "vault", door = "locked" }`. It can be walked both ways."""

    to: str
    door: Literal["open", "door", "locked", "stuck", "secret"] = "door"

    @model_validator(mode="before")
    @classmethod
    def _from_id(cls, given: object) -> object:
        return {"to": given} if isinstance(given, str) else given


class Chamber(Content):
    """The hero meets its trap, its foes, its scene and its treasure, in that order."""

    name: Name
    text: str
    # What can be told from its door, such as "A smell of burnt sugar".
    sign: str = ""
    trap: TrapId | None = None
    foes: Annotated[tuple[MonsterId, ...], Field(max_length=MOST_FOES)] = ()
    # The name of the dungeon's master, who is the first of this room's foes and has the hoard.
    master: Name | None = None
    # It opens once, when the room is first entered and won.
    scene: str = ""
    # Rolls on the treasure table.
    treasure: Annotated[int, Field(ge=0, le=20)] = 0
    north: Exit | None = None
    south: Exit | None = None
    east: Exit | None = None
    west: Exit | None = None
    # Stairs, which have no door.
    down: Exit | None = None

    @property
    def exits(self) -> dict[str, Exit]:
        return {way: exit_ for way in _STEPS if (exit_ := getattr(self, way))}


class HandmadeDungeon(Definition):
    """Its first room is the entrance."""

    section, prefix = "dungeons", "dungeon"

    name: Name
    # Told on first going in.
    text: str
    # It brings the patrols. If you name one, it brings its signs and its mechanism too.
    theme: Theme = "caves"
    # The danger tier of its patrols and its hoard.
    tier: Annotated[int, Field(ge=1, le=4)] = 1
    # The least and most hexes from the home town.
    away: Span = (1, 3)
    # The ground that it prefers.
    terrain: tuple[Terrain, ...] = ()
    rooms: Annotated[Mapping[str, Chamber], Field(min_length=2, max_length=MOST_ROOMS)]

    @classmethod
    def catalogue(cls, ruleset: Ruleset) -> Mapping[str, Self]:
        dungeons = super().catalogue(ruleset)
        for dungeon in dungeons.values():
            for address, message in list(dungeon._wrong_rooms()) or dungeon._wrong_layout():
                ruleset.complain(Fault(dungeon.file, (cls.section, dungeon.id, "rooms", *address), message))
        return dungeons

    @property
    def themed(self) -> bool:
        return "theme" in self.model_fields_set

    def sign(self, room: int) -> str:
        """A save may have more rooms than today's module."""
        return next((each.sign for at, each in enumerate(self.rooms.values()) if at == room), "")

    def plan(self) -> Plan:
        at = self._positions()
        west, north = (min(position[axis] for position in at.values()) for axis in (0, 1))
        rooms = {
            key: Room(
                number,
                at[key][2] + 1,
                (at[key][0] - west) * _PITCH,
                (at[key][1] - north) * _PITCH,
                _SIDE,
                _SIDE,
                room.name,
                room.text,
                room.foes,
                room.trap or "",
                feature=bool(room.scene),
                treasure=room.treasure,
                master=bool(room.master),
                scene=room.scene,
            )
            for number, (key, room) in enumerate(self.rooms.items())
        }
        doors: dict[frozenset[str], Door] = {}
        # An exit may be written from both sides, and then one that names its door has the say.
        for key, way, exit_ in sorted(self._exits(), key=lambda each: each[2].door == "door"):
            a, b = rooms[key], rooms[exit_.to]
            door = Door(len(doors), a.id, b.id, "stairs" if way == "down" else exit_.door, _path(a, way))
            doors.setdefault(frozenset((key, exit_.to)), door)
        master = next(room.master for room in self.rooms.values() if room.master)
        return Plan(
            self.name, self.text, self.theme, self.tier, master, (*rooms.values(),), (*doors.values(),)
        )

    def _exits(self) -> Iterator[tuple[str, str, Exit]]:
        return ((key, way, exit_) for key, room in self.rooms.items() for way, exit_ in room.exits.items())

    def _positions(self) -> dict[str, Position]:
        """Of the rooms that the entrance leads to."""
        links: dict[str, list[tuple[str, str, int]]] = {key: [] for key in self.rooms}
        for key, way, exit_ in self._exits():
            links[key].append((exit_.to, way, 1))
            links[exit_.to].append((key, way, -1))
        queue = [next(iter(self.rooms))]
        at: dict[str, Position] = {queue[0]: (0, 0, 0)}
        for key in queue:
            for other, way, steps in links[key]:
                if other not in at:
                    at[other] = _moved(at[key], way, steps)
                    queue.append(other)
        return at

    def _wrong_rooms(self) -> Iterator[tuple[tuple[str, ...], str]]:
        first, entrance = next(iter(self.rooms.items()))
        if entrance.foes or entrance.trap:
            yield (first,), "the first room is the entrance, which can have no foes and no trap"
        halls = [key for key, room in self.rooms.items() if room.master]
        if len(halls) != 1:
            yield (*halls[1:2],), "exactly one room must have a `master`"
        for key in halls:
            if not self.rooms[key].foes:
                yield (key, "master"), "the master is the first of the room's `foes`, and it has none"
        for key, way, exit_ in self._exits():
            if exit_.to not in self.rooms:
                yield (key, way), unknown("room", exit_.to, self.rooms)
            elif way == "down" and exit_.door != "door":
                yield (key, way), "stairs cannot have a door"

    def _wrong_layout(self) -> Iterator[tuple[tuple[str, ...], str]]:
        at = self._positions()
        for key, way, exit_ in self._exits():
            if key in at and _moved(at[key], way) != at[exit_.to]:
                yield (
                    (key, way),
                    f"the other exits put {exit_.to!r} somewhere else. Sketch it on squared paper",
                )
        first_at: dict[Position, str] = {}
        for key in self.rooms:
            if key not in at:
                yield (key,), "no exit leads here from the entrance"
            elif not 0 <= at[key][2] < MOST_LEVELS:
                yield (key,), f"it is above the entrance, or below level {MOST_LEVELS}"
            elif (other := first_at.setdefault(at[key], key)) != key:
                yield (key,), f"the exits put it in the same place as {other!r}"


def _moved(position: Position, way: str, steps: int = 1) -> Position:
    (x, y, z), (east, south, down) = position, _STEPS[way]
    return x + east * steps, y + south * steps, z + down * steps


def _path(room: Room, way: str) -> tuple[Cell, ...]:
    east, south, down = _STEPS[way]
    if down:
        return ((room.x + _SIDE - 1, room.y),) * 2
    half = _SIDE // 2
    x, y = room.x + half, room.y + half
    return tuple((x + east * step, y + south * step) for step in range(half + 1, _PITCH - half))
