"""A counter in town: a table of things to do, and a way back to the street."""

from collections.abc import Iterable
from itertools import chain
from typing import ClassVar

from rules.campaign.activity import Activity
from rules.campaign.game import Game
from rules.engine.moves import Act, Move, Prompt
from rules.engine.referee import Referee


class Counter(Activity):
    calm: ClassVar[bool] = True

    def serve(
        self, game: Game, title: str, text: str, moves: Iterable[Move], way_out: str = "Back to the street"
    ) -> Prompt:
        back = Move("back", way_out, lambda ref: self.close(ref, game), icon="undo-2", role="back")
        return Prompt("town", game.place_name, title, text, chain([back], moves))

    def close(self, ref: Referee, game: Game) -> None:
        game.pop()


def step_outside(ref: Referee, game: Game, then: Act) -> None:
    while game.stack and isinstance(top := game.stack[-1], Counter):
        top.close(ref, game)
    then(ref)
