"""A fight is made of small steps, so that the odds can work out each one once."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from rules.combat.fight import Fight
from rules.engine.referee import Referee
from rules.hero.hero import Hero

Moment = Literal["on_meeting", "before_action", "after_action", "after_round", "collect_dues", "after_fight"]


class Step(NamedTuple):
    """A rule, and the foe that it is about. With nothing spent, it changes only foes and the hero's harm."""

    rule: Callable[[Referee, Hero, Fight, int], None]
    at: int
    # Otherwise it is skipped once that foe is out.
    always: bool = False


def steps_at(moment: Moment, fight: Fight, foes: Iterable[int], *, always: bool = False) -> list[Step]:
    """One for each behaviour of these foes that acts at that moment."""
    return [
        Step(getattr(behaviour, moment), at, always)
        for at in foes
        for behaviour in fight.monsters[at].behaviours
        if behaviour.acts_at(moment)
    ]


def take_steps(ref: Referee, hero: Hero, fight: Fight, steps: Iterable[Step]) -> None:
    for rule, at, always in steps:
        if hero.alive and (always or fight.foes[at].standing):
            rule(ref, hero, fight, at)
