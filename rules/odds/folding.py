"""Ways in which different states of a fight are sure to have the same future, and so can count as one."""

from collections.abc import Callable
from math import lcm

from rules.combat.behaviours import Schedule
from rules.combat.fight import Fight
from rules.hero.hero import Hero


def schedules_of(fight: Fight) -> set[Schedule]:
    behaviours = (behaviour for monster in fight.monsters for behaviour in monster.behaviours)
    schedules = {each for behaviour in behaviours for each in behaviour.schedules}
    return schedules.union(fight.aim.schedules) if fight.aim else schedules


def round_folder(fight: Fight) -> Callable[[int], int]:
    """Maps a round to the earliest from which the same specials come in the same order."""
    settled, period = 1, 1
    for start, every, until in schedules_of(fight):
        settled, period = max(settled, start, until + 1), lcm(period, every)
    return lambda round_: round_ if round_ < settled else settled + (round_ - settled) % period


def fold_foes(hero: Hero, fight: Fight) -> None:
    """The morale of a foe that is out no longer matters, and each special knows its own marks."""
    for at, monster in enumerate(fight.monsters):
        if (foe := fight.foes[at]).morale_tested and not foe.standing:
            fight.put(at, foe._replace(morale_tested=False))
        for behaviour in monster.behaviours:
            behaviour.simplify(hero, fight, at)
