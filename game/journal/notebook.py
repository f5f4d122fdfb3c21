"""Threads, people and places: what play has brought up, overlaid with the player's notes."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

from django.core.exceptions import ValidationError
from django.db import transaction

from game.campaigns.models import Campaign
from game.journal.models import MAX_NAME, Kind, Note, is_meeting
from game.journal.names import rename, renamings
from game.journal.writing import fingerprint
from rules.campaign.fog import knows
from rules.campaign.game import Game
from rules.story.quests.tale import aims
from rules.text.mentions import flowing
from rules.world.hexes import Hex, code
from rules.world.map import Site

MAX_NOTES = 5_000
UNKNOWN = "Parts unknown"


@dataclass
class Subject:
    about: str
    # What it is filed under, which no renaming changes. A hex goes by its four digits.
    name: str
    hex: Hex | None = None
    # When play first brought it up, if it did.
    day: int | None = None
    text: str = ""
    closed: bool = False
    closed_in_play: bool = False
    # What the rules say about it: a quest's errand, or a site's kind.
    gloss: str = ""
    # The game's name for it, and the player's.
    original: str = ""
    called: str = ""
    where: str = ""

    @property
    def facts(self) -> str:
        """What is known of it apart from the player's note, in a sentence or two."""
        spot = "" if self.hex is None else f"hex {code(self.hex)}"
        if self.about == "hex":
            return f"{self.gloss}, {spot}." if self.gloss else f"{spot.capitalize()}."
        day = "" if self.day is None else f"{'Met' if self.about == 'person' else 'Begun'} on day {self.day}."
        # An open quest's gloss names its place already.
        named = self.where and not self.gloss
        where = f"{self.where}, {spot}." if named else spot and f"{spot.capitalize()}."
        return " ".join(filter(None, ["Closed." if self.closed else "", day, self.gloss, where]))

    @property
    def query(self) -> str:
        return urlencode({"about": self.about, "name": self.name})

    @property
    def anchor(self) -> str:
        return f"{self.about}-{fingerprint(self.name)}"

    @property
    def seen(self) -> str:
        return fingerprint(self.text)


def place_names(game: Game) -> Callable[[Hex], str]:
    return lambda spot: _known_name(game, spot) or UNKNOWN


def _known_name(game: Game, spot: Hex) -> str:
    """Naming a hex must not tell the player what is in one that they have yet to hear of."""
    return game.name_of(spot) if spot in game.world.terrain and knows(game, spot) else ""


def visited_sites(game: Game) -> list[Site]:
    return sorted(
        (site for site in game.sites if site.hex in game.campaign.visited), key=lambda site: site.name
    )


def _meetings(campaign: Campaign) -> dict[tuple[bool, str], tuple[int, Hex, str]]:
    """For each person and thread, the day and hex of its first entry and the kind of its latest."""
    found: dict[tuple[bool, str], tuple[int, Hex, str]] = {}
    rows = campaign.entries.filter(is_meeting()).values_list("kind", "text", "day", "hex")
    for kind, name, day, spot in rows.iterator(200):
        key = kind == "person", name
        if key not in found:
            found[key] = day, spot, kind
        elif found[key][2] != kind:
            found[key] = *found[key][:2], kind
    return found


class Notebook:
    def __init__(self, campaign: Campaign, game: Game) -> None:
        self.campaign, self.game = campaign, game
        names = renamings(campaign)
        self._subjects: dict[tuple[str, str], Subject] = {}
        for (person, name), (day, spot, kind) in _meetings(campaign).items():
            subject = self._file("person" if person else "thread", name)
            subject.day, subject.hex = day, spot
            subject.closed = subject.closed_in_play = kind == Kind.CLOSED
        stories = {quest.title: flowing(quest.text) for quest in game.campaign.quests}
        for aim in aims(game):
            subject = self._file("thread", aim.title)
            subject.gloss = names(f"{stories.get(aim.title, '')} {aim.text}".lstrip())
            subject.hex = aim.goal
            subject.closed = subject.closed_in_play = False
        for site in game.sites:
            if knows(game, site.hex):
                self._file("hex", code(site.hex)).gloss = site.kind.capitalize()
        for note in campaign.notes.order_by("name"):
            subject = self._file(note.about, note.name)
            subject.text = note.text
            subject.hex = subject.hex if note.hex is None else note.hex
            subject.closed = subject.closed if note.closed is None else note.closed

    def all(self, about: str) -> list[Subject]:
        """Open threads before closed ones, and otherwise by name."""
        found = (self._named(subject) for subject in self._subjects.values() if subject.about == about)
        return sorted(found, key=lambda subject: (subject.closed, subject.called.casefold()))

    def appendix(self) -> list[tuple[str, list[Subject]]]:
        """For the back of the book: every thread and person, and the places that have notes."""
        places = [place for place in self.all("hex") if place.text]
        parts = [("Threads", self.all("thread")), ("People", self.all("person")), ("Places", places)]
        return [(heading, subjects) for heading, subjects in parts if subjects]

    def open(self, about: str, name: str) -> Subject:
        """A blank page, if there is none yet."""
        if about == "hex":
            if not (name.isdecimal() and len(name) <= 4 and int(name) in self.game.world.terrain):
                raise ValidationError(f"There is no hex {name} on this map.")
            name = code(int(name))
        return self._named(self._file(about, name))

    def look_up(self, name: str) -> Subject | None:
        """By the old name or the new, or a hex's number, as written in a [[mention]]."""
        if name.isdecimal() and len(name) in (3, 4):
            return self.open("hex", name)
        for subject in map(self._named, self._subjects.values()):
            if name.casefold() in (subject.called.casefold(), subject.original.casefold()):
                return subject
        return None

    @transaction.atomic
    def add(self, about: str, name: str) -> Subject:
        """One that goes by this name already is not added twice."""
        known = (each for each in self.all(about) if name.casefold() == each.called.casefold())
        subject = next(known, None) or self.open(about, name)
        self._stored(subject)
        return subject

    @transaction.atomic
    def save(
        self, subject: Subject, text: str, seen: str, called: str, spot: Hex | None, closed: bool
    ) -> bool:
        """Returns whether another tab had changed the text, in which case both texts are kept."""
        if spot is not None and spot not in self.game.world.terrain:
            raise ValidationError(f"There is no hex {code(spot)} on this map.")
        note = self._stored(subject)
        if seen == fingerprint(text):
            # The player left the text alone, so whatever it has become stands.
            text = note.text
        clash = bool(note.text) and seen != fingerprint(note.text) and text != note.text
        if not clash:
            note.text = text
        elif text not in note.text:
            note.text += f"\n\n---\n\n{text}"
        if subject.about != "hex" and spot != subject.hex:
            note.hex = spot
        note.closed = None if closed == subject.closed_in_play else closed
        note.save()
        if subject.original and called != subject.called:
            rename(self.campaign, subject.original, called)
        return clash

    def forget(self, subject: Subject) -> None:
        """Only an empty note, so that one click cannot lose any writing."""
        self.campaign.notes.filter(about=subject.about, name=subject.name, text="").delete()

    def _stored(self, subject: Subject) -> Note:
        notes = self.campaign.notes
        note, new = notes.select_for_update().get_or_create(
            campaign=self.campaign, about=subject.about, name=subject.name
        )
        if new and notes.count() > MAX_NOTES:
            raise ValidationError(f"A campaign can have at most {MAX_NOTES:,} notes.")
        return note

    def _file(self, about: str, name: str) -> Subject:
        key = about, name[:MAX_NAME]
        if key not in self._subjects:
            self._subjects[key] = Subject(*key, int(name) if about == "hex" else None)
        return self._subjects[key]

    def _named(self, subject: Subject) -> Subject:
        names = renamings(self.campaign)
        place = "" if subject.hex is None else _known_name(self.game, subject.hex)
        subject.original = place if subject.about == "hex" else subject.name
        subject.called, subject.where = names(subject.original) or UNKNOWN, names(place)
        return subject
