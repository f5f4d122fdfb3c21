"""What a hero has built or paid for. It stays on the map for their successors."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.records import Count
from rules.world.hexes import Hex

HoldingKind = Literal[
    "ferry", "coach", "refuge", "walls", "militia", "temple", "school", "commission", "pass", "shrine"
]
MOST_HOLDINGS = 60
LONGEST_PASS = 6


@dataclass(frozen=True, slots=True)
class Holding:
    kind: HoldingKind
    # Where it stands, or both ends of a ferry, or every hex of a pass in order.
    hexes: Annotated[tuple[Hex, ...], Field(min_length=1, max_length=LONGEST_PASS + 1)]
    # When it was paid for.
    day: Count = 0
