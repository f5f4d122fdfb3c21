"""Sheets with a great deal on them."""

from rules.content.ruleset import STANDARD
from rules.hero.classes import Ability, Spell
from rules.hero.items import Item, ItemKind
from rules.hero.traits import Condition, ConditionKind


def laden(items):
    """Fields for `HeroFactory`. The wordiest items come first, and everything else grows with them."""
    kinds = sorted(STANDARD[ItemKind], key=lambda kind: -len(Item(kind).effect))[:items]
    spells, codewords, titles, conditions = items // 4, items, items // 6, items // 6
    places = ("pack", "worn", "mule", "horse")
    return {
        "base_vitality": 20,
        "base_will": 20,
        "gold": 123456,
        "gems": 98765,
        "items": tuple(Item(kind, place=places[at % 4]) for at, kind in enumerate(kinds)),
        "spells": tuple(STANDARD[Spell])[:spells],
        "trained": tuple(STANDARD[Ability]),
        "trained_weapons": ("sword", "bow", "two-handed-axe"),
        "conditions": tuple(map(Condition, list(STANDARD[ConditionKind])[:conditions])),
        "codewords": frozenset(f"friend-of-goose-{number}" for number in range(codewords)),
        "titles": tuple(f"Warden of Bridge {number}" for number in range(titles)),
    }
