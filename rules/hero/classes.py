"""The 34 abilities, the 15 spells and the six classes."""

from typing import Annotated, Literal

from rules.content.ruleset import Ruleset
from rules.content.schema import Definition, id_of

CreatureType = Literal["humanoid", "animal", "plant", "undead", "demon", "monster"]
Energy = Literal["fire", "cold", "acid", "lightning", "poison", "falling"]
Stunt = Literal["ambush", "called-hit"]


class Ability(Definition):
    section, prefix = "abilities", "ability"

    name: str
    text: str
    cost: int = 3

    @property
    def noun(self) -> str:
        return self.name.lower()


AbilityId = Annotated[str, id_of(Ability, "ability")]


class Spell(Definition):
    section, prefix = "spells", "spell"

    name: str
    # The ability needed to learn it.
    school: AbilityId
    text: str
    passes: tuple[AbilityId, ...] = ()
    rerolls: Literal["fate", "humanoid"] | None = None
    negates: Literal["spell", "falling", "poison"] | None = None
    damage: int = 0
    heals: int = 0
    ward: int = 0
    # It stays up until the fight ends.
    lasts: bool = False
    burns: tuple[CreatureType, ...] = ()
    escapes: bool = False
    # An answering spell that a foe with countermagic can stop.
    on_foe: bool = False


SpellId = Annotated[str, id_of(Spell, "spell")]


def wizard_spells(ruleset: Ruleset) -> list[str]:
    return [spell.id for spell in ruleset[Spell].values() if spell.school == "wizard-magic"]


class HeroClass(Definition):
    section, prefix = "classes", "class"

    name: str
    icon: str
    text: str
    # The weapon suggested at creation.
    weapon: str
    abilities: tuple[AbilityId, ...]
    outdoors: tuple[AbilityId, ...] = ()
    # The creatures against which the class has melee combat.
    fights: tuple[CreatureType, ...] = ()
    stunts: tuple[Stunt, ...] = ()
    spells: tuple[SpellId, ...] = ()
    # How many wizard spells are chosen at creation.
    chooses: int = 0
    # Loses 1 less Will to a day's travel.
    hardy: bool = False


ClassId = Annotated[str, id_of(HeroClass, "class")]
