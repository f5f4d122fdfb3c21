"""Finding people, places and quests by name, at a cost that does not grow with their number."""

from collections.abc import Iterator
from typing import NamedTuple

from game.campaigns import store
from game.campaigns.models import Campaign
from game.campaigns.store import LoadedCampaign
from game.journal import noting
from game.journal.models import Kind
from game.journal.notebook import Notebook
from rules.campaign.fog import knows
from rules.campaign.things import Faction, Locale, Person
from rules.story.cast import roster
from rules.story.own.fields import new_id
from rules.text.mentions import Ref
from rules.world.hexes import place_ref

MOST_OFFERED = 7
_RECENT_ENTRIES = 40
# What `[[` can make.
NEW: dict[str, type[Person | Locale | Faction]] = {"person": Person, "place": Locale, "faction": Faction}


class Completion(NamedTuple):
    ref: str
    name: str
    person: Person | None = None

    @property
    def sort(self) -> str:
        return self.ref.partition("/")[0]


def completions(loaded: LoadedCampaign, typed: str, sort: str = "") -> list[Completion]:
    """Any name by its start, and one that is at hand by the start of any of its words."""
    start, found = typed.casefold(), dict[str, Completion]()
    for each in _candidates(loaded, typed):
        if f" {start}" in f" {each.name.casefold()}" and sort in ("", each.sort):
            found.setdefault(each.name.casefold(), each)
    return sorted(found.values(), key=lambda each: not each.name.casefold().startswith(start))[:MOST_OFFERED]


def find(loaded: LoadedCampaign, name: str, sort: str = "") -> str:
    """The reference of the one that goes by this name today, or nothing."""
    named = (each for each in _candidates(loaded, name) if each.name.casefold() == name.casefold())
    return next((each.ref for each in named if sort in ("", each.sort)), "") if name else ""


def make(loaded: LoadedCampaign, sort: str, name: str) -> None:
    """A name that is first met in the player's writing is no move, so undo leaves it alone."""
    game = loaded.game
    if not find(loaded, name, sort):
        thing = NEW[sort](new_id(game, name, sort), name, day=game.hero.day, hex=game.campaign.hex)
        store.put_things(loaded.campaign, store.dumped_things({thing.ref: thing}))
        noting.introduce(Notebook(loaded.campaign, game, refs=[thing.ref]), thing.ref, "", noted=True)


def lately_linked(campaign: Campaign) -> list[str]:
    """The references in the latest writing, latest last."""
    latest = campaign.entries.reverse().values_list("kind", "about")[:_RECENT_ENTRIES]
    refs = (ref for kind, about in latest if kind == Kind.WRITING for ref in about or ())
    return list(dict.fromkeys(refs))[::-1]


def _candidates(loaded: LoadedCampaign, typed: str) -> Iterator[Completion]:
    """Those that have lately come up are first."""
    game, campaign = loaded.game, loaded.campaign
    at_hand = list(dict.fromkeys(reversed([*game.campaign.own.lately, *lately_linked(campaign)])))[:100]
    things = sorted(store.things_among(campaign, at_hand), key=lambda thing: at_hand.index(thing.ref))
    things += [*roster.townsfolk_here(game), *game.campaign.quests, *game.campaign.clocks]
    for start in (typed, f"the {typed}"):
        things += store.things_from(campaign, start, MOST_OFFERED)
    for thing in things:
        yield Completion(thing.ref, game.named(thing.name), thing if isinstance(thing, Person) else None)
    folded = typed.casefold()
    known = (site.hex for site in game.sites if folded in site.name.casefold() and knows(game, site.hex))
    yield from (Completion(place_ref(spot), game.name_of(spot)) for spot in known if not game.mapless)
    yield from (Completion(ref, name) for ref, name in game.names.items())
    # Those that were only ever a note.
    noted = campaign.notes.filter(original__gte=typed[:1].upper() + typed[1:]).order_by("original")
    for ref, original in noted.values_list("ref", "original")[:MOST_OFFERED] if typed else ():
        yield Completion(ref, game.names.get(Ref(ref), original))
