"""Ways round a fight, by what is being faced."""

from collections.abc import Sequence
from typing import Literal

from rules.combat.behaviours import Watchful
from rules.combat.monsters import Monster
from rules.content.schema import Definition
from rules.hero.classes import AbilityId, CreatureType
from rules.hero.hero import Hero
from rules.hero.pools import Test, pool_for
from rules.text.mentions import joined
from rules.text.phrases import phrase


class Approach(Definition):
    section, prefix = "approaches", "approach"

    way: Literal["sneak", "talk"]
    # {them} is the foe, or "them" for several.
    label: str
    icon: str
    ability: AbilityId
    # Empty for one that works on anything.
    types: tuple[CreatureType, ...] = ()
    harder: int = 0
    passed: tuple[str, ...]
    lines: tuple[str, ...]
    failed: tuple[str, ...]
    # Against a foe who must be fought: the label, what happens, and the name of the reroll that it wins.
    ploy: tuple[str, str, str]

    def suits(self, monster: Monster) -> bool:
        return not self.types or monster.is_any(self.types)

    def label_for(self, monsters: Sequence[Monster]) -> str:
        before, slot, after = self.label.partition("{them}")
        them = "them" if len(monsters) > 1 else monsters[0].the
        return joined((before, them, after)) if slot else self.label

    def test(self, monsters: Sequence[Monster], wary: int) -> Test:
        keenest = max(monsters, key=lambda monster: monster.difficulty)
        difficulty = keenest.difficulty + self.harder + wary + (len(monsters) > 2)
        purpose = phrase("meeting.approach-roll", label=self.label_for(monsters), approach=self)
        return keenest.facing(Test(self.ability, difficulty, purpose, two_edged=True))


def best_approaches(hero: Hero, monsters: Sequence[Monster], wary: int) -> list[Approach]:
    """Of each way that suits the leader, the one that this hero does best."""
    ways = ("talk",) if any(monster.having(Watchful) for monster in monsters) else ("sneak", "talk")
    suited = [each for each in hero.ruleset[Approach].values() if each.suits(monsters[0])]
    suited.sort(key=lambda each: -pool_for(hero, each.test(monsters, wary)).chance)
    return [next(each for each in suited if each.way == way) for way in ways]
