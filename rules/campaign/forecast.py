"""The worst that a move could do, found by making it under an unlucky referee and taking it back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial

from rules.campaign.game import Game
from rules.engine.moves import Act
from rules.engine.stakes import Worst
from rules.engine.unattended import Unlucky, bad_outcomes


def forecast(game: Game, act: Act) -> Worst:
    """It counts what the move leaves owing, such as poison, and assumes that nothing is spent to help."""
    hero = game.hero
    wounds, will, day = hero.wounds, hero.will, hero.day

    def run(ref: Unlucky) -> Worst:
        with _taken_back(game):
            act(ref)
            game.follow_through(ref)
            for activity in reversed(game.stack):
                activity.collect_dues(ref, game)
            return Worst(hero.wounds - wounds, will - hero.will, hero.day - day, not hero.alive)

    outcomes = list(bad_outcomes(run))
    return Worst(
        max(0, *(each.vitality for each in outcomes)),
        max(0, *(each.will for each in outcomes)),
        max(each.days for each in outcomes),
        any(each.fatal for each in outcomes),
    )


def lazy_forecast(game: Game, act: Act) -> Callable[[], Worst]:
    """For a move, whose warning may never be read."""
    return cache(partial(forecast, game, act))


@contextmanager
def _taken_back(game: Game) -> Iterator[None]:
    """In place, because a move's act holds this very game, hero and activity."""
    kept = [(vars(record), dict(vars(record))) for record in (game, game.hero, game.campaign, *game.stack)]
    game.stack, game.atlas = list(game.stack), game.atlas.fork()
    try:
        yield
    finally:
        for fields, before in kept:
            fields.clear()
            fields.update(before)
