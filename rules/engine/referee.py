"""The one object from which rules get dice and decisions, and to which they report.

A move is always run from its start. Dice and answers are recorded by key, so running it again with one
more answer repeats everything up to that answer and carries on from there. A key is made from a phrase's
code and never from its words, so rewording changes no dice.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.engine.events import STAGED, Event, EventKind, Roll
from rules.engine.questions import DECLINE, FACES, UNWARNED, Asking, Choosable, Option, Pause, Question
from rules.text.mentions import Names, renamed
from rules.text.phrases import Phrase, Phrasebook, Value, about, as_phrase, phrase, plain

T = TypeVar("T")
L = TypeVar("L", bound=Choosable)


class Referee:
    # False where nobody will answer or read, as when odds are calculated: rules then skip their offers.
    attended = True

    def __init__(
        self,
        dice: Dice,
        *,
        phrasebook: Phrasebook | None = None,
        names: Names | None = None,
        faces: Mapping[str, int] | None = None,
        answers: Mapping[str, str] | None = None,
        asking: Asking | None = None,
        halt_at: str = "",
        day_and_hex: Callable[[], tuple[int, int]] = lambda: (0, 0),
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
        # Whether this move has used the campaign's dice, so that the next needs fresh ones.
        self.dice_used = False
        self._dice = dice
        self._spare = ""
        self._phrasebook = phrasebook or STANDARD.one(Phrasebook)
        self._names = {} if names is None else names
        self._given = answers or {}
        self._asking = asking or Asking()
        self._halt_at = halt_at
        self._day_and_hex = day_and_hex
        self._unwarned: list[str] = []
        self._seen: dict[str, int] = {}

    def die(self, purpose: Phrase | str, *, key: str = "", bought: bool = False, which: str = "") -> int:
        """`key` tells apart rolls with one code, such as those against each foe.
        `which` tells a player with real dice which of the roll's dice this is.

        A bought die is keyed to the roll that it joins, or it would take the face of the next roll's.
        """
        name = _name("die", purpose, key)
        key = self._numbered(f"{name}#{self._seen[name]}+" if bought else name)
        self.dice_used |= not self._spare
        if key not in self.faces:
            typed = self._typed_face(key, purpose, which, bought) if self._asking.real_dice else None
            self.faces[key] = typed or self._dice.face(self._spare + key)
        return self.faces[key]

    def passes(self, chance: float, *, two_edged: bool = False) -> bool:
        """Stands in for a whole roll where nobody is attending. Passing a `two_edged` one may be worse."""
        raise NotImplementedError("An attended referee rolls every die.")

    def pick(self, key: str, options: Sequence[T], *, may_harm: bool = False) -> T:
        """A choice behind the screen, which no Fate point can change. Forecasts try all that `may_harm`."""
        self.dice_used |= not self._spare
        return self._dice.choice(self._spare + self._numbered(f"pick:{key}"), options)

    def one_in(self, chances: int, key: str) -> bool:
        return self.pick(key, range(chances)) == 0

    def use_spare_dice(self, turn: int) -> None:
        """For a roll that costs nothing, which must not be a way to change the dice to come."""
        self._spare = f"spare {turn}/"

    def ask(self, question: Phrase | str, options: Sequence[L]) -> L:
        key = self._numbered(_name("ask", question))
        answer = self._answer(key, options)
        if answer is None:
            raise Pause(self._question(key, question, options))
        return answer

    def offer(
        self, purpose: Phrase | str, options: Sequence[L], *, saving: bool = True, key: str = ""
    ) -> L | None:
        """Something the player may buy now. Unless it must be asked, it is declined and left open."""
        if not options:
            return None
        key = self._numbered(_name("offer", purpose, key))
        given = self._given.get(key)
        if given == DECLINE or (given == UNWARNED and key != self._halt_at):
            self.answers[key] = given
            if given == UNWARNED:
                self._unwarned.append(key)
            return None
        answer = self._answer(key, options)
        if answer is None:
            fatal = key == self._halt_at
            question = replace(
                self._question(key, purpose, options), declinable=True, saving=saving, fatal=fatal
            )
            if fatal or (saving and self._asking.always):
                raise Pause(question)
            self.offers.append(question)
        else:
            # Going back to an earlier offer would undo this purchase, and refund it with its result seen.
            self._close_offers()
        return answer

    def warn_of_death(self) -> None:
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

    def note(self, code: str, /, **values: Value) -> None:
        """A result in numbers."""
        self.report("note", Phrase(code, values))

    def tell(self, code: str, /, **values: Value) -> None:
        """Prose for the stage."""
        self.report("tale", Phrase(code, values))

    def chronicle(self, code: str, /, **values: Value) -> None:
        """A sentence for the journal."""
        self.report("line", Phrase(code, values))

    def aside(self, code: str, kind: EventKind = "note", /, **values: Value) -> None:
        """Something for the stage that the journal does not keep."""
        self.report(kind, Phrase(code, values), kept=False)

    def report(
        self, kind: EventKind, said: Phrase | str, roll: Roll | None = None, *, kept: bool = True
    ) -> None:
        """Two values are special. `words` is a module's own text, to use in place of the phrasebook's.
        `nth` is any count that tells two of one day apart, since a code's tellings take turns by the day.
        """
        day, spot = self._day_and_hex()
        code, given = as_phrase(said)
        values = {name: value for name, value in given.items() if name not in ("words", "nth")}
        words, nth = given.get("words"), given.get("nth")
        if words and isinstance(words, str):
            text = self._phrasebook.fill(words, values)
        else:
            text = self._phrasebook.say(Phrase(code, values), day + (nth if isinstance(nth, int) else 0))
        kept_values = {name: plain(value) for name, value in values.items()}
        refs = tuple(dict.fromkeys(ref for value in given.values() for ref in about(value)))
        event = Event(kind, renamed(text, self._names), day, spot, roll, code, kept_values, refs)
        if kept:
            self.events.append(event)
        if kind in STAGED or not kept:
            self.staged.append(event)

    def amend(self, purpose: Phrase | str, roll: Roll) -> None:
        """Replace the latest roll for this purpose, once a reroll has added a die to it."""
        code = as_phrase(purpose).code
        for events in (self.events, self.staged):
            at = max(n for n, event in enumerate(events) if event.roll and event.code == code)
            events[at] = replace(events[at], roll=roll)

    def _close_offers(self) -> None:
        self.offers.clear()
        self._unwarned.clear()

    def _numbered(self, name: str) -> str:
        occurrence = self._seen[name] = self._seen.get(name, 0) + 1
        return f"{name}#{occurrence}"

    def _answer(self, key: str, options: Sequence[L]) -> L | None:
        given = self._given.get(key)
        answer = next((option for option in options if option.id == given), None) if given else None
        if answer is not None:
            self.answers[key] = answer.id
        return answer

    def _typed_face(self, key: str, purpose: Phrase | str, which: str, bought: bool) -> int | None:
        typed = self._given.get(key)
        if typed is None:
            # A roll is shown once its free dice are in, which is before any is bought.
            said = as_phrase(purpose)
            words = self._phrasebook.say(said)
            shown = sum(1 for event in self.events if event.roll and event.text == words)
            number = shown if bought else shown + 1
            code = "die.wanted-again" if number > 1 else "die.wanted"
            asked = phrase(code, which=which or "a die", purpose=said, number=number)
            raise Pause(self._question(key, asked, FACES))
        return int(typed) if typed.isdigit() else None

    def _question(self, key: str, said: Phrase | str, options: Sequence[Choosable]) -> Question:
        listed = tuple(Option(each.id, each.label, each.note, each.price) for each in options)
        return Question(key, self._phrasebook.say(said), listed, len(self.answers), len(self.staged))


def _name(sort: str, purpose: Phrase | str, key: str = "") -> str:
    code = as_phrase(purpose).code
    return f"{sort}:{code}/{key}" if key else f"{sort}:{code}"
