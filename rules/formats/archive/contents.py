"""What a campaign file holds. docs/imports.md describes it for people."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, ConfigDict, Field, with_config

from rules.campaign.game import Game
from rules.campaign.things import LONGEST_REF
from rules.engine.events import Event, dump_events
from rules.engine.records import Name
from rules.formats.archive.faults import LARGEST
from rules.hero.hero import Hero
from rules.saves import Save
from rules.text.mentions import from_json
from rules.text.phrases import Plain
from rules.text.spelling import Parts
from rules.world.hexes import Hex, place_ref

MOST_NOTES = 5_000
MOST_RENAMINGS = 500
LONGEST_NAME = 200

Number = Annotated[int, Field(ge=0, le=LARGEST)]
Label = Annotated[str, Field(max_length=LONGEST_NAME)]
EntryKind = Literal["line", "detail", "tag", "writing", "oracle", "table", "dice", "chapter"]
_INDEXED = ("person/", "place/", "quest/", "clock/", "faction/")
# A misspelt key would otherwise lose what the player wrote, and say nothing.
_exact = with_config(ConfigDict(extra="forbid"))


def indexed_under(spot: Hex, about: Iterable[str] | None) -> list[str]:
    """The references in whose histories an entry belongs."""
    refs = dict.fromkeys([place_ref(spot), *(about or ())])
    return [ref for ref in refs if ref.startswith(_INDEXED) and len(ref) <= LONGEST_REF]


def as_json(value: object) -> str | None:
    """For a column that may be null."""
    return None if value is None else json.dumps(value)


def _well_formed(parts: Parts) -> Parts:
    from_json(parts)
    return parts


Mentions = Annotated[Parts, AfterValidator(_well_formed)]


@_exact
@dataclass(frozen=True, slots=True)
class FileEntry:
    turn: Number
    rank: Number
    day: Number
    # 0 for writing that came before anything else.
    hex: Hex
    kind: EntryKind
    hidden: bool = False
    # No text has a limit but the file's: tables that call tables can roll a novel.
    text: str = ""
    earlier: Annotated[tuple[str, ...], Field(max_length=100)] | None = None
    events: tuple[Event, ...] = ()
    mentions: Mentions | None = None
    code: str = ""
    facts: Mapping[str, Plain] | None = None
    about: tuple[str, ...] | None = None
    starred: bool = False

    def packed(self) -> "PackedEntry":
        place = (self.turn, self.rank, self.day, self.hex)
        told = (as_json(self.mentions), self.code, as_json(self.facts), as_json(self.about))
        own = (self.kind, self.hidden, self.starred, self.text)
        return PackedEntry(*place, *own, *told, as_json(self.earlier), dump_events(self.events))


class PackedEntry(NamedTuple):
    """With its lists as JSON. A long journal's events, as objects, would stall the garbage collector."""

    turn: int
    rank: int
    day: int
    hex: Hex
    kind: str
    hidden: bool
    starred: bool
    text: str
    mentions: str | None
    code: str
    facts: str | None
    about: str | None
    earlier: str | None
    events: str


@_exact
@dataclass(frozen=True, slots=True)
class FileNote:
    ref: Annotated[str, Field(max_length=LONGEST_REF, pattern="^(person|place|quest|faction|clock)/")]
    original: Label = ""
    # The player's new name for it.
    name: Label = ""
    hex: Hex | None = None
    text: str = ""
    closed: bool | None = None
    mentions: Mentions | None = None
    pronouns: Literal["", "she", "he"] = ""


@_exact
@dataclass(frozen=True, slots=True)
class FileHero:
    """The one with the highest number is the present hero's."""

    number: Number
    sheet: Hero


@dataclass(frozen=True)
class CampaignSummary:
    title: str
    world: str
    hero: str
    calling: str
    day: int
    place: str
    # What the play page will open on.
    scene: str
    heroes: int
    hexes_seen: int
    dungeons: int
    entries: int
    written_entries: int
    notes: int
    renamings: int
    own_monsters: int
    own_dungeons: int
    modules: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    kind: Literal["campaign"] = "campaign"

    @property
    def facts(self) -> list[tuple[str, str]]:
        counts = {
            "Heroes": self.heroes,
            "Hexes seen": self.hexes_seen,
            "Dungeon plans": self.dungeons,
            "Journal entries": self.entries,
            "Written by you": self.written_entries,
            "Notes": self.notes,
            "Renamings": self.renamings,
            "Own monsters": self.own_monsters,
            "Own dungeons": self.own_dungeons,
        }
        return [
            ("Hero", f"{self.hero}, {self.calling}"),
            ("Where", f"{self.place} in {self.world}, on day {self.day}"),
            ("Resumes at", self.scene),
            *(("Module", title) for title in self.modules),
            *((label, f"{number:,}") for label, number in counts.items() if number),
        ]


@dataclass(frozen=True)
class Archive:
    title: Name
    # As the file has it, and as it will be played.
    save: Save
    game: Game
    heroes: Sequence[FileHero]
    notes: Sequence[FileNote]
    entries: Sequence[PackedEntry]
