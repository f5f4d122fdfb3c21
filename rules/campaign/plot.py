"""How far a campaign's tale has got."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.things import Id
from rules.engine.records import Count, Numbers
from rules.world.hexes import Hex

BLOWS = 6
BlowNumber = Annotated[int, Field(ge=0, lt=BLOWS)]


@dataclass(frozen=True, slots=True)
class Threat:
    """A blow that has been announced."""

    blow: BlowNumber
    hex: Hex
    # The last day on which it can be stopped.
    day: Count
    # The hero has had their one try at it.
    faced: bool = False
    stopped: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """What came of a blow."""

    blow: BlowNumber
    hex: Hex
    end: Literal["stopped", "bought", "walled", "fallen", "mended"]

    @property
    def fell(self) -> bool:
        return self.end in ("fallen", "mended")


@dataclass(frozen=True, slots=True)
class Plot:
    # None in a campaign from before villains, whose seed picks a tale that is only lairs and tokens.
    tale: Id | None = None
    threat: Threat | None = None
    # The latest for each blow, oldest first.
    marks: Annotated[tuple[Mark, ...], Field(max_length=BLOWS)] = ()
    announced: Count = 0
    # The day of the last blow, or of the tale's beginning. The lull before the next counts from it.
    lull_from: Count = 0
    # Settlements whose walls will hold off a blow.
    walls: Numbers = frozenset()
    # How the finale went, once it has.
    ending: Id | None = None

    @property
    def fallen(self) -> int:
        return sum(mark.fell for mark in self.marks)

    @property
    def scars(self) -> tuple[Mark, ...]:
        """The blows that have fallen and are not yet mended."""
        return tuple(mark for mark in self.marks if mark.end == "fallen")

    def marked(self, mark: Mark) -> "Plot":
        return replace(self, marks=(*(old for old in self.marks if old.blow != mark.blow), mark))
