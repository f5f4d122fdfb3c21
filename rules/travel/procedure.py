"""What a travel procedure has to provide."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.campaign.game import Game
from rules.engine.moves import Move
from rules.engine.referee import Referee
from rules.world.hexes import Hex


@dataclass(frozen=True)
class Procedure:
    # Travel towards a neighbouring hex. It need not get there in one move.
    step: Callable[[Referee, Game, Hex], None]
    # What that step costs, and whether it could kill.
    cost: Callable[[Game, Hex], tuple[str, bool]]
    # The days that would pass on these hexes, starting with a neighbour, if nothing interrupts.
    days: Callable[[Game, Sequence[Hex]], int]
    # What else there is to do in the wilds.
    pastimes: Callable[[Game], Iterable[Move]]
    # It is given the hexes that are left of an interrupted journey.
    facts: Callable[[Game, Sequence[Hex]], tuple[tuple[str, str], ...]] = lambda game, ahead: ()
    # Whether the player may plot a course of their own.
    plots: bool = False
