"""What a move costs, offers and risks, as values. `rules/text/hints.py` puts them into words."""

from typing import Literal, NamedTuple

from rules.text.mentions import Ref


class Amounts(NamedTuple):
    vitality: int = 0
    will: int = 0
    # Points of a Shield spell.
    ward: int = 0
    gold: int = 0
    gems: int = 0
    xp: int = 0
    fate: int = 0
    food: int = 0
    days: int = 0
    # Of the day's travel: by points, and by watches.
    points: float = 0
    km: int = 0

    def __bool__(self) -> bool:
        return any(self)

    def plus(self, other: "Amounts") -> "Amounts":
        return Amounts._make(mine + theirs for mine, theirs in zip(self, other, strict=True))


NOTHING = Amounts()


class Check(NamedTuple):
    """The roll that a move calls for."""

    # The ability, or "Fate roll".
    name: str
    needed: int
    dice: int
    chance: float
    hindrances: tuple[str, ...] = ()
    # What passes it with no roll.
    automatic: str = ""


Prize = Literal[
    "victory", "reprieve", "time",
    "treasure", "gold", "gems", "fate", "spell", "training", "xp", "cure", "healing", "will", "food", "gear",
    "boon", "work", "directions",
]  # fmt: skip


class Trouble(NamedTuple):
    """Something bad that is not a number."""

    kind: Literal[
        "fight",
        "meeting",
        "trap",
        "hidden-trap",
        "condition",
        "item",
        "lost",
        "company",
        "alarm",
        "deadline",
        "blow",
        "hunger",
    ]
    # The foes, the condition, the item or the quest: in words, and by reference.
    name: str = ""
    about: tuple[Ref, ...] = ()


class Stakes(NamedTuple):
    # Paid on choosing, with the nouns of any items that are used up.
    price: Amounts = NOTHING
    uses: tuple[str, ...] = ()
    check: Check | None = None
    # What follows for certain or, if there is a check, from passing it.
    gain: Amounts = NOTHING
    prizes: tuple[Prize, ...] = ()
    toll: Amounts = NOTHING
    troubles: tuple[Trouble, ...] = ()
    # What may follow, or follows from failing the check.
    risk: Amounts = NOTHING
    dangers: tuple[Trouble, ...] = ()


NO_STAKES = Stakes()


class Worst(NamedTuple):
    """The most that a move can take, found by running it. Each figure may come from a different outcome."""

    vitality: int = 0
    will: int = 0
    days: int = 0
    fatal: bool = False


HARMLESS = Worst()
