"""The book's traps."""

from typing import Annotated, Literal

from rules.content.schema import Definition, id_of
from rules.hero.classes import Energy
from rules.hero.items import ItemId
from rules.text.grammar import a


class Trap(Definition):
    section, prefix = "traps", "trap"

    name: str
    text: str
    difficulty: int
    experience: int
    # Wizards help with it, as Tricksters do with every trap.
    magical: bool = False
    # Dispel cancels it.
    rune: bool = False
    dodge: bool = False
    vitality: int = 0
    heavy: bool = False
    energy: Energy | None = None
    will: int = 0
    fate: int = 0
    sends: Literal["below", "anywhere"] | None = None
    summons: bool = False
    salvage: ItemId | None = None

    @property
    def noun(self) -> str:
        return self.name.lower()

    @property
    def one(self) -> str:
        return a(self.noun)

    @property
    def classes(self) -> tuple[str, ...]:
        return ("trickster", "wizard") if self.magical else ("trickster",)

    @property
    def effect(self) -> str:
        energy = f" ({self.energy})" if self.energy else ""
        phrases = (
            (self.vitality, f"{'1 or 2' if self.heavy else self.vitality} Vitality{energy}"),
            (self.dodge, "unless you dodge"),
            (self.will, f"{self.will} Will"),
            (self.fate, f"{self.fate} Fate point"),
            (self.sends == "below", "and a drop to the level below"),
            (self.sends == "anywhere", "a trip to a random room"),
            (self.summons, "a fight with no treasure"),
        )
        return " ".join(phrase for present, phrase in phrases if present)


TrapId = Annotated[str, id_of(Trap, "trap")]
