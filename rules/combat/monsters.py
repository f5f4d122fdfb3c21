"""Monsters. A fight keeps whole stat blocks, so a made-up monster needs nothing from the catalogue."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Self, TypeVar

from pydantic import Field

from rules.combat.behaviours import ORDER, Assaulting, Behaviour, Countermagic, Crushing, Heavy
from rules.combat.specials import Special, SpecialId
from rules.content.modules import Fault
from rules.content.ruleset import Ruleset
from rules.content.schema import Content, Definition, id_of, validated
from rules.engine.records import Name, Prose
from rules.engine.referee import Referee
from rules.engine.words import slug
from rules.hero.classes import ClassId, CreatureType, HeroClass
from rules.hero.pools import Test
from rules.text.grammar import a, singular
from rules.text.spelling import small_the

B = TypeVar("B", bound=Behaviour)

MOST_FOES = 8
MOST_SPECIALS = 8
MOST_VITALITY = 30
# Where the book names a body of men.
_ONE_OF = {"Militia": "militiaman"}


class Stats(Content):
    id: str
    types: Annotated[tuple[CreatureType, ...], Field(min_length=1)]
    difficulty: Annotated[int, Field(ge=2, le=6)]
    vitality: Annotated[int, Field(ge=1, le=MOST_VITALITY)]
    experience: Annotated[float, Field(ge=0, le=99, multiple_of=0.5)]
    specials: Annotated[tuple[SpecialId, ...], Field(max_length=MOST_SPECIALS)] = ()
    # Classes that get a reroll against it, beyond those that its types bring.
    classes: tuple[ClassId, ...] = ()
    # 0 for one that fights to the death.
    morale: Annotated[int, Field(ge=0, le=12)] = 0
    # The monster whose picture it borrows, such as "wolf".
    emblem: Annotated[str, Field(pattern=r"^[a-z0-9-]{0,60}$")] = ""


class StatBlock(Stats, Definition):
    section, prefix = "monsters", "monster"

    # Each is a monster, whose id is the name in small letters with hyphens: "bog-hound".
    names: Annotated[tuple[Name, ...], Field(min_length=1)]


class Monster(Stats, Definition):
    section, prefix = "monsters", "monster"

    name: Name
    # An individual's name, which takes no "the".
    proper: bool = False
    # What has passed between this one and the hero, for its card.
    past: Prose = ""

    @classmethod
    def catalogue(cls, ruleset: Ruleset) -> Mapping[str, Self]:
        """One for each name that a stat block goes by."""
        found: dict[str, Self] = {}
        for block in ruleset[StatBlock].values():
            for name in block.names:
                if (key := slug(name)) in found:
                    taken = f"there is already a monster called {name!r}"
                    ruleset.complain(Fault(block.file, (cls.section, block.id, "names"), taken))
                    continue
                fields = {**block.model_dump(exclude={"names"}), "id": key, "name": name}
                found[key] = validated(cls, fields, ruleset, f"monsters: {block.id}")
        return found

    @property
    def its_specials(self) -> list[Special]:
        return [self.ruleset[Special][key] for key in dict.fromkeys(self.specials)]

    @cached_property
    def behaviours(self) -> tuple[Behaviour, ...]:
        """Of all its specials, each of which applies whatever else it has."""
        every = (behaviour for special in self.its_specials for behaviour in special.behaviours)
        return tuple(sorted(every, key=lambda each: (*ORDER, type(each)).index(type(each))))

    def having(self, kind: type[B]) -> list[B]:
        return [behaviour for behaviour in self.behaviours if isinstance(behaviour, kind)]

    @cached_property
    def gazes(self) -> bool:
        return any(each.assault.gaze for each in self.having(Assaulting))

    @cached_property
    def counters(self) -> tuple[int, ...]:
        """The Fate rolls that a spell cast on it must pass."""
        return tuple(each.needed for each in self.having(Countermagic))

    @property
    def usual_damage(self) -> float:
        """What its hit deals on average."""
        return 1 + sum(each.damage - 1 for each in self.having(Crushing)) + len(self.having(Heavy)) / 2

    def facing(self, test: Test) -> Test:
        """The test, knowing which spells can help against this foe."""
        return test._replace(humanoid="humanoid" in self.types, counters=self.counters)

    @cached_property
    def rerolled_by(self) -> tuple[str, ...]:
        """The classes printed beside its difficulty."""
        classes = self.ruleset[HeroClass].values()
        suited = (each.id for each in classes if "melee-combat" in each.abilities or self.is_any(each.fights))
        return (*suited, *self.classes)

    @cached_property
    def noun(self) -> str:
        """Its name in the middle of a sentence."""
        if self.proper:
            return small_the(self.name)
        return _ONE_OF.get(self.name) or singular(self.name.lower())

    @cached_property
    def the(self) -> str:
        return self.noun if self.proper else f"the {self.noun}"

    @cached_property
    def one(self) -> str:
        return self.noun if self.proper else a(self.noun)

    def as_killer(self, ref: Referee) -> str:
        """For an epitaph. Inflecting a name takes as long as a small fight's odds, which need none."""
        return self.one if ref.attended else ""

    @property
    def worth(self) -> str:
        """Its experience, as the book prints it."""
        whole, half = divmod(self.experience, 1)
        return f"{int(whole) or ''}½" if half else str(int(whole))

    @property
    def stats(self) -> str:
        return f"Hit on {self.difficulty}+ · {self.vitality} Vitality · {self.worth} XP"

    def is_any(self, types: Sequence[str]) -> bool:
        return not set(self.types).isdisjoint(types)

    def called(self, name: str, *, proper: bool = True) -> "Monster":
        return self.altered(name=name, proper=proper)

    def altered(self, **changes: object) -> "Monster":
        """Unlike `model_copy`, it keeps nothing that was worked out from the old fields."""
        return Monster.model_validate(self.model_dump() | changes, context=self.ruleset)


MonsterId = Annotated[str, id_of(Monster, "monster")]
Band = Annotated[tuple[Monster, ...], Field(min_length=1, max_length=MOST_FOES)]


def band(ids: Sequence[str], ruleset: Ruleset) -> tuple[Monster, ...]:
    return tuple(ruleset[Monster][monster] for monster in ids)


def experience_of(monsters: Iterable[Monster]) -> float:
    return sum(monster.experience for monster in monsters)
