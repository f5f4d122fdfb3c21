"""The hall itself, and its button in the street."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.campaign.game import Game
from rules.engine.moves import Move, Prompt, do
from rules.story.callings import rewards, steps
from rules.text.grammar import count
from rules.town import character
from rules.town.counter import Counter
from rules.town.hall import building, ways


class HallPrompt(Prompt):
    """Tells the hall from the other counters."""


@dataclass(kw_only=True)
class Hall(Counter):
    kind: Literal["hall"] = "hall"

    def prompt(self, game: Game) -> Prompt:
        text = game.say("quarrel.over") if character.sides(game) else character.quarrel(game).text
        found = self.serve(game, "The moot hall", text, _business(game))
        jobs = rewards.jobs_to_relic(game)
        facts = (("Next relic", f"after {count(jobs, 'more job')}"),) if jobs else ()
        return HallPrompt(found.scene, found.kicker, found.title, found.text, found.moves, facts)


def door(game: Game) -> Iterator[Move]:
    """It is a main move, and says why, when something inside is waiting for the hero."""
    waiting = next((move for move in _personal(game) if move.group == "main"), None)
    usual = "Holdings to build" if character.sides(game) else "A quarrel, and holdings to build"
    yield Move(
        "hall",
        "Moot hall",
        lambda ref: game.push(Hall()),
        waiting.label if waiting else usual,
        "landmark",
        "main" if waiting else "quick",
        role="visit",
    )


def _personal(game: Game) -> Iterator[Move]:
    yield from steps.step_moves(game)
    if rewards.jobs_to_relic(game) == 0:
        act = do(rewards.offer_relics, game)
        yield Move("relic", "Choose a relic", act, "One of three, for your jobs", "gift", role="visit")
    yield from building.uses(game)


def _business(game: Game) -> Iterator[Move]:
    yield from _personal(game)
    yield from character.side_moves(game)
    yield from ways.way_moves(game)
    if game.site:
        yield from building.rows(game, game.site)
