"""Spending experience on abilities, weapons and spells."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from rules.campaign.game import Game
from rules.combat.fight import trained_as
from rules.engine.dice import Dice
from rules.engine.moves import Act, Move, Prompt, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import growth
from rules.hero.classes import Ability, Spell
from rules.hero.hero import Hero
from rules.town import character
from rules.town.counter import Counter
from rules.town.hall import holdings

WEAPON_COST = 6
SPELL_COST = 4
# How many abilities and spells are taught. The city teaches them all, and every town melee combat.
_TAUGHT = {"village": (3, 1), "town": (7, 4)}


def door(game: Game) -> Iterator[Move]:
    """None where the hero knows all that is taught."""
    if any(_lessons(game)):
        hint = "Spend XP on rerolls"
        yield Move(
            "trainers",
            "Trainers",
            lambda ref: game.push(Trainers()),
            hint,
            "graduation-cap",
            "quick",
            role="visit",
        )


@dataclass(kw_only=True)
class Trainers(Counter):
    kind: Literal["trainers"] = "trainers"

    def prompt(self, game: Game) -> Prompt:
        text = f"Each lesson adds a die to that kind of roll, for good. You have {game.hero.xp} XP to spend."
        return self.serve(game, "Trainers", text, _lessons(game))


def _lessons(game: Game) -> Iterator[Move]:
    size = game.site.kind if game.site else "village"
    if holdings.at(game, game.campaign.hex, "school"):
        size = "city"
    abilities, spells = _TAUGHT.get(size, (None, None))
    dice = Dice(f"{game.world.seed}/{game.campaign.hex}")
    yield from _drills(game)
    taught = dice.shuffled(game.ruleset[Ability])[:abilities]
    yield from _abilities(game, taught if size == "village" else [*taught, "melee-combat"])
    yield from _spells(game, dice.shuffled(game.ruleset[Spell], "spell ")[:spells])


def _drills(game: Game) -> Iterator[Move]:
    """For each kind of weapon that the hero carries, and for fists."""
    hero, fists = game.hero, trained_as(None)
    carried = [trained_as(item) for item in hero.items if item.type.weapon]
    for kind in dict.fromkeys([*carried, fists]):
        if kind not in hero.trained_weapons:
            label = "Fists and gauntlets" if kind == fists else hero.item(kind).name
            act, hint = do(_drill, hero, kind), "A reroll on attacks with it"
            move = Move(
                f"drill:{kind}", label, act, hint, role="train", section="Weapons", about=f"item/{kind}"
            )
            yield _priced(game, move, WEAPON_COST)


def _abilities(game: Game, taught: list[str]) -> Iterator[Move]:
    hero, taken = game.hero, character.sides(game)
    favour, withheld = (taken[0].teaches, taken[1].teaches) if taken else ("", "")
    taught = [key for key in (*taught, character.character(game).teaches, favour) if key != withheld]
    for key, ability in game.ruleset[Ability].items():
        if key in taught and key not in hero.calling.abilities + hero.trained:
            act, about = do(growth.learn, hero, key), f"ability/{key}"
            move = Move(
                f"train:{key}",
                ability.name,
                act,
                ability.text,
                role="train",
                section="Abilities",
                about=about,
            )
            yield _priced(game, move, ceil(ability.cost / 2) if key == favour else ability.cost)


def _spells(game: Game, taught: list[str]) -> Iterator[Move]:
    hero = game.hero
    for key in taught:
        spell = game.ruleset[Spell][key]
        if hero.has(spell.school) and key not in hero.spells:
            act = do(growth.learn_spell, hero, key)
            move = Move(
                f"study:{key}",
                spell.name,
                act,
                spell.text,
                role="train",
                section="Spells",
                about=f"spell/{key}",
            )
            yield _priced(game, move, SPELL_COST)


def _priced(game: Game, lesson: Move, cost: int) -> Move:
    act, refusal = do(_pay, game, cost, lesson.act, lesson.label), short_of(game.hero.xp, cost, "XP")
    return replace(lesson, act=act, group="table", refusal=refusal, stakes=Stakes(Amounts(xp=cost)))


def _pay(ref: Referee, game: Game, cost: int, learn: Act, subject: str) -> None:
    hero = game.hero
    hero.xp -= cost
    learn(ref)
    lessons = len(hero.trained + hero.trained_weapons + hero.spells)
    ref.chronicle("trainer.trained", subject=subject.lower(), place=game.place_name, nth=lessons)


def _drill(ref: Referee, hero: Hero, kind: str) -> None:
    hero.trained_weapons += (kind,)
    ref.note("trainer.drilled")
