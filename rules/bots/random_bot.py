"""The random bot."""

from random import Random

from rules.bots.sight import Sight
from rules.engine.moves import Move

# The large buttons get pressed most, or it would spend its life repacking in the first town.
_WEIGHTS = {"main": 10, "exit": 3, "far": 1, "table": 0.3, "pack": 0.1, "more": 0.1}
_USUAL = 2


class RandomBot:
    def __init__(self, seed: str) -> None:
        self._chance = Random(seed)

    def choose(self, sight: Sight) -> Move:
        moves = list(sight.moves.values())
        return self._chance.choices(moves, [_WEIGHTS.get(move.group, _USUAL) for move in moves])[0]
