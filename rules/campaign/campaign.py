"""What belongs to the world's story rather than to one hero."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.hexset import NOWHERE, Hexes
from rules.campaign.holding import MOST_HOLDINGS, Holding
from rules.campaign.house_rules import HouseRules
from rules.campaign.march import March
from rules.campaign.own_story import OwnStory
from rules.campaign.plot import Plot
from rules.campaign.shop import Shop
from rules.campaign.things import Clock, Quest
from rules.combat.monsters import Monster
from rules.engine.records import Count, Flat, Name, Numbers, Prose, Words
from rules.hero.classes import ClassId
from rules.hero.hero import Hero
from rules.text.mentions import Ref
from rules.world.hexes import Hex
from rules.world.map import LAST_LAIR, Site

District = Literal["gate", "market", "temple", "docks", "college", "warrens"]
Tier = Annotated[int, Field(ge=1, le=4)]
Source = Annotated[str, Field(max_length=64)]
# Of the player's own monsters.
MOST_ADDED = 50
HERO_REF = r"^person/hero-[0-9]{1,9}$"
# Of their places on the map, which every move has to load.
MOST_ANNEXES = 100
MOST_LEGENDS = 4


@dataclass(frozen=True, slots=True)
class Forebear:
    """A hero who has died or retired."""

    name: Name
    class_: ClassId
    end: Literal["dead", "retired"]
    epitaph: Prose
    score: Count
    day: Count
    hex: Hex


@dataclass(frozen=True, slots=True)
class Lodger:
    """A second living hero, who waits at an inn while the other is played."""

    ref: Annotated[Ref, Field(pattern=HERO_REF)]
    hero: Hero
    hex: Hex
    # Those that are theirs alone.
    quests: tuple[Quest, ...] = ()


@dataclass(frozen=True, slots=True)
class Resident:
    """A copy of a player's monster, which wanders the wilds from this danger tier outwards."""

    monster: Monster
    tier: Tier
    # Marks what it is a copy of, which a name cannot: names are shared, and changed.
    source: Source = ""


@dataclass(frozen=True, slots=True)
class Awaited:
    """The next step of an arc: the first of these scenes whose needs are met, from this day on."""

    scenes: tuple[str, ...]
    # The person's reference, and the id of the memory that brings it about.
    who: str
    memory: str
    day: Count


@dataclass
class Campaign(Flat):
    # Seeds the dice. The world's seed is separate, and public.
    secret: str
    hex: Hex
    came_from: Hex
    rules: HouseRules = field(default_factory=HouseRules)
    # How many moves have been made.
    turn: Count = 0
    # How many of them used dice. This seeds the next, so a move that rolls nothing changes no dice.
    dealt: Count = 0

    # The hero's room, when underground, and the one before it.
    room: Count | None = None
    room_before: Count = 0
    district: District = "gate"
    # Where an interrupted journey was going.
    heading: Hex | None = None
    inn_nights: Count = 0
    march: March = field(default_factory=March)

    seen: Hexes = NOWHERE
    visited: Hexes = NOWHERE
    rumoured: Hexes = NOWHERE
    cleared: Hexes = NOWHERE
    trail: tuple[Hex, ...] = ()

    # Those that are open or ticking, which any move may look at. The atlas has the rest.
    quests: tuple[Quest, ...] = ()
    clocks: tuple[Clock, ...] = ()
    quests_done: Count = 0
    # None where there is no tale.
    plot: Plot | None = field(default_factory=Plot)
    # The scenes and tales that the player had met before this campaign, by reference.
    familiar: Words = frozenset()
    # The main quest's lairs whose masters have fallen. The fourth wins it.
    seals: Numbers = frozenset()
    # The words of a module's ending that has been reached and not yet shown.
    last_words: Prose = ""
    # One has been shown in a campaign with no tale, which wins it.
    concluded: bool = False
    # Scenes, least recently played first.
    played: tuple[str, ...] = ()
    awaited: Annotated[tuple[Awaited, ...], Field(max_length=200)] = ()
    tallies: Mapping[str, int] = field(default_factory=dict)
    forebears: tuple[Forebear, ...] = ()
    # Once a second hero has joined: whoever is waiting, and which hero is being played.
    lodger: Lodger | None = None
    playing: Annotated[Ref, Field(pattern=HERO_REF)] | None = None
    # Heroes of the player's other campaigns, who can be met in this one.
    legends: Annotated[tuple[Forebear, ...], Field(max_length=MOST_LEGENDS)] = ()
    # In gold: what this successor was lent, what they have left lying less what they have picked up,
    # and what earlier ones still owe.
    stake: Count = 0
    put_by: int = 0
    debt: Count = 0
    shop: Shop | None = None
    holdings: Annotated[tuple[Holding, ...], Field(max_length=MOST_HOLDINGS)] = ()

    residents: Annotated[tuple[Resident, ...], Field(max_length=MOST_ADDED)] = ()
    # Places that the player has added to the map.
    annexes: Annotated[tuple[Site, ...], Field(max_length=MOST_ANNEXES)] = ()
    own: OwnStory = field(default_factory=OwnStory)

    @property
    def won(self) -> bool:
        return self.concluded or LAST_LAIR in self.seals or self.own.told

    def is_pass(self, link: tuple[Hex, Hex]) -> bool:
        """Whether this step is along a pass that a Traveller opened, which is as good as a road."""
        passes = (each.hexes for each in self.holdings if each.kind == "pass")
        return any(set(step) == set(link) for course in passes for step in pairwise(course))

    def tally(self, name: str, change: int) -> None:
        self.tallies = {**self.tallies, name: self.tallies.get(name, 0) + change}
