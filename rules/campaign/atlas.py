"""What is kept hex by hex, and thing by thing. A move fetches only what it touches."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.campaign.things import Reference, Thing
from rules.combat.monsters import Band
from rules.engine.records import Count, Numbers, Words
from rules.hero.items import Item
from rules.text.mentions import Ref
from rules.world.hexes import Hex
from rules.world.plan import Plan

MOST_RESIDENTS = 12


@dataclass(frozen=True, slots=True)
class Heap:
    """Goods left in a room, or with no room, in the hex. In a settlement that is the storehouse."""

    room: int | None = None
    items: tuple[Item, ...] = ()
    gold: Count = 0
    gems: Count = 0

    def __bool__(self) -> bool:
        return bool(self.items or self.gold or self.gems)


@dataclass(frozen=True, slots=True)
class Delve:
    """What has been done in a dungeon. Each set holds room numbers, except `opened`, which holds doors."""

    known: Numbers = frozenset()
    opened: Numbers = frozenset()
    searched: Numbers = frozenset()
    beaten: Numbers = frozenset()
    # A trap that was spotted and is still there, and one that has been sprung or disarmed.
    marked: Numbers = frozenset()
    untrapped: Numbers = frozenset()
    examined: Numbers = frozenset()
    looted: Numbers = frozenset()
    # Foes that the hero ran from.
    alert: Mapping[int, Band] = field(default_factory=dict)
    # How many heroes had come and gone when it was last stocked.
    generation: Count = 0
    # Foes that were slipped past, and those of them who do not know that the hero is still at hand.
    passed: Numbers = frozenset()
    unseen: Numbers = frozenset()
    # Rooms that have moved the theme's mechanism, and those where its lever has been worked.
    crossed: Numbers = frozenset()
    worked: Numbers = frozenset()
    # Rooms whose prop has been used, and is gone when the hero comes back.
    stripped: Numbers = frozenset()
    stirred: Count = 0
    alarm: Count = 0
    # The alarm's highest step whose patrol has come.
    answered: Count = 0
    # Those of the master's hall who fell before the hero ran.
    fallen: tuple[str, ...] = ()
    # When it was last entered.
    day: Count = 0


@dataclass(frozen=True, slots=True)
class Place:
    heaps: tuple[Heap, ...] = ()
    delve: Delve | None = None
    # Things that can be done here only once: a search, a notice on the board.
    done: Words = frozenset()
    # The day from which something can be done here again.
    waits: Mapping[str, int] = field(default_factory=dict)
    # Those whom the player has given a home here.
    people: Annotated[tuple[Reference, ...], Field(max_length=MOST_RESIDENTS)] = ()


UNTOUCHED = Place()


class Atlas:
    def __init__(
        self,
        fetch_place: Callable[[Hex], Place | None] = lambda spot: None,
        fetch_plan: Callable[[Hex], Plan | None] = lambda spot: None,
        fetch_things: Callable[[list[Ref]], Mapping[Ref, Thing]] = lambda refs: {},
    ) -> None:
        self._fetch_place, self._fetch_plan, self._fetch_things = fetch_place, fetch_plan, fetch_things
        self.places: dict[Hex, Place] = {}
        self.plans: dict[Hex, Plan] = {}
        # None where there is known to be no such thing.
        self.things: dict[Ref, Thing | None] = {}
        # What this move has changed, for storage: each place and thing as it was before, and the plans drawn.
        self.earlier: dict[Hex, Place] = {}
        self.earlier_things: dict[Ref, Thing | None] = {}
        self.drawn: dict[Hex, Plan] = {}

    def fork(self) -> "Atlas":
        twin = Atlas(self._fetch_place, self._fetch_plan, self._fetch_things)
        twin.places, twin.plans, twin.things = dict(self.places), dict(self.plans), dict(self.things)
        return twin

    def place(self, spot: Hex) -> Place:
        if spot not in self.places:
            self.places[spot] = self._fetch_place(spot) or UNTOUCHED
        return self.places[spot]

    def put(self, spot: Hex, place: Place) -> None:
        self.earlier.setdefault(spot, self.place(spot))
        self.places[spot] = place

    def thing(self, ref: Ref) -> Thing | None:
        if ref not in self.things:
            self.gather([ref])
        return self.things[ref]

    def gather(self, refs: Iterable[Ref]) -> None:
        """Fetches together what is about to be read one by one."""
        if wanted := [ref for ref in refs if ref not in self.things]:
            found = self._fetch_things(wanted)
            self.things |= {ref: found.get(ref) for ref in wanted}

    def put_thing(self, ref: Ref, thing: Thing | None) -> None:
        self.earlier_things.setdefault(ref, self.thing(ref))
        self.things[ref] = thing

    def plan(self, spot: Hex) -> Plan | None:
        if spot not in self.plans and (plan := self._fetch_plan(spot)):
            self.plans[spot] = plan
        return self.plans.get(spot)

    def draw(self, spot: Hex, plan: Plan) -> None:
        self.plans[spot] = self.drawn[spot] = plan
