"""What a foe is like to meet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from rules.combat.behaviours.base import Behaviour
from rules.text.grammar import listed

Mood = Literal["hostile", "unfriendly", "indifferent", "talkative"]
# From worst to best.
MOODS: tuple[Mood, ...] = get_args(Mood)


class Watchful(Behaviour):
    @property
    def text(self) -> str:
        return "It is never surprised, so it cannot be ambushed or sneaked past."


@dataclass(frozen=True, eq=False)
class Reactions(Behaviour):
    # Each mood that it can be met in, with the highest 2d6 that gives it.
    table: tuple[tuple[int, Mood], ...]

    @property
    def text(self) -> str:
        return f"Greet it, and 2d6 give its mood: {listed(self._spans())}."

    def mood(self, total: int) -> Mood:
        return next((mood for highest, mood in self.table if total <= highest), self.table[-1][1])

    def _spans(self) -> Iterator[str]:
        lowest = 2
        for highest, mood in self.table:
            yield f"{mood} on {lowest}–{highest}" if highest > lowest else f"{mood} on {lowest}"
            lowest = highest + 1
