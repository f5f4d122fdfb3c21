"""How far the day has gone, under the procedures that cross several hexes in one."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.engine.records import Count
from rules.world.hexes import Hex

# Effort is counted in kilometres of easy ground, so that a day can begin by points and end by watches.
POINT = 10
LONGEST_COURSE = 30
Course = Annotated[tuple[Hex, ...], Field(max_length=LONGEST_COURSE + 1)]


@dataclass(frozen=True, slots=True)
class Footing:
    """What holds only while the hero stays in this hex."""

    hex: Hex = 0
    # A part-crossed neighbour, and the effort already put into it.
    toward: Hex = 0
    crossed: Count = 0
    # The points that being lost has added to this hex's score.
    lost: Count = 0


@dataclass(frozen=True)
class March:
    day: Count = 0
    spent: Count = 0
    # What happens once a day, and has.
    risen: bool = False
    fed: bool = False
    busy: bool = False
    walked: bool = False
    rolled: bool = False
    steered: bool = False
    forced: bool = False
    road: bool = False
    ridden: bool = False
    # Encounter checks made, when travelling by watches.
    checks: Count = 0
    # Set only in a forecast, which must not look at the weather to come and so fears the worst.
    feared_foul: Annotated[bool, Field(exclude=True)] = False

    # These outlast the day.
    footing: Footing = Footing()
    vigil: bool = False
    # A route of the player's own, from its first hex to its last.
    course: Course = ()

    def on(self, day: int) -> "March":
        """Whatever passed the time, be it an inn, a dungeon or a scene, a new day starts fresh."""
        if day == self.day:
            return self
        return March(day, footing=self.footing, vigil=self.vigil, course=self.course)
