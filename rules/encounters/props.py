"""Props: things in a place that can be turned on the foes, once."""

from typing import Annotated

from pydantic import Field

from rules.combat import blows
from rules.combat.aims import Scenery, Words
from rules.combat.behaviours import SavingThrow
from rules.combat.fight import Fight
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes, Trouble
from rules.hero import health, pools, rolls
from rules.hero.classes import Energy
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.text.mentions import sentence
from rules.text.phrases import phrase

Points = Annotated[int, Field(ge=0, le=10)]


class Prop(Scenery):
    """Its `name` is a thing, such as "a lit brazier", and its `text` tells of the test being passed."""

    section, prefix = "props", "prop"

    label: Words
    test: SavingThrow
    # To the target, or if it `sweeps`, to every foe.
    damage: Points = 0
    sweeps: bool = False
    energy: Energy | None = None
    # The name of a reroll that it gives for the rest of the fight.
    advantage: Words = ""
    # The target leaves the fight, and earns nothing, if it has this much Vitality left or less.
    removes: Points = 0
    # The Vitality that failing costs.
    backfire: Points = 0
    loud: bool = False
    failed: Words

    def helps(self, fight: Fight) -> bool:
        return bool(self.damage or self._removes_target(fight) or (self.advantage and not fight.advantage))

    @property
    def effect(self) -> str:
        parts = []
        if self.damage:
            damage = f"{self.damage} {self.energy}" if self.energy else self.damage
            parts.append(f"{damage} damage to {'every foe' if self.sweeps else 'your target'}")
        if self.removes:
            parts.append(f"rids you of a target with up to {self.removes} Vitality, for no XP")
        if self.advantage:
            parts.append("an extra die for the rest of the fight")
        return sentence(", and ".join(parts))

    def stakes(self, hero: Hero) -> Stakes:
        heard = (Trouble("company"),) if self.loud and hero.underground else ()
        return Stakes(check=pools.check(hero, self._test), risk=Amounts(self.backfire), dangers=heard)

    def use(self, ref: Referee, hero: Hero, fight: Fight) -> None:
        if not rolls.attempt(ref, hero, self._test):
            ref.tell("fight.prop-failed", words=self.failed, prop=self)
            if self.backfire:
                health.hurt(ref, hero, Harm(self.name, "fight.prop-backfires", self.backfire))
            return
        ref.tell("fight.prop-worked", words=self.text, prop=self, foe=fight.foe(fight.target))
        if self._removes_target(fight):
            fight.send_off(fight.target)
        if self.damage:
            for at in fight.standing:
                if self.sweeps or at == fight.target:
                    blows.wound(ref, fight, at, self.damage, phrase("fight.by-prop"), self.energy)
        fight.advantage = fight.advantage or self.advantage

    @property
    def _test(self) -> Test:
        return self.test.test(phrase("fight.prop-roll", label=self.label), 0)

    def _removes_target(self, fight: Fight) -> bool:
        return fight.foes[fight.target].vitality <= self.removes
