"""A monster as its maker left it: the old-school fields, what they overruled, and the result."""

from dataclasses import dataclass

from rules.combat.monsters import Monster
from rules.content.ruleset import STANDARD
from rules.formats.homebrew.conversion import Armour, Conversion, convert
from rules.formats.homebrew.form import MonsterForm
from rules.formats.homebrew.monsters import make_monster
from rules.hero.classes import HeroClass
from rules.hero.creation import create_hero
from rules.odds import Odds, win_chance


@dataclass(frozen=True)
class Overrules:
    """A number left as None, or a type left empty, follows the conversion."""

    difficulty: int | None = None
    vitality: int | None = None
    morale: int | None = None
    experience: float | None = None
    type: str = ""
    specials: tuple[str, ...] = ()
    # Leaves out the specials that the conversion gives.
    only_picked: bool = False


@dataclass(frozen=True)
class Design:
    form: MonsterForm
    armour: Armour | None
    overrules: Overrules
    monster: Monster

    @property
    def name(self) -> str:
        return self.monster.name


def design(form: MonsterForm, armour: Armour | None, overrules: Overrules) -> Design:
    """Raises FieldError."""
    converted = convert(form, armour).monster
    monster = make_monster(
        form.name,
        difficulty=overrules.difficulty or converted.difficulty,
        vitality=overrules.vitality or converted.vitality,
        morale=converted.morale if overrules.morale is None else overrules.morale,
        specials=(() if overrules.only_picked else converted.specials) + overrules.specials,
        types=(overrules.type,) if overrules.type else converted.types,
        experience=overrules.experience,
    )
    return Design(form, armour, overrules, monster)


def design_as_read(found: Conversion) -> Design:
    """THAC0 or LV settles a stat line's armour class but is not among the fields, so the answer is kept."""
    return design(found.form, found.armour, Overrules())


def odds_by_class(monster: Monster) -> list[tuple[HeroClass, Odds]]:
    """For a new hero of each class with its usual weapon, best first."""
    odds = [
        (each, win_chance(create_hero(each.name, each.id), [monster]))
        for each in STANDARD[HeroClass].values()
    ]
    return sorted(odds, key=lambda pair: -pair[1].chance)
