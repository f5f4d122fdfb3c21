"""Everything that changes during a fight in which nothing is spent, packed into one integer.

A position is a row of slots: the hero's harm, their rounds dazed, the round, the target, then each foe. Harm
and foes are numbered as they are first met. A step's effect is then a number to add, which keeps the inner
loop short.
"""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import TypeVar

from rules.combat.fight import Fight, Foe
from rules.hero.hero import Hero

T = TypeVar("T", bound=Hashable)
Position = int

HARM_FIELDS = ("wounds", "strain", "ward", "half_healed")
harm_of: Callable[[Hero], tuple[int, ...]] = attrgetter(*HARM_FIELDS)
WIDTH = 30
SLOT = (1 << WIDTH) - 1
# Where each slot starts.
HARM, DAZED, ROUND, TARGET, FOES = range(0, 5 * WIDTH, WIDTH)
HERO = SLOT << HARM | SLOT << DAZED


class Numbering(dict[T, int]):
    def __init__(self) -> None:
        self.in_order: list[T] = []

    def __missing__(self, value: T) -> int:
        number = self[value] = len(self.in_order)
        self.in_order.append(value)
        return number


class Positions:
    def __init__(self) -> None:
        self.harms: Numbering[tuple[int, ...]] = Numbering()
        self.foes: Numbering[Foe] = Numbering()

    def of_hero(self, hero: Hero) -> Position:
        return self.harms[harm_of(hero)] | hero.dazed << DAZED

    def of_fight(self, fight: Fight) -> Position:
        foes = 0
        for foe in reversed(fight.foes):
            foes = foes << WIDTH | self.foes[foe]
        return foes << FOES | fight.target << TARGET | fight.round << ROUND

    def put_fight(self, fight: Fight, position: Position) -> None:
        foes, starts = self.foes.in_order, range(FOES, FOES + WIDTH * len(fight.monsters), WIDTH)
        fight.foes = tuple([foes[position >> start & SLOT] for start in starts])
        fight.round, fight.target = position >> ROUND & SLOT, position >> TARGET & SLOT
