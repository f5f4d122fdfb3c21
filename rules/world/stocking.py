"""Fills bare rooms with descriptions, foes, traps, features, treasure and a master."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import get_args

from rules.content.ruleset import Ruleset
from rules.world.chance import Chance
from rules.world.map import Theme
from rules.world.plan import UNBARRED, Door, DoorKind, Plan, Room, depths
from rules.world.themes import Decor, Delving


def stock(
    rooms: Sequence[Room],
    doors: Sequence[Door],
    theme: Theme,
    tier: int,
    seed: str,
    *,
    ruleset: Ruleset,
    name: str,
    text: str = "",
    lair: int = 0,
) -> Plan:
    """Rooms keep any name and text that they come with."""
    if len(rooms) < 2:
        raise ValueError("A dungeon needs at least two rooms: an entrance and one for its master.")
    chance, decor, delving = Chance(seed, "stock"), ruleset[Decor][theme], ruleset.one(Delving)
    sanctum = _sanctum(rooms, doors)
    stocked = _describe(chance, delving, decor, rooms, sanctum)
    others = [room for room in stocked[1:] if room.id != sanctum]
    plain_way = depths(0, doors, (*UNBARRED, "stuck"))
    for room in _populate(chance, delving, decor, tier, others):
        stocked[room.id] = replace(
            room, treasure=_treasure(chance, delving, tier, room, room.id not in plain_way)
        )
    masters = decor.lair_masters[lair - 1] if lair else decor.tiers[tier - 1].masters
    if tier == 4 and not lair and chance.happens(delving.terror):
        masters = decor.terrors
    stocked[sanctum] = replace(stocked[sanctum], master=True, foes=chance.pick(masters))
    return Plan(
        name=name,
        text=text or chance.pick(decor.approaches),
        theme=theme,
        tier=tier,
        master_name=f"{chance.pick(decor.master_names)} {chance.pick(decor.epithets)}",
        rooms=tuple(stocked),
        doors=tuple(doors),
    )


def _sanctum(rooms: Sequence[Room], doors: Sequence[Door]) -> int:
    """The deepest room that needs no key. Only a plan from elsewhere can force a barred one."""
    for kinds in (UNBARRED, (*UNBARRED, "stuck"), get_args(DoorKind)):
        depth = depths(0, doors, kinds)
        if len(depth) > max(1, len(rooms) // 3):
            break
    if len(depth) < 2:
        raise ValueError("No door leads on from the dungeon's entrance.")
    return max(list(depth)[1:], key=lambda room: (rooms[room].level, depth[room], -room))


def _describe(
    chance: Chance, delving: Delving, decor: Decor, rooms: Sequence[Room], sanctum: int
) -> list[Room]:
    own, spare = list(decor.rooms.items()), list(delving.spare_rooms.items())
    ordinary = chain(chance.shuffled(own), chance.shuffled(spare), chance.deck(own + spare))
    special = {0: decor.entrances, sanctum: decor.sanctums}
    described = []
    for room in rooms:
        name, text = chance.pick(list(special[room.id].items())) if room.id in special else next(ordinary)
        if room.name or room.text:
            # Half of one description and half of another would contradict each other.
            name, text = room.name or f"Room {room.id + 1}", room.text
        described.append(replace(room, name=name, text=text))
    return described


def _populate(chance: Chance, delving: Delving, decor: Decor, tier: int, rooms: Sequence[Room]) -> list[Room]:
    """Foes, features and traps get a room each, by quota, so that no dungeon is all of one thing."""
    rules, dwellers = delving.tiers[tier - 1], decor.tiers[tier - 1]
    foes, traps = chance.deck(dwellers.foes), chance.deck(dwellers.traps)
    left = chance.shuffled(rooms)

    def take(fraction: float) -> list[Room]:
        return [left.pop() for _ in range(min(len(left), chance.share(len(rooms), fraction)))]

    guarded = [replace(room, foes=next(foes)) for room in take(rules.foes)]
    curious = [replace(room, feature=True) for room in take(delving.features)]
    trapped = [replace(room, trap=next(traps)) for room in take(rules.traps)]
    return guarded + curious + trapped + left


def _treasure(chance: Chance, delving: Delving, tier: int, room: Room, hidden: bool) -> int:
    rules = delving.tiers[tier - 1]
    if hidden:
        return chance.between(*rules.hidden_treasure)
    odds = delving.guarded_treasure if room.foes or room.trap else delving.loose_treasure
    return chance.between(*rules.treasure) if chance.happens(odds) else 0
