"""The reference's odds, for the reader's own hero or else for new ones."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import isclose
from typing import NamedTuple

from game.caching import MEGABYTE, cache_up_to
from game.reference.entries import link, table
from rules import saves
from rules.combat.monsters import Monster
from rules.content.ruleset import STANDARD, Ruleset
from rules.hero.classes import HeroClass
from rules.hero.creation import create_hero
from rules.hero.hero import Hero
from rules.odds import treasure, win_chance
from rules.treasure.tables import FIRST_TABLE, TreasureTable

STANCES = {"attack": "Attacking", "defensive": "Defensive", "charge": "Charging"}
# Past this, a fraction is no easier to read than a percentage.
_LARGEST_DENOMINATOR = 200_000


class Contender(NamedTuple):
    """A hero as a key for the caches. `name` is the player's own text, and stays out of the Markdown."""

    name: str
    sheet: str
    new: bool = False
    ruleset: Ruleset = STANDARD

    @property
    def hero(self) -> Hero:
        return _load(self.sheet, self.ruleset)


def contender(sheet: str, ruleset: Ruleset = STANDARD) -> Contender | None:
    hero = _load(sheet, ruleset)
    return Contender(hero.name, sheet, ruleset=ruleset) if hero.alive else None


@cache
def newcomer(class_: str) -> Contender:
    name = f"A new {STANDARD[HeroClass][class_].name}"
    return Contender(name, saves.dump(create_hero(name, class_)), new=True)


@cache_up_to(8 * MEGABYTE)
def winning(contender: Contender, monster: str, stance: str = "attack") -> str:
    hero = contender.hero.copy()
    return win_chance(hero, [hero.ruleset[Monster][monster]], stance).text


def fight_rows(contenders: Sequence[Contender], monster: str) -> list[tuple[str, list[str]]]:
    return [(each.name, [winning(each, monster, stance) for stance in STANCES]) for each in contenders]


@cache_up_to(2 * MEGABYTE)
def treasure_chances(contenders: tuple[Contender, ...], table_id: str) -> str:
    """As Markdown, with a column for each contender."""
    heads = [each.name if each.new else "You" for each in contenders]
    heroes = [each.hero for each in contenders]
    if table_id != FIRST_TABLE:
        by_row = zip(*(treasure.row_chances(hero, table_id) for hero in heroes), strict=True)
        rows = ((odds[0].row.text, *(exactly(each.overall) for each in odds)) for odds in by_row)
        return table(("Result", *heads), rows)
    finds = [treasure.find_chances(hero) for hero in heroes]
    kinds = (
        (link("table", t), *(exactly(each[t.kind]) for each in finds))
        for t in STANDARD[TreasureTable].values()
        if t.kind
    )
    return table(("Find", *heads), kinds)


def exactly(chance: float) -> str:
    if not chance:
        return "Never"
    fraction, percent = Fraction(chance).limit_denominator(_LARGEST_DENOMINATOR), f"{chance * 100:.3g}%"
    return f"{fraction} ({percent})" if isclose(fraction, chance, rel_tol=1e-14) else percent


@cache_up_to(MEGABYTE)
def _load(sheet: str, ruleset: Ruleset) -> Hero:
    return saves.load(Hero, sheet, ruleset)
