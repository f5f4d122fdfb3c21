"""What a campaign keeps of the story that its player tells."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.things import Reference
from rules.engine.records import Count, Name, Prose

# SCRAWL's tale, the player's own, or no world at all.
Mode = Literal["tale", "own", "referee"]
HIGHEST_TENSION = 6
MOST_LATELY = 40
LONGEST_TRAIL = 40
Tension = Annotated[int, Field(ge=1, le=HIGHEST_TENSION)]


@dataclass(frozen=True, slots=True)
class OwnStory:
    mode: Mode = "tale"
    # Who the first hero was.
    past: Prose = ""
    tension: Tension = 2
    scenes: Count = 0
    # Who and what has come up most recently, latest last. Random events draw on these.
    lately: Annotated[tuple[Reference, ...], Field(max_length=MOST_LATELY)] = ()
    # How many entries have been dealt from each table.
    dealt: Mapping[str, Count] = field(default_factory=dict)
    # The vow that ends the story has been kept.
    told: bool = False
    # A gamebook's sections, the present one last.
    sections: Annotated[tuple[Name, ...], Field(max_length=LONGEST_TRAIL)] = ()
