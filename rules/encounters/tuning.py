"""The numbers that decide what a meeting is like."""

from collections.abc import Sequence
from math import ceil

from pydantic import PositiveInt

from rules.combat.monsters import Monster, MonsterId, experience_of
from rules.content.schema import Settings
from rules.hero.hero import Hero


class Tuning(Settings):
    section = "encounters"

    vitality_per_xp: PositiveInt
    xp_per_success: PositiveInt
    aim_percent: int
    prop_percent: int
    unyielding: tuple[MonsterId, ...]

    def outmatched(self, hero: Hero, monsters: Sequence[Monster]) -> bool:
        return self.vitality_per_xp * experience_of(monsters) <= hero.max_vitality

    def successes(self, monsters: Sequence[Monster]) -> int:
        """How many tests it takes to get round them."""
        return max(1, ceil(experience_of(monsters) / self.xp_per_success))

    def any_unyielding(self, monsters: Sequence[Monster]) -> bool:
        return any(monster.id in self.unyielding for monster in monsters)
