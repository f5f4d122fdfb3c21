"""The moments of a fight at which a special can act."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rules.content.schema import Content
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero.classes import Ability, AbilityId, ClassId, Energy
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.pools import Test
from rules.hero.traits import ConditionId, ConditionKind
from rules.text.grammar import amounts, listed
from rules.text.phrases import Phrase

if TYPE_CHECKING:
    from rules.combat.fight import Fight
    from rules.combat.specials import Special


class Schedule(NamedTuple):
    """Some of a fight's rounds."""

    start: int = 1
    every: int = 1
    # The last of them, or 0 if they never run out.
    until: int = 0

    def includes(self, round_: int) -> bool:
        return self.start <= round_ <= (self.until or round_) and (round_ - self.start) % self.every == 0


class FoeHit(NamedTuple):
    """A foe's hit, before it lands."""

    damage: int = 1
    energy: Energy | None = None
    # A touch takes the place of the usual blow, so nothing adds to it.
    touch: bool = False


class SavingThrow(Content):
    ability: AbilityId
    difficulty: int
    classes: tuple[ClassId, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.ruleset[Ability][self.ability].name.lower()} at {self.difficulty}"

    def test(self, purpose: Phrase | str, at: int) -> Test:
        return Test(self.ability, self.difficulty, purpose, self.classes, key=str(at))


class Contagion(Content):
    """A disease that takes hold after the fight, and the test that keeps it out."""

    disease: ConditionId
    save: SavingThrow

    @property
    def text(self) -> str:
        kind = self.ruleset[ConditionKind][self.disease]
        return f"catch a disease ({kind.name.lower()}: {kind.effect})"


@dataclass(frozen=True, eq=False)
class Behaviour:
    """Each method below `text` is a moment. `at` is the place in the fight of the foe that has the special.

    A moment may read and change any foe, and the hero's harm. It keeps what it must remember in marks.
    """

    special: Special

    @property
    def text(self) -> str:
        raise NotImplementedError

    @property
    def schedules(self) -> tuple[Schedule, ...]:
        """All that it asks `fight.due` about. They tell the odds which rounds are alike."""
        return ()

    def on_meeting(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        """As the encounter begins, fight or no fight. It leaves no marks."""

    def before_action(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        """As the fight is joined, before the hero's opening action."""

    def after_action(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        """After the opening action, or as the first round begins without one."""

    def before_round(self, fight: Fight, at: int) -> None:
        """Whether or not the foe is still standing."""

    def busy(self, fight: Fight, at: int) -> bool:
        """Whether it takes the place of the foe's attack in this round."""
        return False

    def in_melee(self, fight: Fight, at: int, test: Test) -> Test:
        """The hero's test to hit the foe, or to hold it off."""
        return test

    def outfought(self, fight: Fight, at: int) -> None:
        """The hero has passed that test."""

    def resists(self, weapon: Item | None) -> int:
        """What comes off the damage of the hero's weapon."""
        return 0

    def openings(self, weapon: Item | None) -> tuple[str, ...]:
        """The purposes of Fate rolls that each add 1 to that damage."""
        return ()

    def wounding(self, fight: Fight, at: int, damage: int, energy: Energy | None) -> int:
        """The foe is about to take damage, from anything. Returns how much."""
        return damage

    def hitting(self, ref: Referee, hero: Hero, fight: Fight, at: int, blow: FoeHit) -> FoeHit:
        """The foe is about to hit the hero."""
        return blow

    def touches(self, fight: Fight, at: int) -> bool:
        """Whether the hit that is about to land is only a touch."""
        return False

    def after_hit(self, ref: Referee, hero: Hero, fight: Fight, at: int, lost: int) -> None:
        """The hero has lived through its hit, which cost `lost` Vitality."""

    def after_round(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        """After the exchanges, and before morale."""

    def collect_dues(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        """Harm that lands however the fight ends. Nothing later in the fight may lessen it."""

    def after_fight(self, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
        """Whatever else it leaves a living hero with. It does no harm."""

    def simplify(self, hero: Hero, fight: Fight, at: int) -> None:
        """For the odds alone: change its marks to commoner ones that have the same future."""

    def acts_at(self, moment: str) -> bool:
        return getattr(type(self), moment) is not getattr(Behaviour, moment)

    def marked(self, fight: Fight, at: int, name: str) -> int:
        return dict(fight.foes[at].marks).get(f"{self.special.id}/{name}", 0)

    def mark(self, fight: Fight, at: int, name: str, number: int = 1) -> None:
        """Marks carry the special's id, so that two specials of one kind keep separate counts."""
        foe = fight.foes[at]
        marks = {**dict(foe.marks), f"{self.special.id}/{name}": number}
        fight.put(at, foe._replace(marks=tuple(sorted([mark for mark in marks.items() if mark[1]]))))


def losses(vitality: int, will: int) -> str:
    return listed(amounts(Amounts(vitality, will)))
