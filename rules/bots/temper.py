"""The ways in which the bots that follow one policy differ."""

from dataclasses import dataclass
from typing import Literal

Habit = Literal["defensive", "sneak", "rest", "farm"]


@dataclass(frozen=True, slots=True)
class Temper:
    # The chance of dying in a fight that it will accept when it could walk away.
    nerve: float = 0.1
    # It makes for the lairs, and leaves alone what it can do without.
    hurries: bool = False
    # One thing that it does whenever it can, sensible or not.
    habit: Habit | None = None


CAREFUL = Temper()
TEMPERS = {
    "careful": CAREFUL,
    "bold": Temper(0.25, hurries=True),
    "defensive": Temper(habit="defensive"),
    "sneak": Temper(habit="sneak"),
    "rest": Temper(habit="rest"),
    "farm": Temper(habit="farm"),
}
