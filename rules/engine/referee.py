"""The one object from which rules get dice and decisions, and to which they report.

A move is always run from its start. Dice and answers are recorded by key, so running it again with one
more answer repeats everything up to that answer and carries on from there.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.engine.dice import Dice
from rules.engine.events import STAGED, Event, EventKind, Roll
from rules.engine.words import flowing

DECLINE = "accept"
# Declined before anybody knew that it would be fatal. If it proves so, the player is asked again.
UNWARNED = "accept-unwarned"


class Labelled(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def hint(self) -> str: ...


T = TypeVar("T")
L = TypeVar("L", bound=Labelled)


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    label: str
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    key: str
    text: str
    options: tuple[Option, ...]
    # How many answers, and how many staged events, came before it in the move.
    answers_before: int = 0
    events_before: int = 0
    # An offer can be declined. Any other question needs one of its options.
    declinable: bool = False
    # Whether taking it might keep the hero alive.
    saving: bool = False
    # Whether declining everything would leave the hero dead or doomed.
    fatal: bool = False


class Pause(Exception):
    """The move cannot go on without the player."""

    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(frozen=True, slots=True)
class Manner:
    """The house rules on what to ask."""

    always_ask: bool = False
    real_dice: bool = False


_FACES = (*(Option(str(face), str(face)) for face in range(1, 7)), Option("roll", "Roll it for me"))


class Referee:
    # False where nobody will answer or read, as when odds are calculated: rules then skip their offers.
    attended = True

    def __init__(
        self,
        dice: Dice,
        *,
        faces: Mapping[str, int] | None = None,
        answers: Mapping[str, str] | None = None,
        manner: Manner | None = None,
        halt_at: str = "",
        stamp: Callable[[], tuple[int, int]] = lambda: (0, 0),
    ) -> None:
        self.events: list[Event] = []
        self.staged: list[Event] = []
        self.faces = dict(faces or {})
        self.answers: dict[str, str] = {}
        # Offers that were passed over without asking, and that the player may still take up.
        self.offers: list[Question] = []
        # The key of an offer that stood between the hero and death.
        self.last_chance = ""
        self.stage_kept = False
        self._dice = dice
        self._given = answers or {}
        self._manner = manner or Manner()
        self._halt_at = halt_at
        self._stamp = stamp
        self._seen: dict[str, int] = {}
        self._unwarned: list[str] = []

    def die(self, purpose: str, *, bought: bool = False, which: str = "") -> int:
        """A bought die is keyed to the roll that it joins, or it would take the face of the next roll's.

        `which` tells it from the roll's other dice, for a player who is rolling real ones.
        """
        name = f"die:{purpose}"
        key = self._key(f"{name}#{self._seen[name]}+" if bought else name)
        if key not in self.faces:
            typed = self._typed_face(key, purpose, which, bought) if self._manner.real_dice else None
            self.faces[key] = typed or self._dice.face(key)
        return self.faces[key]

    def passes(self, chance: float) -> bool:
        """Stands in for a whole roll where nobody is attending, and only its chance matters."""
        raise NotImplementedError("An attended referee rolls every die.")

    def pick(self, purpose: str, options: Sequence[T]) -> T:
        """A choice made behind the screen, which no Fate point can change."""
        return self._dice.choice(self._key(f"pick:{purpose}"), options)

    def one_in(self, chances: int, purpose: str) -> bool:
        return self.pick(purpose, range(chances)) == 0

    def ask(self, text: str, options: Sequence[L]) -> L:
        key = self._key(f"ask:{text}")
        answer = self._answer(key, options)
        if answer is None:
            raise Pause(self._question(key, text, options))
        return answer

    def offer(self, text: str, options: Sequence[L], *, saving: bool = True) -> L | None:
        """Something the player may buy now. Unless it must be asked, it is declined and left open."""
        if not options:
            return None
        key = self._key(f"offer:{text}")
        given = self._given.get(key)
        if given == DECLINE or (given == UNWARNED and key != self._halt_at):
            self.answers[key] = given
            if given == UNWARNED:
                self._unwarned.append(key)
            return None
        answer = self._answer(key, options)
        if answer is None:
            fatal = key == self._halt_at
            question = self._question(key, text, options, declinable=True, saving=saving, fatal=fatal)
            if fatal or (saving and self._manner.always_ask):
                raise Pause(question)
            self.offers.append(question)
        else:
            # Going back to an earlier offer would undo this purchase, and refund it with its result seen.
            self._close_offers()
        return answer

    def alarm(self) -> None:
        """The hero is dead or doomed, so offers that might have saved them must be asked after all."""
        passed_over = [*self._unwarned, *(offer.key for offer in self.offers if offer.saving)]
        self.last_chance = self.last_chance or next(iter(passed_over), "")

    def settle(self) -> None:
        """Close the open offers and clear the stage, between the rounds or days of a long move."""
        self._close_offers()
        self.staged.clear()

    def keep_stage(self) -> None:
        """For a move that only adjusts something, and should leave the last result in view."""
        self.stage_kept = True

    def aside(self, text: str, kind: EventKind = "note") -> None:
        """Something for the stage that the chronicle does not need."""
        self.staged.append(Event(kind, text, *self._stamp()))

    def show(self, purpose: str, roll: Roll) -> None:
        self.report("roll", purpose, roll)

    def note(self, text: str) -> None:
        self.report("note", text)

    def tell(self, text: str) -> None:
        self.report("tale", text)

    def chronicle(self, text: str) -> None:
        self.report("line", text)

    def report(self, kind: EventKind, text: str, roll: Roll | None = None) -> None:
        day, spot = self._stamp()
        event = Event(kind, text if roll else flowing(text), day, spot, roll)
        self.events.append(event)
        if kind in STAGED:
            self.staged.append(event)

    def amend(self, purpose: str, roll: Roll) -> None:
        """Replace the latest roll for this purpose, once a reroll has added a die to it."""
        for events in (self.events, self.staged):
            at = max(n for n, event in enumerate(events) if event.roll and event.text == purpose)
            events[at] = Event("roll", events[at].text, events[at].day, events[at].hex, roll)

    def _close_offers(self) -> None:
        self.offers.clear()
        self._unwarned.clear()

    def _key(self, purpose: str) -> str:
        occurrence = self._seen[purpose] = self._seen.get(purpose, 0) + 1
        return f"{purpose}#{occurrence}"

    def _answer(self, key: str, options: Sequence[L]) -> L | None:
        given = self._given.get(key)
        answer = next((option for option in options if option.id == given), None) if given else None
        if answer is not None:
            self.answers[key] = answer.id
        return answer

    def _typed_face(self, key: str, purpose: str, which: str, bought: bool) -> int | None:
        typed = self._given.get(key)
        if typed is None:
            # A roll is shown once its free dice are in, which is before any is bought.
            shown = sum(1 for event in self.events if event.roll and event.text == purpose)
            number = shown if bought else shown + 1
            roll = f"{purpose} (roll {number})" if number > 1 else purpose
            raise Pause(self._question(key, f"Roll {which or 'a die'}. {roll}", _FACES))
        return int(typed) if typed.isdigit() else None

    def _question(self, key: str, text: str, options: Sequence[Labelled], **flags: bool) -> Question:
        listed = tuple(Option(option.id, option.label, option.hint) for option in options)
        return Question(key, text, listed, len(self.answers), len(self.staged), **flags)
