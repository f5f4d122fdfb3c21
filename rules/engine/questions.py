"""What the referee puts to the player in the middle of a move."""

from dataclasses import dataclass
from typing import Annotated, Protocol

from rules.engine.stakes import NOTHING, Amounts
from rules.text.mentions import KeepMentions

DECLINE = "accept"
# Declined before anybody knew that it would be fatal. If it proves so, the player is asked again.
UNWARNED = "accept-unwarned"


class Choosable(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def note(self) -> str: ...
    @property
    def price(self) -> Amounts: ...


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    label: str
    # What its price does not say.
    note: str = ""
    price: Amounts = NOTHING


FACES = (*(Option(str(face), str(face)) for face in range(1, 7)), Option("roll", "Roll it for me"))


@dataclass(frozen=True, slots=True)
class Question:
    key: str
    text: Annotated[str, KeepMentions]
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

    @property
    def wants_die(self) -> bool:
        return self.key.startswith("die:")


class Pause(Exception):
    """The move cannot go on without the player."""

    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(frozen=True, slots=True)
class Asking:
    """The house rules on when to stop and ask."""

    always: bool = False
    real_dice: bool = False
