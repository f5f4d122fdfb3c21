"""Leaving a dungeon, past whatever was left standing."""

from collections.abc import Iterator

from rules.campaign import calendar
from rules.campaign.game import Game
from rules.dungeon.court import holds
from rules.dungeon.knowledge import passable, room_here
from rules.engine.referee import Referee
from rules.world.paths import spread
from rules.world.plan import ENTRANCE


def in_the_way(game: Game, reachable: dict[int, int]) -> int | None:
    """With the entrance out of reach, the held room to get past first. None if no way back is known."""
    plan, known = game.plan, game.delve.known

    def onward(room: int) -> Iterator[int]:
        return (d.beyond(room) for d in plan.doors_of[room] if d.beyond(room) in known and passable(game, d))

    nearest_first = (room for room, _ in spread(ENTRANCE, onward) if room != room_here(game).id)
    return next((room for room in nearest_first if room in reachable and holds(game, plan.rooms[room])), None)


def leave(ref: Referee, game: Game, *, lost: bool = False) -> None:
    hero = game.hero
    game.pop()
    game.campaign.room, hero.underground, hero.holding_light = None, False, False
    if lost:
        calendar.pass_days(ref, game)
    ref.tell("dungeon.found-way-out" if lost else "dungeon.left")
