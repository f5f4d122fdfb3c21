"""Threads, people and places: what play has brought up, overlaid with the player's notes."""

from collections.abc import Callable, Collection, Iterable
from functools import reduce
from operator import or_

from django.core.exceptions import ValidationError
from django.db.models import Q

from game.campaigns import store
from game.campaigns.models import Campaign
from game.journal.models import Note
from game.journal.subjects import SORTS, UNKNOWN, Subject
from game.journal.wording import fingerprint, links_today, writing_today
from rules.campaign.fog import knows
from rules.campaign.game import Game
from rules.campaign.things import Clock, Faction, Locale, Person, Quest, Thing
from rules.story.cast import roster
from rules.story.cast.words import particulars
from rules.story.tale.views import aims
from rules.text.mentions import Ref, own_name, ref_of, renamed
from rules.text.spelling import Parts, links_in, with_links
from rules.world.hexes import Hex, hex_of, place_ref, region_ref
from rules.world.map import Site

_FEW = 30


def place_names(game: Game) -> Callable[[Hex], str]:
    return lambda spot: _known_name(game, spot) or UNKNOWN


def _known_name(game: Game, spot: Hex) -> str:
    """Naming a hex must not tell the player what is in one that they have yet to hear of."""
    return game.name_of(spot) if spot in game.world.terrain and knows(game, spot) else ""


def visited_sites(game: Game) -> list[Site]:
    visited = (site for site in game.sites if site.hex in game.campaign.visited)
    return sorted(visited, key=lambda site: game.name_of(site.hex))


class Notebook:
    def __init__(
        self, campaign: Campaign, game: Game, *, names: Collection[str] = (), refs: Collection[str] = ()
    ) -> None:
        """Given a few `names` or `refs`, it fetches no other people, however many there are."""
        self.campaign, self.game = campaign, game
        self._subjects: dict[str, Subject] = {}
        self._file_places()
        if 0 < len(names) + len(refs) <= _FEW:
            folded = {name.casefold() for name in names}
            refs = [*refs, *(ref for ref, name in game.names.items() if name.casefold() in folded)]
            self._file_things(store.things_among(campaign, refs, names))
            wanted = [Q(original__iexact=name) for name in names]
            notes = campaign.notes.filter(reduce(or_, wanted, Q(ref__in=[*refs, *self._subjects])))
        else:
            self._file_things(store.all_things(campaign))
            notes = campaign.notes.all()
        for note in sorted(notes, key=lambda note: note.pk):
            self._file_note(note)

    def all(self, about: str) -> list[Subject]:
        """Open threads before closed ones, and otherwise by name."""
        found = (
            self._placed(each) for each in self._subjects.values() if each.listed and each.about == about
        )
        return sorted(found, key=lambda subject: (subject.closed, subject.called.casefold()))

    def appendix(self) -> list[tuple[str, list[Subject]]]:
        """For the back of the book: every thread and person, and the places that have notes."""
        places = [place for place in self.all("hex") if place.text]
        parts = [("Threads", self.all("thread")), ("People", self.all("person")), ("Places", places)]
        parts.append(("Factions", self.all("faction")))
        return [(heading, subjects) for heading, subjects in parts if subjects]

    def find(self, ref: str) -> Subject | None:
        if (spot := hex_of(ref)) in self.game.world.terrain:
            return self._file_hex(spot)
        if ref not in self._subjects and ref.startswith("clock/"):
            ref = ref.replace("clock/", "faction/", 1)
        return self._placed(self._subjects[ref]) if ref in self._subjects else None

    def open(self, about: str, name: str, ref: str = "") -> Subject:
        """By reference, or else by name. A blank page, if there is none yet."""
        if found := self.find(ref):
            return found
        if about == "hex":
            if not (name.isdecimal() and len(name) <= 4 and int(name) in self.game.world.terrain):
                raise ValidationError(f"There is no hex {name} on this map.")
            return self._file_hex(int(name))
        sort = next(sort for sort, called in SORTS.items() if called == about)
        if ref.startswith(f"{sort}/"):
            # The move that brought it up has been undone.
            return self._file(ref, name)
        return self.look_up(name, about) or self._file(f"{sort}/own-{fingerprint(name)}", name)

    def look_up(self, name: str, about: str = "") -> Subject | None:
        """By today's name or the game's, or a hex's number, as written in a [[link]]."""
        if not about and name.isdecimal() and len(name) in (3, 4):
            return self.open("hex", name)
        found = self._by_name(about).get(name.casefold())
        return found and self._placed(found)

    def region_around(self, subject: Subject) -> Subject | None:
        spot = hex_of(subject.ref)
        return (
            self.find(region_ref(self.game.world.regions[spot])) if spot in self.game.campaign.seen else None
        )

    def linked(self, text: str, earlier: Parts | None = None) -> Parts | None:
        """Its [[links]] as mentions. One that was among the `earlier` mentions points where it did."""
        if not any(links_in(text)):
            return None
        known = {name: subject.pair for name, subject in self._by_name().items()}
        pairs = [part for part in earlier or () if not isinstance(part, str)]
        known |= {
            name.casefold(): pair
            for (name, _), pair in zip(links_today(earlier, self.game.names), pairs, strict=True)
        }
        return with_links(text, known)

    def _by_name(self, about: str = "") -> dict[str, Subject]:
        """Of several with one name, it prefers one that is open, has a note, is a region, or is latest."""
        subjects = [each for each in self._subjects.values() if each.original and about in ("", each.about)]
        subjects.sort(
            key=lambda each: (not each.closed, bool(each.text), each.gloss == "Region", each.day or 0)
        )
        originals = {each.original.casefold(): each for each in subjects}
        return originals | {each.called.casefold(): each for each in subjects}

    def _file_places(self) -> None:
        game, world = self.game, self.game.world
        for spot in {world.regions[spot]: spot for spot in game.campaign.seen}.values():
            region = self._file(region_ref(world.regions[spot]), world.region(spot))
            region.gloss, region.listed = "Region", False
        for site in game.sites:
            if knows(game, site.hex):
                self._file_hex(site.hex).gloss = site.kind.capitalize()

    def _file_things(self, things: Iterable[Thing]) -> None:
        game = self.game
        for ref, name in game.heroes.items():
            self._file(ref, name).listed = False
        # Those in the street can be linked before they have been met.
        for person in roster.townsfolk_here(game):
            self._file(person.ref, own_name(person.name)).listed = game.thing(person.ref) is not None
        for thing in (*things, *game.campaign.quests, *game.campaign.clocks):
            if isinstance(thing, Faction | Locale | Clock):
                self._file_made(thing)
            if isinstance(thing, Person | Quest):
                subject = self._file(thing.ref, own_name(thing.name))
                subject.day, subject.hex = thing.day, thing.hex or None
                subject.closed = subject.closed_in_play = isinstance(thing, Quest) and thing.closed
            if isinstance(thing, Person):
                subject.particulars = particulars(game, thing)
        stories = {quest.ref: game.named(quest.text) for quest in game.jobs}
        # The tale has several aims, and its note gives the first.
        for aim in {aim.quest: aim for aim in reversed(aims(game))}.values():
            subject = self._file(aim.quest, own_name(aim.title))
            subject.gloss, subject.hex = f"{stories.get(aim.quest, '')} {aim.text}".lstrip(), aim.goal

    def _file_made(self, thing: Faction | Locale | Clock) -> None:
        """A faction's clock is named after it, and shares its page."""
        if isinstance(thing, Clock) and ref_of(thing.title):
            return
        subject = self._file(thing.ref, own_name(thing.name))
        if isinstance(thing, Faction):
            subject.day, subject.gloss = thing.day, f"Wants {thing.want}." if thing.want else ""
            members = store.things_among(self.campaign, thing.members)
            subject.particulars = [("Member", self.game.named(each.name)) for each in members]
        elif isinstance(thing, Clock):
            subject.gloss = f"{thing.filled} of {thing.segments} segments filled."
            subject.closed = subject.closed_in_play = not thing.ticking
        else:
            subject.gloss = "Off the map"

    def _file_note(self, note: Note) -> None:
        subject = self.find(note.ref) or self._file(note.ref, note.original)
        subject.text = writing_today(note.text, note.mentions, self.game.names)
        subject.mentions, subject.seen = note.mentions, fingerprint(note.text)
        # A hero's note may hold nothing but pronouns.
        subject.listed = bool(note.text or note.name or not note.pronouns)
        subject.hex = subject.hex if note.hex is None else note.hex
        subject.closed = subject.closed if note.closed is None else note.closed

    def _file_hex(self, spot: Hex) -> Subject:
        subject = self._file(place_ref(spot), own_name(_known_name(self.game, spot)))
        subject.hex = spot
        return subject

    def _file(self, ref: str, original: str) -> Subject:
        if ref not in self._subjects:
            names = self.game.names
            original = renamed(original, names)
            self._subjects[ref] = Subject(Ref(ref), original, names.get(Ref(ref)) or original or UNKNOWN)
        return self._subjects[ref]

    def _placed(self, subject: Subject) -> Subject:
        subject.where = "" if subject.hex is None else _known_name(self.game, subject.hex)
        return subject
