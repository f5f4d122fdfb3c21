"""Who holds a room. The master's hall changes with the alarm, the theme's mechanism and the edges won."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rules.campaign.game import Game
from rules.combat.monsters import MOST_FOES, MOST_SPECIALS, MOST_VITALITY, Monster, band
from rules.dungeon import alarm
from rules.dungeon.workings import Heists, master_stands, stage_here, workings_here
from rules.story.quests import edges
from rules.story.quests.edges import KNOWN_BANE
from rules.story.quests.hoards import master_name
from rules.story.tale import lairs
from rules.world.plan import Room

# What `Delve.fallen` calls the master. Attendants go by their ids.
_MASTER = "@master"


class Court(NamedTuple):
    master: Monster
    attendants: tuple[Monster, ...]


def court(game: Game, hall: Room) -> Court:
    """Who this dungeon's master is and who attends, before anything that the hero has done."""
    master, *attendants = lairs.foes_here(game) or band(hall.foes, game.ruleset)
    return Court(master.called(master_name(game)), tuple(attendants))


def is_last_hall(game: Game, room: Room) -> bool:
    return bool(room.master and game.site and game.site.lair)


def holds(game: Game, room: Room) -> bool:
    """Whether it has foes, which is quicker to learn than who they are."""
    return bool(room.foes) and room.id not in game.delve.beaten


def foes_in(game: Game, room: Room) -> tuple[Monster, ...]:
    if not holds(game, room):
        return ()
    if room.id in game.delve.alert:
        return game.delve.alert[room.id]
    if room.master:
        return _in_hall(game, room)
    more = stage_here(game).room_guards if master_stands(game) else 0
    return (*band(room.foes, game.ruleset), *_guards(game, more))[:MOST_FOES]


def remember_fallen(game: Game, hall: Room, survivors: Iterable[Monster]) -> None:
    """After an escape from the hall, and before its noise brings anyone else."""
    foes, master = foes_in(game, hall), court(game, hall).master
    lost = Counter(_key(foe, master) for foe in foes) - Counter(_key(foe, master) for foe in survivors)
    alert = {room: band for room, band in game.delve.alert.items() if room != hall.id}
    game.change_delve(fallen=(*game.delve.fallen, *lost.elements()), alert=alert)


def _in_hall(game: Game, hall: Room) -> tuple[Monster, ...]:
    master, own = court(game, hall)
    won, stage = edges.won(game, game.campaign.hex), stage_here(game)
    called = stage.hall_guards + sum(step.hall_guards for step in alarm.steps_reached(game))
    attendants, fallen = [*own, *_guards(game, called)], game.delve.fallen
    for key in fallen:
        if dead := next((each for each in attendants if each.id == key), None):
            attendants.remove(dead)
    if "lure" in won and attendants:
        attendants.remove(max(attendants, key=lambda each: each.experience))
    if _MASTER in fallen:
        return tuple(attendants[:MOST_FOES])
    vitality, specials = master.vitality, master.specials
    if "back-way" in won:
        vitality = max(1, vitality - round(vitality * game.ruleset.one(Heists).unarmoured))
    if "bane" in won:
        specials = (*specials[: MOST_SPECIALS - 1], KNOWN_BANE)
    master = master.altered(vitality=min(MOST_VITALITY, vitality + stage.master_vitality), specials=specials)
    return (master, *attendants)[:MOST_FOES]


def _guards(game: Game, number: int) -> tuple[Monster, ...]:
    return band([workings_here(game).guards[game.plan.tier - 1]] * number, game.ruleset)


def _key(foe: Monster, master: Monster) -> str:
    return _MASTER if foe.proper and foe.id == master.id else foe.id
