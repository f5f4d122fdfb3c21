"""What a hero's items and conditions add up to. Every modifier keeps the name of its source."""

from collections import Counter
from typing import NamedTuple

from rules.content.ruleset import Ruleset
from rules.hero.items import Item
from rules.hero.traits import Condition, ConditionKind, Traits

_PLAIN = Traits()


class Loadout(NamedTuple):
    """Everything that Gear depends on."""

    items: tuple[Item, ...]
    conditions: tuple[Condition, ...]
    holding_light: bool


class Gear:
    def __init__(self, loadout: Loadout, ruleset: Ruleset) -> None:
        self.loadout = loadout
        self.weapon: Item | None = None
        # Ranged weapons that could be shot now.
        self.bows: list[Item] = []
        self.load = 0
        self.casters: list[Item] = []
        self.sources: list[tuple[str, Traits]] = []
        for item in loadout.items:
            if item.place in ("pack", "worn"):
                self._carry(item)
        for condition in loadout.conditions:
            kind = ruleset[ConditionKind][condition.kind]
            # Immunity also holds off a disease that was caught without it.
            if kind.sort != "disease" or not any(traits.immune for _, traits in self.sources):
                self.sources.append((kind.name, kind.traits))

        self.vitality = self.will = self.experience = 0
        self.immune = self.light = self.sustains = self.unsurprised = self.unhealing = False
        self.half_healing = False
        self.luck = self.unguarded = ""
        self.resists: Counter[str | None] = Counter()
        for name, traits in self.sources:
            self._add(name, traits)

    def hampered(self, item: Item) -> bool:
        """Whether the hand that holds the light rules this item out."""
        kind = item.type
        needs_hand = kind.slot == "shield" or (kind.weapon is not None and kind.weapon.hands == 2)
        return needs_hand and self.loadout.holding_light

    def _carry(self, item: Item) -> None:
        kind, traits = item.type, item.traits
        self.load += item.weight
        in_use = item.place == "worn" and not self.hampered(item)
        if in_use and kind.weapon:
            self.weapon = item
        if kind.weapon and kind.weapon.ranged and not self.hampered(item):
            self.bows.append(item)
        if traits.casts and (in_use or not kind.slot):
            self.casters.append(item)
        if (in_use or not kind.worn_as) and traits.model_fields_set:
            self.sources.append((item.name, traits))

    def _add(self, name: str, traits: Traits) -> None:
        self.vitality += traits.vitality
        self.will += traits.will
        self.load = max(0, self.load - traits.bears)
        self.experience = max(self.experience, traits.experience)
        self.immune |= traits.immune
        self.light |= traits.light
        self.sustains |= traits.sustains
        self.unsurprised |= traits.unsurprised
        self.unhealing |= traits.unhealing
        self.half_healing |= traits.half_healing
        if traits.unguarded:
            self.unguarded = name
        if traits.luck:
            self.luck = name
        if traits.resists:
            self.resists[traits.resists] += 1


def traits_of(weapon: Item | None) -> Traits:
    """A weapon's traits. Fists have none."""
    return weapon.traits if weapon else _PLAIN
