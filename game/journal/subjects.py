"""A thread, a person or a place, as the notes show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from game.journal.wording import fingerprint
from rules.text.mentions import Ref, to_json
from rules.text.spelling import Parts
from rules.world.hexes import Hex, code

UNKNOWN = "Parts unknown"
# What the notes call each sort of reference.
SORTS = {"quest": "thread", "person": "person", "place": "hex", "faction": "faction", "clock": "clock"}


@dataclass
class Subject:
    ref: Ref
    # The game's name for it, or the one that the player first gave it. Empty for a hex not yet heard of.
    original: str = ""
    # What it goes by today.
    called: str = UNKNOWN
    hex: Hex | None = None
    # When play first brought it up, if it did.
    day: int | None = None
    # The player's note, with today's names in its links.
    text: str = ""
    mentions: Parts | None = None
    # Of the note as it is stored.
    seen: str = fingerprint("")
    closed: bool = False
    closed_in_play: bool = False
    # What the rules say about it: a quest's errand, or a site's kind.
    gloss: str = ""
    where: str = ""
    # What is known of a person, under headings.
    particulars: Sequence[tuple[str, str]] = ()
    # A hero, or a region, is listed only once the player has made something of it.
    listed: bool = True

    @property
    def about(self) -> str:
        return SORTS.get(self.ref.partition("/")[0], "")

    @property
    def pair(self) -> Parts:
        """A mention of it, in its saved form."""
        return [self.ref, to_json(self.original)]

    @property
    def facts(self) -> str:
        """What is known of it apart from the player's note, in a sentence or two."""
        spot = "" if self.hex is None else f"hex {code(self.hex)}"
        if self.about == "hex":
            return f"{', '.join(filter(None, (self.gloss, spot))).capitalize() or 'Off the map'}."
        day = "" if self.day is None else f"{'Met' if self.about == 'person' else 'Begun'} on day {self.day}."
        # An open quest's gloss names its place already.
        named = self.where and not self.gloss
        where = f"{self.where}, {spot}." if named else spot and f"{spot.capitalize()}."
        return " ".join(filter(None, ["Closed." if self.closed else "", day, self.gloss, where]))

    @property
    def query(self) -> str:
        return urlencode({"ref": self.ref})

    @property
    def anchor(self) -> str:
        return f"{self.about}-{fingerprint(self.ref)}"
