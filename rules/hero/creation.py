"""Starting characters."""

from collections.abc import Sequence
from random import Random

from rules.content.ruleset import STANDARD, Ruleset
from rules.content.schema import Settings
from rules.engine.dice import Dice
from rules.engine.moves import IllegalMove
from rules.engine.words import named
from rules.hero import pack
from rules.hero.classes import HeroClass, Spell, wizard_spells
from rules.hero.hero import Hero
from rules.hero.items import weapons

MOST_FOOD = 3
LONGEST_NAME = 60
SUGGESTED_SPELLS = ("bolt", "shield", "prowess", "invisibility", "charm", "speed")


class HeroNames(Settings):
    section = "hero-names"

    given: tuple[str, ...]
    family: tuple[str, ...]

    def rolled(self, dice: Dice) -> str:
        return f"{dice.choice('given', self.given)} {dice.choice('family', self.family)}"


def create_hero(
    name: str,
    class_: str = "fighter",
    weapon: str = "",
    spells: Sequence[str] = (),
    food: int = MOST_FOOD,
    *,
    ruleset: Ruleset = STANDARD,
) -> Hero:
    """Without a weapon or spells, the hero gets the ones suggested for the class."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or min(name) < " ":
        raise IllegalMove(f"A hero needs a name of up to {LONGEST_NAME} ordinary characters.")
    if not 0 <= food <= MOST_FOOD:
        raise IllegalMove(f"A hero starts with up to {MOST_FOOD} days of food.")
    calling = named(class_, ruleset[HeroClass], "class")
    hero = Hero(name, calling.id, spells=_starting_spells(calling, spells), ruleset=ruleset)
    arms = named(weapon or calling.weapon, weapons(ruleset), "weapon")
    for kind in (arms.id, *["food"] * food, *["torch"] * 3, "flint-and-steel"):
        pack.add(hero, hero.item(kind))
    return hero


def roll_hero(chance: Random, name: str = "", ruleset: Ruleset = STANDARD) -> Hero:
    calling = chance.choice(list(ruleset[HeroClass].values()))
    # Shield and Bolt are what keep a new Wizard alive, so a rolled one always has them.
    staples = SUGGESTED_SPELLS[:2]
    others = chance.sample([spell for spell in wizard_spells(ruleset) if spell not in staples], 4)
    spells = (*staples, *others) if calling.chooses else ()
    return create_hero(name or roll_name(chance, ruleset), calling.id, spells=spells, ruleset=ruleset)


def roll_name(chance: Random, ruleset: Ruleset = STANDARD) -> str:
    names = ruleset.one(HeroNames)
    return f"{chance.choice(names.given)} {chance.choice(names.family)}"


def _starting_spells(calling: HeroClass, chosen: Sequence[str]) -> tuple[str, ...]:
    if not calling.chooses:
        if chosen:
            raise IllegalMove(f"A {calling.name} does not choose spells.")
        return calling.spells
    known = calling.ruleset[Spell]
    spells = tuple(dict.fromkeys(named(spell, known, "spell").id for spell in chosen)) or SUGGESTED_SPELLS
    if len(spells) != calling.chooses or not set(spells) <= set(wizard_spells(calling.ruleset)):
        raise IllegalMove(f"A {calling.name} chooses exactly {calling.chooses} wizard spells.")
    return spells
