"""What a fight leaves behind, however it ended."""

from rules.combat.fight import Fight
from rules.combat.steps import Step, steps_at, take_steps
from rules.engine.referee import Referee
from rules.engine.stakes import Worst
from rules.engine.unattended import Unlucky, bad_outcomes
from rules.hero.hero import Hero


def end_fight(ref: Referee, hero: Hero, fight: Fight) -> None:
    hero.fighting, hero.ward, hero.dazed, hero.spells_up = False, 0, 0, ()
    collect_dues(ref, hero, fight)
    take_steps(ref, hero, fight, steps_at("after_fight", fight, range(len(fight.monsters)), always=True))


def collect_dues(ref: Referee, hero: Hero, fight: Fight) -> None:
    take_steps(ref, hero, fight, dues_steps(fight))


def dues_steps(fight: Fight) -> list[Step]:
    steps = steps_at("collect_dues", fight, range(len(fight.monsters)), always=True)
    return [Step(_drop_shield, 0, always=True), *steps] if steps else []


def owed(hero: Hero, fight: Fight) -> Worst:
    """What the fight would take if it ended now."""

    def collect(ref: Unlucky) -> Worst:
        twin = hero.copy()
        collect_dues(ref, twin, fight.copy())
        return Worst(twin.wounds - hero.wounds, hero.will - twin.will, fatal=not twin.alive)

    return max(bad_outcomes(collect))


def _drop_shield(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    """Spells end before poison lands, so a Shield from the fight does not soak it."""
    hero.ward = 0
