"""What a foe's hit does, beyond costing 1 Vitality."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.combat.behaviours.base import Behaviour, Contagion, FoeHit, losses
from rules.content.schema import Content
from rules.engine.referee import Referee
from rules.hero import health, rolls
from rules.hero.classes import Energy
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.text.phrases import phrase

if TYPE_CHECKING:
    from rules.combat.fight import Fight


@dataclass(frozen=True, eq=False)
class Crushing(Behaviour):
    damage: int

    @property
    def text(self) -> str:
        return f"Its hits deal {self.damage}."

    def hitting(self, ref: Referee, hero: Hero, fight: Fight, at: int, blow: FoeHit) -> FoeHit:
        return blow if blow.touch else FoeHit(blow.damage + self.damage - 1, blow.energy)


class Heavy(Behaviour):
    @property
    def text(self) -> str:
        return "Its hits deal 1 more on a Fate roll of 1–3."

    def hitting(self, ref: Referee, hero: Hero, fight: Fight, at: int, blow: FoeHit) -> FoeHit:
        if blow.touch or rolls.fate(ref, hero, "special.heavy-roll", key=str(at)):
            return blow
        return FoeHit(blow.damage + 1, blow.energy)


@dataclass(frozen=True, eq=False)
class Charged(Behaviour):
    """A hit of two energies gets through by the one that the hero resists less."""

    energy: Energy

    @property
    def text(self) -> str:
        return f"Its hits are {self.energy} damage."

    def hitting(self, ref: Referee, hero: Hero, fight: Fight, at: int, blow: FoeHit) -> FoeHit:
        resists = hero.gear.resists
        if blow.energy and resists[blow.energy] <= resists[self.energy]:
            return blow
        return blow._replace(energy=self.energy)


class Drain(Behaviour):
    @property
    def text(self) -> str:
        return "It heals 1 with each hit that costs you Vitality."

    def after_hit(self, ref: Referee, hero: Hero, fight: Fight, at: int, lost: int) -> None:
        if lost:
            fight.mend(ref, at)


class Venom(Content):
    """Poison that lands after the fight: once, or with `fate`, for each hit whose Fate roll falls short."""

    vitality: int
    will: int = 0
    fate: int = 0


@dataclass(frozen=True, eq=False)
class Venomous(Behaviour):
    venom: Venom

    @property
    def text(self) -> str:
        venom = self.venom
        when = f"Each hit, on a Fate roll under {venom.fate}," if venom.fate else "If it hits you at all, it"
        return f"{when} leaves poison that costs {losses(venom.vitality, venom.will)} after the fight."

    def after_hit(self, ref: Referee, hero: Hero, fight: Fight, at: int, lost: int) -> None:
        fate = self.venom.fate
        if hero.gear.immune or (fate and rolls.fate(ref, hero, "special.sting-roll", fate, key=str(at))):
            return
        doses = self.marked(fight, at, "doses")
        if fate or not doses:
            self.mark(fight, at, "doses", doses + 1)
            ref.note("special.poisoned", foe=fight.foe(at), special=self.special)

    def collect_dues(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        if doses := self.marked(fight, at, "doses"):
            says = phrase("special.poison-bites", foe=fight.foe(at), special=self.special)
            cause = f"{fight.monsters[at].one}'s poison"
            health.hurt(ref, hero, Harm(cause, says, self.venom.vitality * doses, self.venom.will, "poison"))

    def simplify(self, hero: Hero, fight: Fight, at: int) -> None:
        """Stings that simply add up are counted on the first stinger."""
        if not self.venom.fate or self.venom.will or hero.gear.resists["poison"]:
            return
        first = next(other for other, monster in enumerate(fight.monsters) if self in monster.behaviours)
        if first != at and (doses := self.marked(fight, at, "doses")):
            self.mark(fight, at, "doses", 0)
            self.mark(fight, first, "doses", self.marked(fight, first, "doses") + doses)


@dataclass(frozen=True, eq=False)
class Infection(Behaviour):
    contagion: Contagion

    @property
    def text(self) -> str:
        return (
            "Its first hit is a touch, which deals only 1. "
            f"If that lands, pass {self.contagion.save.text} after the fight or {self.contagion.text}."
        )

    def touches(self, fight: Fight, at: int) -> bool:
        return not self.marked(fight, at, "touched")

    def after_hit(self, ref: Referee, hero: Hero, fight: Fight, at: int, lost: int) -> None:
        self.mark(fight, at, "touched")

    def after_fight(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        if not self.marked(fight, at, "touched") or hero.gear.immune:
            return
        if not rolls.attempt(ref, hero, self.contagion.save.test("special.infection-roll", at)):
            health.afflict(ref, hero, self.contagion.disease)


class Worrying(Behaviour):
    @property
    def text(self) -> str:
        return "Once it hits you, your melee tests against it are hindered until you pass one."

    def after_hit(self, ref: Referee, hero: Hero, fight: Fight, at: int, lost: int) -> None:
        self.mark(fight, at, "latched")

    def in_melee(self, fight: Fight, at: int, test: Test) -> Test:
        return test._replace(snags=(*test.snags, "Bitten")) if self.marked(fight, at, "latched") else test

    def outfought(self, fight: Fight, at: int) -> None:
        self.mark(fight, at, "latched", 0)
