"""Ye Olde Shoppe, as the campaign remembers it. It outlives its founder."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.engine.records import Count, Name
from rules.hero.items import Item
from rules.world.hexes import Hex

MOST_STAKES = 7
MOST_PARTNERS = 4
MOST_LOOT = 20
LEDGER_WEEKS = 8
LEAST_CHARM, MOST_CHARM = -1, 2


@dataclass(frozen=True, slots=True)
class Keeper:
    """A retired hero, a new character or a hireling."""

    name: Name
    charm: Annotated[int, Field(ge=LEAST_CHARM, le=MOST_CHARM)]


@dataclass(frozen=True, slots=True)
class Week:
    """A line of the ledger, in gold."""

    day: Count
    sales: Count = 0
    wares: Count = 0
    loot: Count = 0
    restocking: Count = 0
    commission: Count = 0
    partners: Count = 0

    @property
    def yours(self) -> int:
        return self.wares + self.loot - self.restocking - self.commission - self.partners


@dataclass(frozen=True, slots=True)
class Shop:
    hex: Hex
    # None while the owners serve at the counter themselves.
    keeper: Keeper | None
    # The day on which the last reckoned week ended.
    reckoned: Count
    # Weeks of custom to come, and whose deeds, and how many, have been counted towards them.
    custom: Count
    generation: Count
    deeds: Count
    stakes: Annotated[int, Field(ge=1, le=MOST_STAKES)] = 1
    partners: Annotated[tuple[Name, ...], Field(max_length=MOST_PARTNERS)] = ()
    loot: Annotated[tuple[Item, ...], Field(max_length=MOST_LOOT)] = ()
    till: Count = 0
    # The heroes' own money, in and out, since the shop opened.
    paid_in: Count = 0
    earned: Count = 0
    ledger: Annotated[tuple[Week, ...], Field(max_length=LEDGER_WEEKS)] = ()

    def new_custom(self, foes_beaten: int, generation: int) -> int:
        """The weeks that this hero's deeds have brought since they were last counted."""
        return max(0, foes_beaten - (self.deeds if self.generation == generation else 0))

    @property
    def members(self) -> int:
        return 1 + len(self.partners)
