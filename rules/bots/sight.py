"""All that a bot is shown: what the play page shows, and nothing from behind the screen."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from rules.campaign import fog
from rules.campaign.game import Game
from rules.combat.fight import Fight
from rules.encounters.battle import Battle
from rules.encounters.cards import EncounterPrompt
from rules.engine.events import Event
from rules.engine.moves import Move, Prompt
from rules.engine.referee import Referee
from rules.hero.hero import Hero
from rules.odds.fights import Odds
from rules.odds.prospects import stance_odds
from rules.prompts import prompt
from rules.story.tale import views
from rules.world.hexes import Hex, distance
from rules.world.views import MapView


@dataclass(frozen=True, slots=True)
class Sight:
    # Its moves are in `moves`.
    stage: Prompt
    # The legal ones, by id.
    moves: Mapping[str, Move]
    hero: Hero
    here: Hex
    recent: tuple[Event, ...]
    # Called only when wanted, since they cost more than a move.
    chart: Callable[[], MapView]
    aims: Callable[[], list[views.QuestAim]]
    # In a fight, the odds beside each stance.
    odds: Callable[[], Mapping[str, Odds]]

    @property
    def fight(self) -> Fight | None:
        """The foes that are being faced, and how it stands with them."""
        return self.stage.fight if isinstance(self.stage, EncounterPrompt) else None

    def tier(self, spot: Hex) -> int:
        """A hex that has not been seen is guessed at from the nearest that has."""
        tiers = self.chart().tiers
        nearest = spot if spot in tiers else min(tiers, key=lambda seen: distance(seen, spot))
        return min(4, tiers[nearest] + (distance(nearest, spot) + 1) // 3)

    def first(self, *ids: str) -> Move | None:
        return next((self.moves[key] for key in ids if key in self.moves), None)

    def starting(self, *prefixes: str) -> Iterator[Move]:
        return (move for key, move in self.moves.items() if key.startswith(prefixes))

    def casting(self, spell: str) -> Move | None:
        """From an item if there is one, which spares Will."""
        return next(self.starting(f"cast:{spell}:"), None) or self.first(f"cast:{spell}")


class Bot(Protocol):
    def choose(self, sight: Sight) -> Move: ...


def look(game: Game) -> Sight:
    """Retiring is left out: no bot gives up."""
    stage = prompt(game)
    moves = {move.id: move for move in stage.moves if not move.refusal and move.id != "retire"}
    stage.moves = ()
    for move in moves.values():
        # The real one holds the whole game.
        move.act = _inert
    chart, aims = cache(lambda: fog.map_view(game)), cache(lambda: views.aims(game))
    return Sight(
        stage,
        moves,
        game.hero.copy(),
        game.campaign.hex,
        game.recent,
        chart,
        aims,
        cache(lambda: _odds(game)),
    )


def _odds(game: Game) -> Mapping[str, Odds]:
    return stance_odds(game.hero, game.top) if isinstance(game.top, Battle) else {}


def _inert(ref: Referee) -> None:
    raise AssertionError("A bot names its move, and `play` makes it.")
