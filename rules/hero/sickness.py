"""Diseases that do harm as the days pass. They leave their host alive, since they need one."""

from dataclasses import replace

from rules.engine.referee import Referee
from rules.hero import health, rolls
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.hero.traits import Condition, ConditionKind, Course
from rules.text.phrases import phrase


def run_course(ref: Referee, hero: Hero, days: int) -> None:
    """For the days that are about to pass."""
    for held in hero.conditions:
        if course := hero.ruleset[ConditionKind][held.kind].course:
            now = held
            for _ in range(_bouts(hero, held, course, days)):
                now = replace(now, bad_days=_bout(ref, hero, course, now.bad_days))
            hero.conditions = tuple(now if other is held else other for other in hero.conditions)


def _bouts(hero: Hero, held: Condition, course: Course, days: int) -> int:
    age = hero.day - held.since
    first, last = max(age + 1, course.first_day), min(age + days, hero.ruleset[ConditionKind][held.kind].days)
    return 0 if hero.gear.immune else max(0, last - first + 1)


def _bout(ref: Referee, hero: Hero, course: Course, bad_days: int) -> int:
    """Returns how many bad days there have now been in a row."""
    if course.save and rolls.attempt(ref, hero, Test("strength", course.save, "sickness.resist")):
        return 0
    if loss := min(course.harm(bad_days), hero.vitality - 1):
        health.hurt(ref, hero, Harm("sickness", phrase("sickness.bout", symptom=course.says), loss))
    else:
        ref.note("sickness.spent", symptom=course.says)
    if course.line and not bad_days:
        ref.chronicle("sickness.took-hold", words=course.line)
    return bad_days + 1
