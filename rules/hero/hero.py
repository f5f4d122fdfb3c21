"""The character sheet."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import Field

from rules.content.ruleset import STANDARD
from rules.content.schema import Carried
from rules.engine.records import Count, Flat, Name, Prose, Words
from rules.hero.classes import AbilityId, ClassId, HeroClass, SpellId
from rules.hero.gear import Gear, Loadout
from rules.hero.items import Item, ItemId
from rules.hero.traits import Condition

CAPACITY = 12
COINS_PER_POINT = 50
GEMS_PER_POINT = 500
MOST_SCORE = 99
# The points of bad blood that make one hindrance.
BURDEN = 50
Score = Annotated[int, Field(ge=1, le=MOST_SCORE)]
LONGEST_FACE = 80
Face = Annotated[str, Field(max_length=LONGEST_FACE)]


@dataclass
class Hero(Flat):
    name: Name
    class_: ClassId
    base_vitality: Score = 3
    base_will: Score = 3
    # Losses are stored, not current values, so that taking armour off and on never heals.
    wounds: Count = 0
    strain: Count = 0
    # Half a point of Vitality, left over from healing at half rate.
    half_healed: bool = False
    fate: Count = 1
    xp: Count = 3
    gold: Count = 25
    gems: Count = 0
    day: Count = 0

    items: Annotated[tuple[Item, ...], Field(max_length=1000)] = ()
    spells: tuple[SpellId, ...] = ()
    trained: tuple[AbilityId, ...] = ()
    trained_weapons: tuple[ItemId, ...] = ()
    conditions: tuple[Condition, ...] = ()
    codewords: Words = frozenset()
    titles: tuple[Name, ...] = ()

    underground: bool = False
    holding_light: bool = False
    fighting: bool = False
    # What is left of a Shield spell, and the spells that last until the fight ends.
    ward: Count = 0
    spells_up: tuple[SpellId, ...] = ()
    # Rounds of this fight for which the hero cannot act.
    dazed: Count = 0

    first_day: Count = 0
    xp_earned: Count = 0
    foes_beaten: Count = 0
    # Strolls and festivals since a foe was last overcome.
    diversions: Count = 0
    # The experience of foes killed, halves and all, under that house rule.
    bad_blood: Annotated[float, Field(ge=0, le=10**9)] = 0.0
    slain_by: Prose = ""
    # One word, from which the portrait is drawn. It comes from the name, and outlasts a renaming.
    face: Face = ""
    ruleset: Carried = field(default=STANDARD, repr=False, kw_only=True)

    _gear: ClassVar[Gear | None] = None

    def __post_init__(self) -> None:
        self.face = self.face or "".join(self.name.split())

    @property
    def gear(self) -> Gear:
        loadout = (self.items, self.conditions, self.holding_light)
        gear = self._gear
        if gear is None or gear.loadout != loadout:
            gear = self.__dict__["_gear"] = Gear(Loadout(*loadout), self.ruleset)
        return gear

    @property
    def calling(self) -> HeroClass:
        return self.ruleset[HeroClass][self.class_]

    @property
    def max_vitality(self) -> int:
        return self.base_vitality + self.gear.vitality

    @property
    def vitality(self) -> int:
        return self.base_vitality + self.gear.vitality - self.wounds

    @property
    def healable(self) -> int:
        """The wounds that healing could close now."""
        return self.wounds if self.wounds and not self.gear.unhealing else 0

    @property
    def burdens(self) -> int:
        """How many hindrances their bad blood comes to."""
        return int(self.bad_blood // BURDEN)

    @property
    def max_will(self) -> int:
        return self.base_will + self.gear.will

    @property
    def will(self) -> int:
        return max(0, self.max_will - self.strain)

    @property
    def alive(self) -> bool:
        return self.vitality > 0

    @property
    def load(self) -> int:
        return self.gear.load + -(-self.gold // COINS_PER_POINT) + -(-self.gems // GEMS_PER_POINT)

    @property
    def overloaded(self) -> bool:
        return self.load > CAPACITY

    @property
    def makes_light(self) -> bool:
        """Whether the hero can see underground without holding anything."""
        return self.gear.light or self.has("minor-magic")

    def has(self, ability: str) -> bool:
        calling = self.ruleset[HeroClass][self.class_]
        if ability in calling.abilities or ability in self.trained:
            return True
        return ability in calling.outdoors and not self.underground

    def suffers(self, condition: str) -> bool:
        return any(held.kind == condition for held in self.conditions)

    def can_reach(self, item: Item) -> bool:
        """Animals and their loads wait outside dungeons and keep out of fights."""
        return not (item.with_animals and (self.underground or self.fighting))

    def item(self, kind: str, make: str | None = None) -> Item:
        """A new one, from this hero's ruleset."""
        return Item(kind, make, ruleset=self.ruleset)

    def count(self, kind: str) -> int:
        """Within reach or not."""
        return sum(item.kind == kind for item in self.items)

    def within_reach(self, kind: str) -> int:
        return sum(item.kind == kind and self.can_reach(item) for item in self.items)

    def find(self, kind: str) -> Item | None:
        return next((item for item in self.items if item.kind == kind and self.can_reach(item)), None)
