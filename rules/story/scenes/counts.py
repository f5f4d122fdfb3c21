"""Tallies and clocks, which scenes add to and read in the same way. A clock has an end."""

from typing import Annotated

from pydantic import Field

from rules.campaign.game import Game
from rules.campaign.things import Id
from rules.content.schema import Definition, id_of
from rules.engine.records import Name
from rules.engine.referee import Referee
from rules.story import clocks


class ClockFace(Definition):
    section, prefix = "clocks", "clock"

    id: Id
    title: Name
    segments: Annotated[int, Field(ge=1, le=100)]


ClockId = Annotated[str, id_of(ClockFace, "clock")]


def read(game: Game, name: str) -> int:
    if name not in game.ruleset[ClockFace]:
        return game.campaign.tallies.get(name, 0)
    clock = clocks.read(game, name)
    return clock.filled if clock else 0


def add(ref: Referee, game: Game, name: str, change: int) -> None:
    if name not in game.ruleset[ClockFace]:
        game.campaign.tally(name, change)
        return
    if clocks.read(game, name) is None:
        start_clock(ref, game, name)
    clocks.tick(ref, game, name, change)


def start_clock(ref: Referee, game: Game, id: str) -> None:
    face = game.ruleset[ClockFace][id]
    clocks.start(ref, game, id, face.title, face.segments)
