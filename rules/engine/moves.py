"""Moves, and the prompt that lists them. Buttons, validation and bots all use the same list."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Concatenate, Literal, ParamSpec, get_args

from pydantic import BaseModel

from rules.engine.referee import Referee
from rules.engine.stakes import HARMLESS, NO_STAKES, NOTHING, Stakes, Worst
from rules.text import hints

P = ParamSpec("P")
Act = Callable[[Referee], object]
SceneKind = Literal["town", "wilds", "dungeon", "fight", "treasure", "scene", "own", "dead", "victory"]

# Where a move belongs on the page. main: the large buttons.  quick: spells and items that apply now.
# more: folded away.  exit: a step to a hex or through a door.  far: a known hex or room, on the map.
# table: a priced row.  pack: beside an item.  sheet: beside the hero.  offer: beside its dice.
# foe: on a foe's card.
Group = Literal["main", "quick", "more", "exit", "far", "table", "pack", "sheet", "offer", "foe"]

# What a move is for. Bots and the page go by this, never by its words.
RiskyRole = Literal[
    "step", "door", "stairs", "search", "explore", "forage", "rest", "march", "disarm", "choice",
    "fight", "stance", "strike", "cast", "use", "avoid", "escape", "study",
]  # fmt: skip
SafeRole = Literal[
    "visit", "walk", "back", "enter", "leave", "withdraw", "bribe", "target", "setting", "roll",
    "buy", "sell", "heal", "train", "equip", "drop", "take", "accept", "abandon",
    "retire", "successor", "reroll", "answer", "decline",
]  # fmt: skip
# These repeat a step, and stop before any that could kill.
RepeatingRole = Literal["journey", "fight-on"]
Role = RiskyRole | SafeRole | RepeatingRole
RISKY_ROLES = frozenset(get_args(RiskyRole))


class IllegalMove(ValueError):
    """The move cannot be made now. The message says why, in words for the player."""


@dataclass(slots=True)
class Move:
    id: str
    label: str
    act: Act
    # What its stakes cannot say.
    note: str = ""
    # A Lucide icon's name.
    icon: str = ""
    group: Group = "main"
    # Why it is shown but not legal.
    refusal: str = ""
    _: KW_ONLY
    role: Role
    stakes: Stakes = NO_STAKES
    # Where it points: a hex, a door, a room, a foe, a place in the pack, or the event before an offer.
    target: int | None = None
    # A table row's heading.
    section: str = ""
    # The reference of what it is about, such as "item/sword".
    about: str = ""
    # What a table row's button says, if not its price.
    button: str = ""
    # `rules.prompts` sets this for a role that can do harm. It is called only if somebody asks.
    forecast: Callable[[], Worst] | None = None

    @property
    def worst(self) -> Worst:
        return self.forecast() if self.forecast else HARMLESS

    @property
    def perilous(self) -> bool:
        """It could kill the hero."""
        return self.worst.fatal

    @property
    def chance(self) -> float | None:
        """Of the roll that it calls for."""
        return self.stakes.check.chance if self.stakes.check else None

    @property
    def price(self) -> str:
        """A table row shows this apart from its hint."""
        return self.button or (hints.price(self.stakes.price) if self.group == "table" else "")

    @property
    def hint(self) -> str:
        stakes = self.stakes
        if self.group == "table":
            stakes = stakes._replace(price=NOTHING, gain=NOTHING if self.role == "sell" else stakes.gain)
        return hints.hint(stakes, self.worst, self.note)


@dataclass(slots=True)
class FormMove:
    """A move that needs more than a click, such as an edit to the sheet."""

    fields: type[BaseModel]
    # Called with the referee, the game and the validated fields.
    act: Callable[..., object]


@dataclass(slots=True)
class FoeCard:
    name: str
    vitality: int
    max_vitality: int
    text: str
    # The names and rules of its specials.
    specials: tuple[tuple[str, str], ...]
    about: str
    targeted: bool = False
    out: bool = False


@dataclass(slots=True)
class Prompt:
    scene: SceneKind
    kicker: str
    title: str
    text: str
    # Lazy, so that checking a move stops at the first match.
    moves: Iterable[Move]
    # Short labelled figures, such as the day's travel points.
    facts: tuple[tuple[str, str], ...] = ()
    # A table to read, such as a ledger. Its first row is the heading.
    ledger: tuple[tuple[str, ...], ...] = ()
    foes: tuple[FoeCard, ...] = ()
    # At a counter in town, the street's moves. Each stands for going back and then making it.
    street: Iterable[Move] = ()


def do(rule: Callable[Concatenate[Referee, P], object], *args: P.args, **kwargs: P.kwargs) -> Act:
    """A rule with everything but its referee."""
    return lambda ref: rule(ref, *args, **kwargs)


def short_of(have: int, need: int, what: str = "gold") -> str:
    """The refusal for a price that cannot be paid, or nothing."""
    return f"You need {need} {what} and have {have}." if have < need else ""
