"""Monsters. A fight keeps whole stat blocks, so a made-up monster needs nothing from the catalogue."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field

from rules.combat.specials import SPELLS_A_LEVEL, Assault, Powers, SpecialId, assaults_of, powers_of
from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD, Ruleset
from rules.content.schema import Content, Definition, id_of, validated
from rules.engine.records import Name
from rules.engine.words import slug
from rules.hero.classes import CLASSES, ClassId, CreatureType
from rules.text.grammar import a, listed, singular, tally

MOST_FOES = 8
# Where the book names a body of men.
_ONE_OF = {"Militia": "militiaman"}


class Stats(Content):
    id: str
    types: Annotated[tuple[CreatureType, ...], Field(min_length=1)]
    difficulty: Annotated[int, Field(ge=2, le=6)]
    vitality: Annotated[int, Field(ge=1, le=30)]
    experience: Annotated[float, Field(ge=0, le=99, multiple_of=0.5)]
    specials: Annotated[tuple[SpecialId, ...], Field(max_length=8)] = ()
    # Classes that get a reroll against it, beyond those that its types bring.
    classes: tuple[ClassId, ...] = ()
    # 0 for one that fights to the death.
    morale: Annotated[int, Field(ge=0, le=12)] = 0


class StatBlock(Stats, Definition):
    section, prefix = "monsters", "monster"

    names: tuple[str, ...]


class Monster(Stats, Definition):
    section, prefix = "monsters", "monster"

    name: Name
    # An individual's name, which takes no "the".
    proper: bool = False

    @classmethod
    def catalogue(cls, ruleset: Ruleset) -> Mapping[str, Self]:
        """One for each name that a stat block goes by."""
        found: dict[str, Self] = {}
        for block in ruleset[StatBlock].values():
            for name in block.names:
                if (key := slug(name)) in found:
                    raise ContentError(f"monsters: {block.id}: there is already a monster called {name!r}")
                fields = {**block.model_dump(exclude={"names"}), "id": key, "name": name}
                found[key] = validated(cls, fields, ruleset, f"monsters: {block.id}")
        return found

    @cached_property
    def powers(self) -> Powers:
        return powers_of(self.specials)

    @cached_property
    def assaults(self) -> tuple[tuple[str, Assault], ...]:
        return assaults_of(self.specials)

    @cached_property
    def gazes(self) -> bool:
        return any(assault.gaze for _, assault in self.assaults)

    @cached_property
    def spell_rounds(self) -> tuple[tuple[tuple[str, Assault], ...], ...]:
        """For each round in which it casts from its spellbook, the spells of that round's level."""
        return tuple(assaults_of(level) for level in self.powers.spellbook for _ in range(SPELLS_A_LEVEL))

    @cached_property
    def dazes(self) -> bool:
        return any(assault.dazes for assault in self._every_assault)

    @cached_property
    def hides(self) -> bool:
        return any(assault.hides for assault in self._every_assault)

    @property
    def _every_assault(self) -> list[Assault]:
        return [assault for each in (self.assaults, *self.spell_rounds) for _, assault in each]

    @cached_property
    def rerolled_by(self) -> tuple[str, ...]:
        """The classes printed beside its difficulty."""
        suited = (c.id for c in CLASSES.values() if "melee-combat" in c.abilities or self.is_any(c.fights))
        return (*suited, *self.classes)

    @cached_property
    def noun(self) -> str:
        """Its name in the middle of a sentence."""
        if self.proper:
            return f"the {self.name[4:]}" if self.name.startswith("The ") else self.name
        return _ONE_OF.get(self.name) or singular(self.name.lower())

    @cached_property
    def the(self) -> str:
        return self.noun if self.proper else f"the {self.noun}"

    @cached_property
    def one(self) -> str:
        return self.noun if self.proper else a(self.noun)

    @property
    def worth(self) -> str:
        """Its experience, as the book prints it."""
        whole, half = divmod(self.experience, 1)
        return f"{int(whole) or ''}½" if half else str(int(whole))

    def is_any(self, types: Sequence[str]) -> bool:
        return not set(self.types).isdisjoint(types)

    def called(self, name: str, *, proper: bool = True) -> "Monster":
        return Monster.model_validate(
            {**self.model_dump(), "name": name, "proper": proper}, context=self.ruleset
        )


STAT_BLOCKS = STANDARD[StatBlock]
MONSTERS = STANDARD[Monster]
MonsterId = Annotated[str, id_of(Monster, "monster")]
Band = Annotated[tuple[Monster, ...], Field(min_length=1, max_length=MOST_FOES)]


def band(ids: Sequence[str]) -> tuple[Monster, ...]:
    return tuple(MONSTERS[monster] for monster in ids)


def describe(monsters: Sequence[Monster]) -> str:
    """For example "Old Grin and two goblins"."""
    common = tally(monster.noun for monster in monsters if not monster.proper)
    return listed([*(monster.noun for monster in monsters if monster.proper), *common])
