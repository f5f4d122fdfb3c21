"""The yes/no oracle: one d6 answers, and a second may add "and" or "but"."""

from dataclasses import dataclass
from typing import Literal

from rules.story.oracle.dice import DieSource

Likelihood = Literal["very unlikely", "unlikely", "even", "likely", "very likely"]
Rider = Literal["and", "but", ""]

# The lowest face that means yes.
YES_FROM: dict[Likelihood, int] = {
    "very unlikely": 6,
    "unlikely": 5,
    "even": 4,
    "likely": 3,
    "very likely": 2,
}
_RIDERS: dict[int, Rider] = {1: "but", 6: "and"}


@dataclass(frozen=True)
class Answer:
    likelihood: Likelihood
    # The answer's die, then the rider's.
    dice: tuple[int, int]
    yes: bool
    rider: Rider

    @property
    def text(self) -> str:
        word = "Yes" if self.yes else "No"
        return f"{word}, {self.rider}…" if self.rider else word


def ask(likelihood: Likelihood, source: DieSource) -> Answer:
    answer, rider = source.randint(1, 6), source.randint(1, 6)
    return Answer(likelihood, (answer, rider), answer >= YES_FROM[likelihood], _RIDERS.get(rider, ""))
