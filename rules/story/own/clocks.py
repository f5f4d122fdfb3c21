"""Clocks that the player starts, and ticks or leaves to the days."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.campaign.game import Game
from rules.campaign.things import Clock
from rules.content.schema import Content
from rules.engine.moves import IllegalMove
from rules.engine.referee import Referee
from rules.story import clocks
from rules.story.own.fields import Label, OneLine, new_id, without_full_stop
from rules.text.phrases import phrase

MOST_CLOCKS = 20
MOST_SEGMENTS = 12
Segments = Annotated[int, Field(ge=2, le=MOST_SEGMENTS)]
# In days. 0 leaves it to the player.
Period = Annotated[int, Field(ge=0, le=365)]


class NewClock(Content):
    title: Annotated[Label, Field(min_length=1)]
    segments: Segments = 4
    every: Period = 0
    outcome: OneLine = ""


def is_own(clock: Clock) -> bool:
    return clock.id.startswith("own-")


def start(ref: Referee, game: Game, new: NewClock) -> None:
    id = new_id(game, new.title, "clock")
    clock = add(ref, game, Clock(id, new.title, new.segments, every=new.every, outcome=new.outcome))
    ref.chronicle("own-clock.started", clock=clock.name, filled=0, segments=clock.segments)


def add(ref: Referee, game: Game, clock: Clock) -> Clock:
    if sum(map(is_own, game.campaign.clocks)) >= MOST_CLOCKS:
        raise IllegalMove(f"You can keep {MOST_CLOCKS} clocks going. Stop one first.")
    game.put(clock := replace(clock, day=game.hero.day, outcome=without_full_stop(clock.outcome)))
    ref.report("tag", phrase("clock.started", clock=clock.name, filled=0, segments=clock.segments))
    return clock


def tick(ref: Referee, game: Game, clock: Clock, segments: int) -> None:
    clocks.tick(ref, game, clock.id, segments)
    filled = min(clock.segments, clock.filled + segments)
    if filled < clock.segments:
        said = phrase("own-clock.ticked", clock=clock.name, filled=filled, segments=clock.segments)
    else:
        code = "own-clock.struck" if clock.outcome else "own-clock.full"
        values = {"clock": clock.name, "outcome": clock.outcome}
        said = phrase(code, **values, filled=filled, segments=clock.segments)
    ref.report("note", said, kept=False)
    ref.report("line", said)


def stop(ref: Referee, game: Game, clock: Clock) -> None:
    clocks.stop(ref, game, clock.id)
    ref.chronicle("own-clock.stopped", clock=clock.name)


def keep_time(ref: Referee, game: Game) -> None:
    for clock in game.campaign.clocks:
        if clock.every and (due := (game.hero.day - clock.day) // clock.every) > 0:
            game.put(clock := replace(clock, day=clock.day + due * clock.every))
            tick(ref, game, clock, due)
