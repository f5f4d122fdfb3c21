"""What makes a foe harder, or easier, to put down."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from rules.combat.behaviours.base import Behaviour
from rules.engine.referee import Referee
from rules.hero import rolls
from rules.hero.classes import Energy
from rules.hero.gear import traits_of
from rules.hero.hero import Hero
from rules.hero.items import Edge, Item
from rules.hero.pools import Test
from rules.text.grammar import listed
from rules.text.mentions import sentence
from rules.text.phrases import phrase

if TYPE_CHECKING:
    from rules.combat.fight import Fight

Quality = Literal["enchanted", "silver", "bludgeoning"]


@dataclass(frozen=True, eq=False)
class Resistance(Behaviour):
    unless: tuple[Quality, ...]

    @property
    def text(self) -> str:
        unless = f", unless your weapon is {listed(self.unless, 'or')}" if self.unless else ""
        return f"Your hits deal 1 less on a Fate roll of 1–3{unless}."

    def resists(self, weapon: Item | None) -> int:
        traits, blunt = traits_of(weapon), _edge(weapon) == "bludgeoning"
        qualities = {"enchanted": traits.enchanted, "silver": traits.silver, "bludgeoning": blunt}
        return 0 if any(qualities[quality] for quality in self.unless) else 1

    def openings(self, weapon: Item | None) -> tuple[str, ...]:
        return ("special.resistance-roll",) if self.resists(weapon) else ()


@dataclass(frozen=True, eq=False)
class Brittle(Behaviour):
    edge: Edge | Literal["any"]

    @property
    def text(self) -> str:
        kind = "All" if self.edge == "any" else sentence(self.edge)
        return f"{kind} weapons deal 1 more on a Fate roll of 4+."

    def openings(self, weapon: Item | None) -> tuple[str, ...]:
        return ("special.brittle-roll",) if weapon and self.edge in (_edge(weapon), "any") else ()


@dataclass(frozen=True, eq=False)
class Weakness(Behaviour):
    energy: Energy

    @property
    def text(self) -> str:
        return f"{sentence(self.energy)} deals it double damage."

    def wounding(self, fight: Fight, at: int, damage: int, energy: Energy | None) -> int:
        return damage * 2 if energy == self.energy else damage


@dataclass(frozen=True, eq=False)
class Countermagic(Behaviour):
    needed: int

    @property
    def text(self) -> str:
        return f"A spell cast on it needs a Fate roll of {self.needed}+."


class Mending(Behaviour):
    @property
    def text(self) -> str:
        return "After each round, it heals 1 on a Fate roll of 1–3."

    def after_round(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        _try_to_heal(ref, hero, fight, at)


class Regeneration(Behaviour):
    @property
    def text(self) -> str:
        return "After a round in which it was hurt but not burned, it heals 1 on a Fate roll of 1–3."

    def before_round(self, fight: Fight, at: int) -> None:
        if fight.foes[at].marks:
            self.mark(fight, at, "hurt", 0)

    def wounding(self, fight: Fight, at: int, damage: int, energy: Energy | None) -> int:
        self.mark(fight, at, "hurt")
        if energy == "fire":
            self.mark(fight, at, "burned")
        return damage

    def after_round(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        if self.marked(fight, at, "burned"):
            self.mark(fight, at, "burned", 0)
        elif self.marked(fight, at, "hurt"):
            _try_to_heal(ref, hero, fight, at)


def _try_to_heal(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    if fight.foes[at].vitality < fight.monsters[at].vitality:
        purpose = phrase("special.healing-roll", foe=fight.foe(at))
        if not rolls.fate(ref, hero, purpose, saving=False, key=str(at)):
            fight.mend(ref, at)


def _edge(weapon: Item | None) -> Edge | None:
    return weapon.type.weapon.edge if weapon and weapon.type.weapon else None


class KnownBane(Behaviour):
    @property
    def text(self) -> str:
        return "You know what it dreads, and have an extra die against it in melee."

    def in_melee(self, fight: Fight, at: int, test: Test) -> Test:
        return test._replace(edges=(*test.edges, self.special.name))
