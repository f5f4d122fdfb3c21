"""What the stage shows all through a dungeon: the alarm, the theme's mechanism and a lair's edges."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.campaign.game import Game
from rules.campaign.things import Clock
from rules.dungeon import alarm, edges, mechanisms
from rules.dungeon.court import is_last_hall
from rules.dungeon.knowledge import room_here
from rules.dungeon.workings import master_stands, mechanism_here, stage_here
from rules.story.quests.edges import LairEdge, won
from rules.text.phrases import phrase


class Dial(NamedTuple):
    clock: Clock
    # What holds now, or comes next.
    says: str


def dials(game: Game) -> tuple[Dial, ...]:
    """The alarm and then the mechanism, for a hero in a dungeon whose master stands."""
    if not (game.hero.underground and master_stands(game)):
        return ()
    step, stage = alarm.next_step(game), stage_here(game)
    ringing = phrase("alarm.next", at=step.at, step=step.says) if step else phrase("alarm.full")
    bell = Dial(alarm.clock(game), game.say(ringing))
    return (bell, Dial(mechanisms.clock(game), stage.says)) if mechanism_here(game) else (bell,)


def facts(game: Game) -> Iterator[tuple[str, str]]:
    shown = dials(game)
    for clock, says in shown:
        yield clock.title, game.say(phrase("dial.shown", filled=clock.filled, of=clock.segments, says=says))
    if shown and is_last_hall(game, room_here(game)) and not game.hero.fighting:
        yield from _edges(game)


def _edges(game: Game) -> Iterator[tuple[str, str]]:
    have, chances = won(game, game.campaign.hex), edges.chances(game)
    for rule in game.ruleset[LairEdge].values():
        edge = rule.id
        if edge in have:
            state = phrase("edge.have", gives=rule.gives)
        elif chances.get(edge) in game.delve.known:
            state = phrase("edge.lack-in", gives=rule.gives, room=game.plan.rooms[chances[edge]].name)
        else:
            state = phrase("edge.lack", gives=rule.gives)
        yield rule.name, game.say(state)
