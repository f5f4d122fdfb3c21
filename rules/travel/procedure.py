"""What a travel procedure has to provide."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.campaign.game import Game
from rules.engine.moves import Move
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.travel.arrival import Ground
from rules.world.hexes import Hex


class StepOutlook(NamedTuple):
    """What can be seen of a step before taking it. The worst of it is left to a forecast."""

    stakes: Stakes
    notes: tuple[str, ...] = ()
    # The other kinds of ground that the hero could stray onto.
    astray: frozenset[Ground] = frozenset()


@dataclass(frozen=True)
class Procedure:
    # Travel towards a neighbouring hex. It need not get there in one move.
    step: Callable[[Referee, Game, Hex], None]
    outlook: Callable[[Game, Hex], StepOutlook]
    # What these hexes should take, starting with a neighbour, if all goes well.
    length: Callable[[Game, Sequence[Hex]], Amounts]
    # What else there is to do in the wilds.
    pastimes: Callable[[Game], Iterable[Move]]
    # It is given the hexes that are left of an interrupted journey.
    facts: Callable[[Game, Sequence[Hex]], tuple[tuple[str, str], ...]] = lambda game, ahead: ()
    # Whether the player may plot a course of their own.
    plots: bool = False
