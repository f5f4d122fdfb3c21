"""Starting, ticking and reading clocks, by id."""

from dataclasses import replace

from rules.campaign.game import Game
from rules.campaign.things import Clock
from rules.engine.referee import Referee
from rules.text.mentions import Ref
from rules.text.phrases import phrase


def read(game: Game, id: str) -> Clock | None:
    """None if it was never started."""
    found = game.thing(Ref(f"clock/{id}"))
    return found if isinstance(found, Clock) else None


def start(ref: Referee, game: Game, id: str, title: str, segments: int) -> None:
    """One that is ticking already carries on."""
    if not _ticking(game, id):
        _set(ref, game, "clock.started", Clock(id, title, segments))


def tick(ref: Referee, game: Game, id: str, segments: int = 1) -> None:
    """A negative number winds it back. One that is full, stopped or not started stays as it is."""
    if clock := _ticking(game, id):
        filled = max(0, min(clock.segments, clock.filled + segments))
        _set(ref, game, "clock.ticked", replace(clock, filled=filled))


def stop(ref: Referee, game: Game, id: str) -> None:
    if clock := _ticking(game, id):
        _set(ref, game, "clock.stopped", replace(clock, stopped=True))


def _ticking(game: Game, id: str) -> Clock | None:
    return next((clock for clock in game.campaign.clocks if clock.id == id), None)


def _set(ref: Referee, game: Game, code: str, clock: Clock) -> None:
    game.put(clock)
    ref.report("tag", phrase(code, clock=clock.name, filled=clock.filled, segments=clock.segments))
