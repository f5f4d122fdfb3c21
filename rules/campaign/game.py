"""A game: one world, its campaign, its hero, and the stack of things that the hero is in the middle of."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, TypeVar

from pydantic import Field

from rules.campaign.activity import Activity, AnyActivity, Verdict
from rules.campaign.atlas import Atlas, Delve, Place
from rules.campaign.campaign import Campaign
from rules.campaign.things import Clock, Quest, Thing
from rules.combat.monsters import Monster
from rules.content.ruleset import Ruleset
from rules.engine.events import Event
from rules.engine.questions import Question
from rules.engine.referee import Referee
from rules.hero.hero import Hero
from rules.text.mentions import Names, Ref, hero_ref, mention, own_name, ref_of, renamed
from rules.text.phrases import Phrase, Phrasebook, Value
from rules.world.hexes import Hex, place_ref, region_ref
from rules.world.map import SETTLEMENTS, Site, Terrain, World
from rules.world.plan import Plan

Live = TypeVar("Live", Quest, Clock)


@dataclass(frozen=True)
class Snapshot:
    hero: Hero
    campaign: Campaign
    stack: tuple[AnyActivity, ...]
    # The places and things that have changed since, as they were.
    places: Mapping[Hex, Place] = field(default_factory=dict)
    things: Mapping[Ref, Thing | None] = field(default_factory=dict)

    def keeping(self, places: Mapping[Hex, Place], things: Mapping[Ref, Thing | None]) -> "Snapshot":
        """With more that has changed. The oldest copy of each is kept."""
        return replace(self, places={**places, **self.places}, things={**things, **self.things})


@dataclass(frozen=True)
class Rewind:
    """All that is needed to run the last move again, with one more answer."""

    before: Snapshot
    ankh: Snapshot | None
    move: str
    fields: Mapping[str, Any]
    faces: Mapping[str, Annotated[int, Field(ge=1, le=6)]]
    answers: Mapping[str, str]
    offers: tuple[Question, ...] = ()
    # Set when the move is not finished, and waits on this.
    question: Question | None = None


@dataclass
class Game:
    world: World
    campaign: Campaign
    hero: Hero
    stack: list[Activity] = field(default_factory=list)
    atlas: Atlas = field(default_factory=Atlas, compare=False)
    # What the last move left on the stage.
    recent: tuple[Event, ...] = ()
    rewind: Rewind | None = None
    # Where the Ankh would take the hero back to.
    ankh: Snapshot | None = None
    # What the player calls things. Undo leaves them alone.
    names: Names = field(default_factory=dict, compare=False)
    # Within a move: the game as it was when the move was first run.
    before: Snapshot | None = field(default=None, compare=False, repr=False)
    # Within a move: the top activity has something new to look at.
    needs_resume: bool = field(default=False, compare=False)
    # Within a move: the hex just entered had never been visited.
    new_ground: bool = field(default=False, compare=False)
    # Within a move: how an encounter ended.
    verdict: Verdict | None = field(default=None, compare=False)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.hero.copy(), self.campaign.copy(), tuple(each.copy() for each in self.stack))

    def restore(self, snapshot: Snapshot) -> None:
        self.hero, self.campaign = snapshot.hero.copy(), snapshot.campaign.copy()
        self.stack = [activity.copy() for activity in snapshot.stack]
        for spot, place in snapshot.places.items():
            self.atlas.put(spot, place)
        for ref, thing in snapshot.things.items():
            self.atlas.put_thing(ref, thing)

    def as_it_began(self) -> Snapshot:
        """From within a move, with the places and things that it has touched so far."""
        return (self.before or self.snapshot()).keeping(self.atlas.earlier, self.atlas.earlier_things)

    def move_ankh_up(self) -> None:
        """Part-way through a long move, so that the Ankh would undo only what comes after."""
        if self.ankh:
            atlas = self.atlas
            self.ankh = self.snapshot().keeping(
                {at: atlas.places[at] for at in atlas.earlier},
                {ref: atlas.things[ref] for ref in atlas.earlier_things},
            )

    def push(self, activity: Activity) -> None:
        self.stack.append(activity)
        self.needs_resume = True

    def pop(self) -> None:
        self.stack.pop()
        self.needs_resume = True

    @property
    def top(self) -> Activity | None:
        return self.stack[-1] if self.stack else None

    @property
    def paused(self) -> bool:
        """The last move is not finished, and waits for an answer."""
        return bool(self.rewind and self.rewind.question)

    def follow_through(self, ref: Referee) -> None:
        """Whatever has come to the top of the stack takes its turn, until something waits for the player."""
        while self.needs_resume and self.stack and self.hero.alive:
            self.needs_resume = False
            self.stack[-1].resume(ref, self)

    @property
    def ruleset(self) -> Ruleset:
        return self.hero.ruleset

    def say(self, said: Phrase | str, occasion: int = 0) -> str:
        """A phrase in words, with today's names. Several tellings take turns, by `occasion`."""
        return self.named(self.ruleset.one(Phrasebook).say(said, occasion))

    def fill(self, template: str, values: Mapping[str, Value]) -> str:
        """As `say`, for a module's own text."""
        return self.named(self.ruleset.one(Phrasebook).fill(template, values))

    def named(self, text: str) -> str:
        """With today's names."""
        return renamed(text, self.names)

    def name_foes(self) -> None:
        """Labels are made from a foe's name, so one who is a person must go by today's."""
        for activity in self.stack[-1:]:
            foes: tuple[Monster, ...] = vars(activity).get("monsters", ())
            if any(self.named(foe.name) != foe.name for foe in foes):
                vars(activity)["monsters"] = tuple(
                    foe.called(self.named(foe.name), proper=foe.proper) for foe in foes
                )

    def thing(self, ref: Ref) -> Thing | None:
        live: tuple[Thing, ...] = (*self.campaign.quests, *self.campaign.clocks)
        return next((thing for thing in live if thing.ref == ref), None) or self.atlas.thing(ref)

    def put(self, thing: Thing) -> None:
        """Adds or replaces it. Open quests and ticking clocks go in the campaign, the rest in the atlas."""
        campaign, live = self.campaign, False
        if isinstance(thing, Quest):
            campaign.quests = _listed(campaign.quests, thing, live := not thing.closed)
        elif isinstance(thing, Clock):
            campaign.clocks = _listed(campaign.clocks, thing, live := thing.ticking)
        if not live:
            self.atlas.put_thing(thing.ref, thing)

    def close_quest(self, ref: Referee, quest: Quest) -> None:
        self.put(replace(quest, closed=True))
        ref.report("tag", Phrase("quest.closed", {"quest": quest.name}))

    @property
    def jobs(self) -> tuple[Quest, ...]:
        """The open quests that have a giver, a goal and pay."""
        return tuple(quest for quest in self.campaign.quests if quest.is_job)

    @property
    def pursuits(self) -> tuple[Quest, ...]:
        """The jobs and the player's vows: those that may have a place to reach and a day to beat."""
        return tuple(quest for quest in self.campaign.quests if quest.is_job or quest.kind == "vow")

    @property
    def mapless(self) -> bool:
        """The game only referees. The hero stays in the home hex, and is told nothing of the world."""
        return self.campaign.own.mode == "referee"

    @property
    def hero_ref(self) -> Ref:
        """One who has died or retired is still the hero, until a successor comes."""
        ended = bool(self.stack) and self.stack[-1].kind == "ending"
        return self.campaign.playing or hero_ref(self.generation - ended)

    @property
    def hero_name(self) -> str:
        return mention(self.hero_ref, self.hero.name)

    @property
    def heroes(self) -> dict[Ref, str]:
        """The game's own name for each: those who have ended, in order, and then the living."""
        ended = enumerate(forebear.name for forebear in self.campaign.forebears)
        heroes = {ref_of(name) or hero_ref(at): own_name(name) for at, name in ended}
        lodger = self.campaign.lodger
        return heroes | {self.hero_ref: self.hero.name} | ({lodger.ref: lodger.hero.name} if lodger else {})

    @property
    def calm(self) -> bool:
        return not self.stack or self.stack[-1].calm

    @property
    def generation(self) -> int:
        return len(self.campaign.forebears)

    @property
    def sites(self) -> tuple[Site, ...]:
        return self.world.sites + self.campaign.annexes

    def site_at(self, spot: Hex) -> Site | None:
        return self.world.site_at.get(spot) or next((s for s in self.campaign.annexes if s.hex == spot), None)

    def name_of(self, spot: Hex) -> str:
        if self.mapless:
            return self.named(mention(place_ref(spot), self.world.name))
        site = self.site_at(spot)
        name = site.name if site else self.world.labels.get(spot) or self.region_of(spot)
        return self.named(mention(place_ref(spot), name))

    def region_of(self, spot: Hex) -> str:
        return self.named(mention(region_ref(self.world.regions[spot]), self.world.region(spot)))

    @property
    def site(self) -> Site | None:
        return self.site_at(self.campaign.hex)

    @property
    def settlement(self) -> Site | None:
        site = self.site
        return site if site and site.kind in SETTLEMENTS else None

    @property
    def place_name(self) -> str:
        sections = self.campaign.own.sections
        return f"section {sections[-1]}" if sections else self.name_of(self.campaign.hex)

    @property
    def terrain(self) -> Terrain:
        return self.world.terrain[self.campaign.hex]

    @property
    def tier(self) -> int:
        return self.plan.tier if self.hero.underground else self.world.tier(self.campaign.hex)

    @property
    def here(self) -> Place:
        return self.atlas.place(self.campaign.hex)

    def change_here(self, **fields: Any) -> None:
        self.atlas.put(self.campaign.hex, replace(self.here, **fields))

    @property
    def plan(self) -> Plan:
        plan = self.atlas.plan(self.campaign.hex)
        if plan is None:
            raise LookupError("No dungeon has been entered here.")
        return plan

    @property
    def delve(self) -> Delve:
        return self.here.delve or Delve()

    def change_delve(self, **fields: Any) -> None:
        self.change_here(delve=replace(self.delve, **fields))

    def mark_done(self, spot: Hex, deed: str) -> None:
        place = self.atlas.place(spot)
        self.atlas.put(spot, replace(place, done=place.done | {deed}))

    def mark(self, **numbers: int) -> None:
        """Add to this dungeon's record, as in `mark(looted=3)`."""
        delve = self.delve
        grown = {name: getattr(delve, name) | {number} for name, number in numbers.items()}
        self.change_here(delve=replace(delve, **grown))


def _listed(listed: tuple[Live, ...], thing: Live, live: bool) -> tuple[Live, ...]:
    """With this in its old place, or at the end, or left out."""
    by_id = {each.id: each for each in listed} | {thing.id: thing}
    return tuple(each for each in by_id.values() if live or each is not thing)
