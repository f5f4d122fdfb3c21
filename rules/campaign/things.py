"""People, quests and clocks. Like places, each has a reference, by which it is fetched and mentioned."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.combat.monsters import MOST_VITALITY, MonsterId
from rules.engine.records import Count, Name, Prose
from rules.text.mentions import Ref, mention
from rules.world.hexes import Hex

LONGEST_ID = 100
LONGEST_REF = 110
MOST_REGARD = 3
MOST_MEMORIES = 12
Id = Annotated[str, Field(min_length=1, max_length=LONGEST_ID)]
Reference = Annotated[str, Field(max_length=LONGEST_REF)]
MOST_BOXES = 12
MOST_MEMBERS = 100
JobKind = Literal["bounty", "delivery", "escort", "recovery", "slaying", "survey"]
# The tale is the main quest. A thread is one that a scene opens and closes. A vow is the player's own.
QuestKind = JobKind | Literal["tale", "vow", "thread"]
Pronouns = Literal["she", "he", "they"]


@dataclass(frozen=True, slots=True)
class Memory:
    id: Id
    # It follows "On day 4,": "you opened her cage".
    text: Prose
    day: Count
    # How many heroes came before the one that it is about.
    generation: Count = 0
    # The person's line in the epilogue, if this is how their story ends.
    ending: Prose = ""


@dataclass(frozen=True, slots=True)
class Person:
    id: Id
    # The game's own name for them.
    called: Name
    # When and where they were first met.
    day: Count = 0
    hex: Hex = 0
    _: KW_ONLY
    # Their part in the cast, if they have one.
    part: Annotated[str, Field(max_length=LONGEST_ID)] = ""
    pronouns: Pronouns = "they"
    trade: Prose = ""
    want: Prose = ""
    # Or 0.
    home: Hex = 0
    faction: Prose = ""
    regard: Annotated[int, Field(ge=-MOST_REGARD, le=MOST_REGARD)] = 0
    # Oldest first.
    memories: Annotated[tuple[Memory, ...], Field(max_length=MOST_MEMORIES)] = ()
    status: Literal["about", "dead", "gone"] = "about"
    # Their stat block.
    monster: MonsterId | None = None
    # The difficulty and Vitality that the player gave them.
    stats: tuple[Annotated[int, Field(ge=2, le=6)], Annotated[int, Field(ge=1, le=MOST_VITALITY)]] | None = (
        None
    )
    sort: Literal["person"] = "person"

    @property
    def ref(self) -> Ref:
        return Ref(f"person/{self.id}")

    @property
    def name(self) -> str:
        return mention(self.ref, self.called)


@dataclass(frozen=True, slots=True)
class Quest:
    id: Id
    kind: QuestKind
    # The game's own name for it. Show `name`, which follows a renaming.
    title: Prose
    text: Prose = ""
    giver: Prose = ""
    # Every job has one. Otherwise 0.
    goal: Hex = 0
    gold: Count = 0
    xp: Count = 0
    # The last day on which it can be done, or 0.
    deadline: Count = 0
    _: KW_ONLY
    # What is carried, sought or hunted.
    subject: Prose = ""
    foes: tuple[MonsterId, ...] = ()
    # The hero has run from them once.
    alert: bool = False
    # Done, and to be paid for at any settlement.
    done: bool = False
    # It ends with this hero.
    personal: bool = False
    closed: bool = False
    # The player marks these.
    boxes: Annotated[int, Field(ge=0, le=MOST_BOXES)] = 0
    progress: Annotated[int, Field(ge=0, le=MOST_BOXES)] = 0
    # Fulfilling it ends the story.
    final: bool = False
    # When and where it was taken up.
    day: Count = 0
    hex: Hex = 0
    sort: Literal["quest"] = "quest"

    @property
    def ref(self) -> Ref:
        return Ref(f"quest/{self.id}")

    @property
    def name(self) -> str:
        return mention(self.ref, self.title)

    @property
    def is_job(self) -> bool:
        return self.kind not in ("tale", "vow", "thread")


@dataclass(frozen=True, slots=True)
class Clock:
    id: Id
    title: Name
    segments: Annotated[int, Field(ge=1, le=100)]
    filled: Count = 0
    # Before it was full.
    stopped: bool = False
    sort: Literal["clock"] = "clock"
    _: KW_ONLY
    # The days between ticks, or 0, and the day from which the next is counted.
    every: Count = 0
    day: Count = 0
    # What happens when it is full.
    outcome: Prose = ""

    @property
    def ref(self) -> Ref:
        return Ref(f"clock/{self.id}")

    @property
    def name(self) -> str:
        return mention(self.ref, self.title)

    @property
    def left(self) -> int:
        return self.segments - self.filled

    @property
    def ticking(self) -> bool:
        return self.left > 0 and not self.stopped


@dataclass(frozen=True, slots=True)
class Faction:
    """Its clock, if it has one, has the same id."""

    id: Id
    called: Name
    want: Prose = ""
    # When and where it came into the story.
    day: Count = 0
    hex: Hex = 0
    members: Annotated[tuple[Reference, ...], Field(max_length=MOST_MEMBERS)] = ()
    sort: Literal["faction"] = "faction"

    @property
    def ref(self) -> Ref:
        return Ref(f"faction/{self.id}")

    @property
    def name(self) -> str:
        return mention(self.ref, self.called)


@dataclass(frozen=True, slots=True)
class Locale:
    """A place with no hex of its own, such as a crypt or a far country."""

    id: Id
    called: Name
    # When and where it came into the story.
    day: Count = 0
    hex: Hex = 0
    sort: Literal["place"] = "place"

    @property
    def ref(self) -> Ref:
        return Ref(f"place/{self.id}")

    @property
    def name(self) -> str:
        return mention(self.ref, self.called)


Thing = Annotated[Person | Quest | Clock | Faction | Locale, Field(discriminator="sort")]
