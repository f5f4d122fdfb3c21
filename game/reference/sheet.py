"""A hero laid out as a character sheet."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from rules.hero.classes import Ability, Spell
from rules.hero.hero import CAPACITY, Hero
from rules.hero.items import Item, ItemKind
from rules.hero.traits import ConditionKind

MOST_PIPS = 24
PLACES = {"worn": "In hand and worn", "pack": "Pack", "mule": "On the mule", "horse": "On the horse"}
# The most lines that each size of type fits on a page. Past the last, entries run on without their effects.
DENSITIES = ((38, "roomy"), (105, "close"))
LETTERS_TO_A_LINE = 50


class Score(NamedTuple):
    name: str
    now: int
    most: int

    @property
    def pips(self) -> list[bool]:
        return [point < self.now for point in range(self.most)] if self.most <= MOST_PIPS else []


class Stack(NamedTuple):
    item: Item
    many: int


class ItemGroup(NamedTuple):
    name: str
    load: str
    stacks: list[Stack]


class Skill(NamedTuple):
    id: str
    name: str
    held: bool
    note: str


@dataclass(frozen=True)
class Sheet:
    scores: list[Score]
    shelves: list[ItemGroup]
    skills: list[Skill]
    weapons: list[str]
    spells: list[Spell]
    conditions: list[ConditionKind]
    codewords: list[str]
    titles: tuple[str, ...]

    @property
    def density(self) -> str:
        entries = (
            *(item.name + item.effect for shelf in self.shelves for item, _ in shelf.stacks),
            *(spell.name + spell.text for spell in self.spells),
            *(condition.name + condition.effect for condition in self.conditions),
            " · ".join(self.codewords),
            # These run the width of the page, and so cost a line in each column.
            ", ".join([*self.titles, *self.weapons] * 2),
        )
        lines = 2 * len(self.shelves) + sum(1 + len(entry) // LETTERS_TO_A_LINE for entry in entries)
        return next((name for most, name in DENSITIES if lines <= most), "packed")


def sheet_of(hero: Hero) -> Sheet:
    return Sheet(
        scores=[
            Score("Vitality", max(0, hero.vitality), hero.max_vitality),
            Score("Will", hero.will, hero.max_will),
        ],
        shelves=[shelf for place in PLACES if (shelf := _shelf(hero, place)).stacks or place == "pack"],
        skills=[_skill(hero, ability) for ability in sorted(hero.ruleset[Ability])],
        weapons=[hero.ruleset[ItemKind][weapon].name.lower() for weapon in hero.trained_weapons],
        spells=[hero.ruleset[Spell][spell] for spell in hero.spells],
        conditions=[hero.ruleset[ConditionKind][held.kind] for held in hero.conditions],
        codewords=[word.replace("-", " ") for word in sorted(hero.codewords)],
        titles=hero.titles,
    )


def _shelf(hero: Hero, place: str) -> ItemGroup:
    items = [item for item in hero.items if item.place == place]
    alike = Counter((item.name, item.value) for item in items)
    samples = {(item.name, item.value): item for item in items}
    if place in hero.ruleset[ItemKind]:
        load = f"{sum(item.weight for item in items)} of {hero.ruleset[ItemKind][place].carries}"
    else:
        load = f"Load {hero.load} of {CAPACITY}" if place == "pack" else ""
    return ItemGroup(PLACES[place], load, [Stack(samples[key], many) for key, many in alike.items()])


def _skill(hero: Hero, ability: str) -> Skill:
    calling, name = hero.calling, hero.ruleset[Ability][ability].name
    if ability in calling.abilities or ability in hero.trained:
        return Skill(ability, name, True, "trained" if ability in hero.trained else "")
    if ability in calling.outdoors:
        return Skill(ability, name, True, "outdoors")
    if ability == "melee-combat" and calling.fights:
        return Skill(ability, name, True, ", ".join(calling.fights))
    return Skill(ability, name, False, "")
