"""What dungeons are made of. `data/core/delving.toml` explains each number."""

from typing import Annotated

from pydantic import Field

from rules.combat.monsters import MonsterId
from rules.combat.traps import TrapId
from rules.content.schema import Content, Definition, Settings
from rules.world.chance import Span
from rules.world.map import Theme
from rules.world.plan import DoorKind

Texts = Annotated[tuple[str, ...], Field(min_length=1)]
Group = Annotated[tuple[MonsterId, ...], Field(min_length=1)]
Groups = Annotated[tuple[Group, ...], Field(min_length=1)]
# Three squares is the least that leaves room for a door between two corners.
Side = Annotated[int, Field(ge=3, le=9)]
# Descriptions by room name.
Rooms = Annotated[dict[str, str], Field(min_length=1)]


class Dwellers(Content):
    foes: Groups
    traps: Annotated[tuple[TrapId, ...], Field(min_length=1)]
    masters: Groups


class Decor(Definition):
    section, prefix = "themes", "theme"

    id: Theme
    approaches: Texts
    master_names: Texts
    epithets: Texts
    lair_masters: tuple[Groups, Groups, Groups, Groups]
    terrors: Groups
    tiers: tuple[Dwellers, Dwellers, Dwellers, Dwellers]
    entrances: Rooms
    sanctums: Rooms
    rooms: Rooms


class Tier(Content):
    rooms: Span
    foes: float
    traps: float
    treasure: Span
    hidden_treasure: Span


class Delving(Settings):
    section = "delving"

    features: float
    guarded_treasure: float
    loose_treasure: float
    terror: float
    loops: float
    bends: float
    room_sizes: tuple[tuple[Side, Side], ...]
    last_dungeon_tier: int
    main_doors: dict[DoorKind, int]
    loop_doors: dict[DoorKind, int]
    dead_end_doors: dict[DoorKind, int]
    tiers: tuple[Tier, Tier, Tier, Tier]
    spare_rooms: Rooms
