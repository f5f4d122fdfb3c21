"""What each kind of event is worth to the book. `rules/data/core/book.toml` has the figures."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.content.schema import Content, Settings
from rules.text.phrases import Plain
from rules.world.hexes import Hex

# From this weight an event is always told. Below `NOTABLE` it never is, unless the player stars it.
MOMENTOUS = 8
NOTABLE = 3


class Telling(Content):
    """Its templates may name the event's values, and `hero`, `their`, `place` and `day`."""

    weight: Annotated[int, Field(ge=0, le=9)]
    # The book's sentence, in place of the chronicle's.
    says: str = ""
    # It is in the game's own voice, and is set apart.
    quoted: bool = False
    # The codes of prose from the stage that is told with it.
    quotes: tuple[str, ...] = ()
    # The starts of codes. The last such line about the same quest, or else place, is told with it.
    lifts: tuple[str, ...] = ()
    # With the line that it lifts, it need not be told itself.
    spare: bool = False
    # It is a fight, and ends with whichever of `deciders` came last.
    decided: bool = False
    # Its `hero` is the hero from here on.
    takes_over: bool = False
    # The chapter ends with its move.
    closes: bool = False
    # For the chapter, if this is its weightiest event.
    title: str = ""
    # It follows "In which".
    gist: str = ""
    # For the list of what changed, with a picture.
    changed: str = ""
    emblem: str = ""
    # What it adds to "Along the way" when it is not told: its "foes", its "gold", or one of this noun.
    counts: str = ""
    # A question for the player.
    asks: str = ""


class Book(Settings):
    section = "book"

    share: Annotated[float, Field(gt=0, le=1)]
    least_words: int
    short: Annotated[int, Field(ge=1)]
    long: Annotated[int, Field(ge=1)]
    longest: Annotated[int, Field(ge=10, le=1000)]
    verbs: str
    styles: tuple[str, ...]
    unknown: Telling
    # By the code of something that happened in a fight, or of the way that a foe was struck down.
    deciders: Mapping[str, str]
    events: Mapping[str, Telling]

    @cached_property
    def irregular(self) -> frozenset[str]:
        return frozenset(self.verbs.split())

    def telling(self, code: str) -> Telling:
        while code and code not in self.events:
            code = code.rpartition(".")[0]
        return self.events.get(code, self.unknown)


class JournalLine(NamedTuple):
    """An entry of the journal, without its dice."""

    id: int
    turn: int
    rank: int
    day: int
    hex: Hex
    kind: str
    hidden: bool
    starred: bool
    reworded: bool
    # With its mentions.
    text: str
    # Empty for the player's writing, and in a journal from before events had codes.
    code: str
    facts: Mapping[str, Plain]
    about: tuple[str, ...]

    @property
    def position(self) -> tuple[int, int]:
        return self.turn, self.rank
