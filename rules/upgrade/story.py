"""Format 1 knew people and threads by name alone. This gives them ids, and finds their names in old text."""

import json
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import ConfigDict, Field, with_config

from rules.campaign.campaign import Campaign
from rules.campaign.game import Game
from rules.campaign.shop import LEAST_CHARM, MOST_CHARM, MOST_PARTNERS
from rules.campaign.things import Person, Quest, Thing
from rules.content.ruleset import STANDARD
from rules.engine.words import slug
from rules.hero.classes import HeroClass
from rules.hero.hero import Hero
from rules.story.quests.hoards import master_name
from rules.story.tale.lairs import QUEST_ID
from rules.text.mentions import Ref, from_json, hero_ref, ref_of
from rules.text.spelling import NameFinder, Parts, refs_among, with_links
from rules.town.shop.staff import local
from rules.upgrade.shapes import Json, moments, reshaped
from rules.world.hexes import Hex, place_ref, region_ref
from rules.world.map import World
from rules.world.plan import Plan

# Each old kind of entry, and the code of the tag that it becomes.
TAGS = {"person": "person.met", "thread": "quest.opened", "thread-closed": "quest.closed"}
# In a line these are nearly always the hero's scores, whoever else is called so.
_SCORES = ("Will", "Vitality", "Fate")
_LONGEST_NAME = 80
_TALE = Ref(f"quest/{QUEST_ID}")

Subject = Annotated[str, Field(min_length=1, max_length=200)]
_exact = with_config(ConfigDict(extra="forbid"))


@_exact
@dataclass(frozen=True, slots=True)
class OldNote:
    about: Literal["thread", "person", "hex"]
    name: Subject
    hex: Hex | None = None
    text: str = ""
    closed: bool | None = None


@_exact
@dataclass(frozen=True, slots=True)
class OldRenaming:
    old: Subject
    new: Subject


class OldTag(NamedTuple):
    """An old entry of one of the kinds in `TAGS`."""

    turn: int
    day: int
    hex: Hex
    kind: str
    text: str


class OldStory:
    """An old campaign's `things` and `notes`, and the means to convert its states and entries to match."""

    def __init__(
        self,
        world: World,
        plans: Mapping[Hex, Plan],
        state: Json,
        heroes: Mapping[int, str],
        meetings: Iterable[OldTag],
        notes: Sequence[OldNote],
        renamings: Mapping[str, str],
    ) -> None:
        """`heroes` are names by number. `meetings` are in the journal's order."""
        campaign = state["campaign"]
        # References by name. Several places may share one.
        self._places = _places(world, campaign)
        forebears = {number: each["name"] for number, each in enumerate(campaign.get("forebears", ()))}
        self._people = {name: hero_ref(n) for n, name in (forebears | dict(heroes)).items()}
        self._quests = {job["title"]: Ref(f"quest/{job['id']}") for job in campaign.get("quests", ())}
        self._taken = {*self._people.values(), *self._quests.values(), _TALE}
        self._standing = _standing(world, plans, campaign)
        self._histories: dict[str, list[OldTag]] = {}
        met: dict[str, Person] = {}
        for each in meetings:
            if each.kind != "person":
                self._histories.setdefault(each.text, []).append(each)
                main = each.turn == 0 and len(self._histories) == 1
                if each.text not in self._quests:
                    self._quests[each.text] = _TALE if main else self._new("quest", each.text)
            elif each.text not in self._people:
                ref = self._people[each.text] = self._new("person", each.text)
                called = " ".join(each.text.split())[:_LONGEST_NAME] or "Somebody"
                met[ref] = Person(ref.partition("/")[2], called, each.day, each.hex)
        played = {*self._places, *self._people, *self._quests}
        noted = self._noted(notes, renamings)

        self._titles = NameFinder({name: [ref, name] for name, ref in self._people.items() if name in played})
        pairs = self._pairs()
        now_called = {new: pairs[old] for old, new in renamings.items()}
        # The game never spoke of what the player made up, unless they named it in order to rename it.
        spoken = {name: pairs[name] for name in (*played, *renamings) if name not in _SCORES}
        self._in_lines, self._in_rewordings = NameFinder(spoken), NameFinder(now_called | spoken)
        self._links = {name.casefold(): pair for name, pair in (now_called | pairs).items()}

        self.notes: list[Json] = [
            note | {"mentions": with_links(note.get("text", ""), self._links)} for note in noted
        ]
        jobs = {job["title"] for job in campaign.get("quests", ())}
        closed = [
            Quest(**{**self._thread(title), "title": from_json(self._title(title)), "closed": True})
            for title, history in self._histories.items()
            if history[-1].kind == "thread-closed" and title not in jobs
        ]
        self.things: list[Thing] = [*met.values(), *closed]

    def marked(self, text: str) -> Parts | str:
        """The game's own text, in its saved form."""
        return self._in_lines(text) or text

    def state(self, state: Json) -> Json:
        """The present one, or one that undo could go back to, in today's shape."""
        state = deepcopy(state)
        for moment in moments(state):
            self._convert(moment["campaign"])
            for activity in moment.get("stack", ()):
                self._mark_activity(activity)
        state["recent"] = self._events(state.get("recent", ()))
        return reshaped("state", state)

    def entry(self, kind: str, text: str, reworded: bool, events: str) -> Json:
        """The columns that change. `events` is JSON, as it is stored."""
        mentions: Parts | None = None
        if kind == "person":
            mentions = [[self._people[text], text]]
        elif kind in TAGS:
            mentions = [[self._quests[text], self._title(text)]]
        elif kind == "line":
            mentions = self._in_rewordings(text) if reworded else self._in_lines(text)
        elif kind == "writing":
            mentions = with_links(text, self._links)
        if events and kind in ("line", "detail"):
            events = json.dumps(self._events(json.loads(events)), ensure_ascii=False, separators=(",", ":"))
        return {
            "kind": "tag" if kind in TAGS else kind,
            "code": TAGS.get(kind, ""),
            "mentions": mentions,
            "about": list(dict.fromkeys(refs_among(mentions))) or None,
            "events": events,
        }

    def _new(self, sort: str, name: str) -> Ref:
        """Whoever the game's content names gets the id that it gives them, and so can turn up again."""
        standing = self._standing.get(name) if sort == "person" else None
        ref = standing or Ref(f"{sort}/{slug(name)[:_LONGEST_NAME]}")
        if ref in self._taken or ref.endswith("/"):
            ref = Ref(f"{ref}#{len(self._taken)}")
        self._taken.add(ref)
        return ref

    def _noted(self, notes: Sequence[OldNote], renamings: Mapping[str, str]) -> list[Json]:
        """The columns of a note for each thing that had a note or a new name."""
        noted: dict[str, Json] = {}
        for note in notes:
            if note.about == "hex":
                ref, original = place_ref(int(note.name)), ""
            else:
                sort, known = ("person", self._people) if note.about == "person" else ("quest", self._quests)
                ref = known[note.name] = known.get(note.name) or self._new(sort, note.name)
                original = note.name
            noted[ref] = {
                "ref": ref,
                "original": original,
                "hex": note.hex,
                "text": note.text,
                "closed": note.closed,
            }
        for old, new in renamings.items():
            refs = [*self._places.get(old, ()), *filter(None, (self._people.get(old), self._quests.get(old)))]
            for ref in refs or [self._people.setdefault(old, self._new("person", old))]:
                noted[ref] = noted.get(ref, {"ref": ref, "original": old}) | {"name": new}
        return list(noted.values())

    def _pairs(self) -> dict[str, Parts]:
        return {
            **{title: [ref, self._title(title)] for title, ref in self._quests.items()},
            **{name: [ref, name] for name, ref in self._people.items()},
            **{name: [refs[0], name] for name, refs in self._places.items()},
        }

    def _title(self, title: str) -> Parts | str:
        return self._titles(title) or title

    def _thread(self, title: str) -> Json:
        first, id = self._histories[title][0], self._quests[title].partition("/")[2]
        kind = "tale" if id == QUEST_ID else "thread"
        return {"id": id, "kind": kind, "title": self._title(title), "day": first.day, "hex": first.hex}

    def _convert(self, campaign: Json) -> None:
        jobs, personal = campaign.get("quests", []), campaign.pop("personal_threads", ())
        threads = []
        for title, history in self._histories.items():
            so_far = [each.kind for each in history if each.turn < campaign.get("turn", 0)]
            if so_far[-1:] == ["thread"] and all(job["title"] != title for job in jobs):
                threads.append(self._thread(title) | {"personal": title in personal})
        for job in jobs:
            for taken in self._histories.get(job["title"], [])[-1:]:
                job |= {"day": taken.day, "hex": taken.hex}
            self._mark_job(job)
        campaign["quests"] = [*threads, *jobs]
        if shop := campaign.get("shop"):
            shop["partners"] = [self.marked(name) for name in shop["partners"]]
            if keeper := shop["keeper"]:
                keeper["name"] = self.marked(keeper["name"])
        for number, forebear in enumerate(campaign.get("forebears", ())):
            forebear["name"] = [[hero_ref(number), forebear["name"]]]
            forebear["epitaph"] = self.marked(forebear["epitaph"])

    def _mark_job(self, job: Json) -> None:
        job |= {"title": self._title(job["title"]), "text": self.marked(job["text"])}
        giver = self._people.get(job["giver"], f"person/giver-{job['id']}")
        job["giver"] = [[giver, job["giver"]]]

    def _mark_activity(self, activity: Json) -> None:
        for job in activity.get("pinned", ()):
            self._mark_job(job)
        for worded in filter(None, (activity, activity.get("terms"))):
            worded |= {key: self.marked(worded[key]) for key in ("title", "text", "person") if key in worded}

    def _events(self, events: Iterable[Json]) -> list[Json]:
        return [event | {"text": self.marked(event["text"])} for event in events]


def _standing(world: World, plans: Mapping[Hex, Plan], campaign: Json) -> dict[str, Ref | None]:
    """The references of those whose names the rules make up: dungeons' masters, and a shop's people."""

    def at(spot: Hex) -> Game:
        game = Game(world, Campaign("", spot, spot), Hero("Anybody", "fighter"))
        game.atlas.plans = dict(plans)
        return game

    people = [master_name(at(spot)) for spot, plan in plans.items() if plan.master_name]
    if shop := campaign.get("shop"):
        roles = [
            *STANDARD[HeroClass],
            *(f"hireling {charm}" for charm in range(LEAST_CHARM, MOST_CHARM + 1)),
            *(f"partner {number}" for number in range(MOST_PARTNERS)),
        ]
        people += [local(at(shop["hex"]), role) for role in roles]
    return {name: ref_of(name) for name in people}


def _places(world: World, campaign: Json) -> dict[str, list[Ref]]:
    named = [
        *((site.name, place_ref(site.hex)) for site in world.sites),
        *((site["name"], place_ref(site["hex"])) for site in campaign.get("annexes", ())),
        *((label, place_ref(spot)) for spot, label in world.labels.items()),
        *((name, region_ref(number)) for number, name in enumerate(world.region_names)),
    ]
    places: dict[str, list[Ref]] = {}
    for name, ref in named:
        places.setdefault(name, []).append(ref)
    return places
