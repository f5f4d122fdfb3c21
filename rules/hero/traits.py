"""The behaviours that an item or a condition can give, and the conditions themselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.content.schema import Content, Definition, id_of
from rules.engine.records import Count
from rules.hero.classes import Ability, AbilityId, CreatureType, Energy, Spell, SpellId
from rules.text.grammar import listed

Uses = Literal["each-a-day", "one-a-day", "once", "three-ever"]
_USES = {
    "each-a-day": "once a day",
    "one-a-day": "one spell a day",
    "once": "once",
    "three-ever": "three times ever",
}


class Traits(Content):
    vitality: int = 0
    will: int = 0
    passes: tuple[AbilityId, ...] = ()
    helps: tuple[AbilityId, ...] = ()
    hinders: int = 0
    hinders_only: tuple[AbilityId, ...] = ()
    # Its hindrance counts once for each burden of bad blood.
    mounts: bool = False
    # Holding a foe off is hindered, and the target may get a free hit each round.
    unguarded: bool = False
    resists: Energy | None = None
    # To poison and disease.
    immune: bool = False
    luck: bool = False
    light: bool = False
    sustains: bool = False
    revives: bool = False
    unsurprised: bool = False
    unhealing: bool = False
    half_healing: bool = False
    experience: int = 0
    # So much of the load is carried for the hero.
    bears: int = 0

    casts: tuple[SpellId, ...] = ()
    uses: Uses = "each-a-day"
    needs: AbilityId | None = None

    # These count only for the weapon that is being used.
    masterwork: bool = False
    silver: bool = False
    enchanted: bool = False
    reroll: Literal["attacks", "every-test"] | None = None
    damage: int = 0
    bane: tuple[CreatureType, ...] = ()
    drains: bool = False

    def effects(self) -> Iterator[str]:
        """What these traits do, in phrases for the sheet, the market and the reference."""
        hindered = f" to {self._abilities(self.hinders_only)}" if self.hinders_only else " on every test"
        phrases = (
            (self.vitality, f"{self.vitality:+} Vitality"),
            (self.will, f"{self.will:+} Will"),
            (self.passes, f"passes {self._abilities(self.passes)} tests"),
            (self.helps, f"an extra die for {self._abilities(self.helps)}"),
            (
                self.hinders,
                f"{'a hindrance' if self.hinders == 1 else f'{self.hinders} hindrances'}{hindered}",
            ),
            (
                self.unguarded,
                "a hindrance to holding foes off, and a free hit for your target one round in three",
            ),
            (self.resists, f"1 less {self.resists} damage"),
            (self.immune, "no poison or disease"),
            (self.luck, "an extra die on Fate rolls"),
            (self.light, "sees in the dark"),
            (self.sustains, "no need of food or water"),
            (self.unsurprised, "never surprised"),
            (self.unhealing, "no Vitality can be healed"),
            (self.half_healing, "Vitality heals at half rate"),
            (self.bears, f"a back for {self.bears} of your load"),
            (self.revives, "undoes one death"),
            (self.experience, f"+{self.experience} XP an encounter"),
            (self.casts, f"casts {self._spells()}, {_USES[self.uses]}"),
            (self.masterwork, "rerolls 1s in combat"),
            (self.silver, "bites wraiths and vampires"),
            (self.reroll == "attacks", "an extra die on attacks"),
            (self.reroll == "every-test", "an extra die on every test in a fight"),
            (self.damage, f"+{self.damage} damage"),
            (self.bane, f"an extra die and +1 damage against {listed(self.bane)} foes"),
            (self.drains, "heals you 1 a hit"),
            (self.enchanted, "enchanted"),
        )
        return (phrase for present, phrase in phrases if present)

    def _spells(self) -> str:
        if len(self.casts) > 3:
            return "any spell" if len(self.casts) == len(self.ruleset[Spell]) else "any wizard spell"
        return listed(self.ruleset[Spell][spell].name for spell in self.casts)

    def _abilities(self, ids: tuple[str, ...]) -> str:
        return listed(self.ruleset[Ability][ability].noun for ability in ids)


class Course(Content):
    """The harm that a disease does each day, from `first_day` to its last."""

    says: str
    # By how many bad days in a row have gone before.
    vitality: Annotated[tuple[int, ...], Field(min_length=1)]
    first_day: int = 1
    # The difficulty of the Strength test that makes it a good day, if there is one.
    save: int = 0
    line: str = ""

    def harm(self, bad_days: int) -> int:
        return self.vitality[min(bad_days, len(self.vitality) - 1)]


class ConditionKind(Definition):
    section, prefix = "conditions", "condition"

    name: str
    sort: Literal["disease", "curse", "fatigue", "hunger", "other"] = "other"
    # 0 for one that stays until something ends it.
    days: int = 0
    # Its days are not over until there has been a fight.
    keeps: bool = False
    text: str = ""
    # For its passing, where "You are no longer" does not suit its name.
    ends: str = ""
    traits: Traits = Traits()
    course: Course | None = None
    # A healer can end it only by cutting it out.
    needs_surgery: bool = False

    @property
    def noun(self) -> str:
        return self.name.lower()

    @property
    def effect(self) -> str:
        return self.text or ", ".join(self.traits.effects())

    @property
    def is_boon(self) -> bool:
        return bool(self.traits.helps or self.traits.luck) and not self.traits.hinders


ConditionId = Annotated[str, id_of(ConditionKind, "condition")]


@dataclass(frozen=True, slots=True)
class Condition:
    kind: ConditionId
    since: Count = 0
    # In a row, for a disease with a course.
    bad_days: Count = 0
    # For one that keeps: there has been a fight.
    spent: bool = False
