"""Kinds of item, and the particular items that a hero owns."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.content.ruleset import STANDARD, Ruleset, cached_in_ruleset
from rules.content.schema import Carried, Content, Definition, id_of
from rules.engine.records import Count
from rules.hero.classes import CreatureType, Energy
from rules.hero.traits import Traits
from rules.text.grammar import a, gold, tally
from rules.text.mentions import Ref, sentence

Edge = Literal["slashing", "piercing", "bludgeoning"]
Place = Literal["pack", "worn", "mule", "horse"]
EVERYTHING = 99
# The kind of an item that is only the player's words.
KEEPSAKE = "keepsake"


class Weapon(Content):
    edge: Edge
    hands: int = 1
    heavy: bool = False
    thrown: bool = False
    ranged: bool = False
    trains_as: str = ""


class Dose(Content):
    vitality: int = 0
    will: int = 0
    cures: bool = False


class Flask(Content):
    damage: int
    energy: Energy | None = None
    only: CreatureType | None = None


class ItemKind(Definition):
    section, prefix = "items", "item"

    name: str
    weight: int
    icon: str = "package"
    text: str = ""
    # The part of the market that sells it.
    shelf: Literal["provisions", "tools", "weapons", "armour", "alchemy", "animals"] | None = None
    price: int = 0
    resale: int | None = None
    # Its name takes no "a".
    mass: bool = False
    # There is one, and its name is its own: it keeps its capitals, after "the".
    relic: bool = False
    # It is set in its owner, and cannot be parted with.
    grafted: bool = False
    # Where it must be worn to work.
    slot: str = ""
    weapon: Weapon | None = None
    dose: Dose | None = None
    flask: Flask | None = None
    escapes: bool = False
    # A vehicle's ground. "smooth" is roads and plains.
    rides: Literal["smooth", "any"] | None = None
    # An animal's load.
    carries: int = 0
    # What is left once it is used up.
    leaves: str = ""
    traits: Traits = Traits()

    @property
    def worn_as(self) -> str:
        return "weapon" if self.weapon and not self.weapon.ranged else self.slot


class Make(Definition):
    section, prefix = "makes", "make"

    name: str
    blunt_name: str = ""
    resale: int
    traits: Traits


ItemId = Annotated[str, id_of(ItemKind, "item")]
MakeId = Annotated[str, id_of(Make, "make")]


def weapons(ruleset: Ruleset) -> dict[str, ItemKind]:
    """Those that markets sell."""
    return {kind.id: kind for kind in ruleset[ItemKind].values() if kind.shelf == "weapons"}


@dataclass(frozen=True, slots=True)
class Item:
    kind: ItemId
    make: MakeId | None = None
    place: Place = "pack"
    # An art object's own name, worth and weight.
    title: Annotated[str, Field(max_length=80)] = ""
    value: Count = 0
    bulk: Count | None = None
    # Uses belong to the item, so that dropping or storing it resets nothing.
    cast_today: tuple[str, ...] = ()
    cast_on: Count = 0
    used: Count = 0
    ruleset: Carried = field(default=STANDARD, repr=False, kw_only=True)

    @property
    def type(self) -> ItemKind:
        return self.ruleset[ItemKind][self.kind]

    @property
    def traits(self) -> Traits:
        return _traits(self.ruleset, self.kind, self.make)

    @property
    def name(self) -> str:
        return self.title or _name(self.ruleset, self.kind, self.make)

    @property
    def noun(self) -> str:
        """Its name in the middle of a sentence."""
        if self.type.relic:
            return self.name
        if self.kind == KEEPSAKE:
            first, space, rest = (self.title or self.name.lower()).partition(" ")
            return (first.lower() if rest and first in ("A", "An", "Some", "My") else first) + space + rest
        # A scroll or wand is named after a spell, which keeps its capital.
        if not (self.title or self.kind.startswith(("scroll-", "wand-"))):
            return self.name.lower()
        return self.name[0].lower() + self.name[1:]

    @property
    def phrase(self) -> str:
        if self.type.relic:
            return f"the {self.noun}"
        return self.noun if self.type.mass else a(self.noun)

    @property
    def weight(self) -> int:
        return self.type.weight if self.bulk is None else self.bulk

    @property
    def with_animals(self) -> bool:
        """It is an animal, or part of one's load."""
        return self.place in ("mule", "horse") or self.type.carries > 0

    @property
    def effect(self) -> str:
        return f"Worth {self.value} gold" if self.value else _effect(self.ruleset, self.kind, self.make)

    @property
    def one(self) -> str:
        return self.phrase

    @property
    def ref(self) -> Ref:
        return Ref(f"item/{self.kind}")

    @property
    def about(self) -> str:
        return f"make/{self.make}" if self.make else f"item/{self.kind}"


def phrases(items: Iterable[Item]) -> list[str]:
    """["a rope", "two potions of clarity", "two lots of holy water"] from a list with repeats."""
    return [_several(item, many) for item, many in Counter(items).items()]


def _several(item: Item, many: int) -> str:
    noun = f"lot of {item.noun}" if item.type.mass else item.noun
    phrase = tally([noun] * many)[0] if many > 1 else item.phrase
    if not item.value:
        return phrase
    return f"{phrase} worth {gold(item.value)}{' each' if many > 1 else ''}"


@cached_in_ruleset
def _traits(ruleset: Ruleset, kind: str, make: str | None) -> Traits:
    own = ruleset[ItemKind][kind].traits
    if make is None:
        return own
    added = ruleset[Make][make].traits
    given = {field: getattr(added, field) for field in added.model_fields_set}
    return own.model_copy(update={**given, "vitality": own.vitality + added.vitality})


@cached_in_ruleset
def _name(ruleset: Ruleset, kind: str, make: str | None) -> str:
    plain = ruleset[ItemKind][kind]
    if make is None:
        return plain.name
    blunt = plain.weapon and plain.weapon.edge == "bludgeoning"
    pattern = (blunt and ruleset[Make][make].blunt_name) or ruleset[Make][make].name
    return sentence(pattern.format(plain.name.lower()))


@cached_in_ruleset
def _effect(ruleset: Ruleset, kind: str, make: str | None) -> str:
    plain = ruleset[ItemKind][kind]
    phrases = sentence(", ".join([*_uses(plain), *_traits(ruleset, kind, make).effects()]))
    return ". ".join(part for part in (phrases, plain.text.rstrip(".")) if part)


def _uses(kind: ItemKind) -> Iterator[str]:
    if weapon := kind.weapon:
        yield weapon.edge
        if weapon.ranged:
            yield "an opening shot"
        if weapon.thrown:
            yield "can be thrown"
        if weapon.hands == 2:
            yield "two hands"
        if weapon.heavy:
            yield "2 damage on a Fate roll of 4+"
    if dose := kind.dose:
        for points, score in ((dose.vitality, "Vitality"), (dose.will, "Will")):
            if points:
                yield f"restores {'all' if points == EVERYTHING else points} {score}"
        if dose.cures:
            yield "stops a poison or disease"
    if flask := kind.flask:
        victims = f" to {flask.only}" if flask.only else ""
        yield f"{flask.damage} {flask.energy or 'holy'} damage{victims}, never misses"
    if kind.escapes:
        yield "escape a fight untouched"
    if kind.rides:
        ground = "any ground or water" if kind.rides == "any" else "roads and plains"
        yield f"saves 1 Will a day and halves a hex's points or kilometres over {ground}"
    if kind.carries:
        yield f"carries {kind.carries}"
