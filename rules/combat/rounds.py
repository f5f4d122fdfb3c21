"""A fight's opening and its rounds, as lists of steps."""

from typing import Literal

from rules.combat import blows
from rules.combat.aims import Aim
from rules.combat.fight import Fight, melee_test
from rules.combat.steps import Step, steps_at, take_steps
from rules.engine.referee import Referee
from rules.hero import rolls
from rules.hero.classes import Spell
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.text.phrases import phrase

Opening = Literal["on_meeting", "before_action", "after_action"]
# The Fate roll that saves an unguarded hero from a free hit. No extra die spares as many hits as this costs.
GUARD = 3


def opening_specials(ref: Referee, hero: Hero, fight: Fight, when: Opening) -> None:
    take_steps(ref, hero, fight, opening_steps(fight, when))


def opening_steps(fight: Fight, when: Opening) -> list[Step]:
    return steps_at(when, fight, fight.standing)


def fight_round(ref: Referee, hero: Hero, fight: Fight) -> None:
    begin_round(fight)
    take_steps(ref, hero, fight, round_steps(hero, fight))
    fight.retarget()


def begin_round(fight: Fight) -> None:
    fight.round += 1
    for at, monster in enumerate(fight.monsters):
        for behaviour in monster.behaviours:
            behaviour.before_round(fight, at)


def round_steps(hero: Hero, fight: Fight) -> list[Step]:
    """The exchanges, target first; the free hits; Holy Light; each foe's specials; morale; the aim.

    The list depends on who is standing and on the target. All else is for the steps to look at.
    """
    standing, monsters = fight.standing, fight.monsters
    steps = [Step(_exchange, at) for at in standing]
    if fight.target in standing:
        steps.insert(0, steps.pop(standing.index(fight.target)))
    if fight.stance == "charge":
        steps.append(Step(_left_open, fight.target))
    if hero.gear.unguarded:
        steps.append(Step(_dropped_guard, fight.target))
    for spell in hero.spells_up:
        burns = hero.ruleset[Spell][spell].burns
        steps += [Step(_holy_light, at) for at in standing if monsters[at].is_any(burns)]
    steps += steps_at("after_round", fight, standing)
    steps += [Step(_morale, at) for at in standing if monsters[at].morale]
    return steps + _aim_steps(fight)


def task_test(aim: Aim) -> Test | None:
    return aim.test.test(phrase("fight.task-roll", label=aim.name), 0) if aim.test else None


def leaderless_steps(fight: Fight) -> list[Step]:
    """After an action, which may have beaten a leader without whom the rest will not stay."""
    return _aim_steps(fight) if fight.aim and fight.aim.kind == "leader" else []


def _aim_steps(fight: Fight) -> list[Step]:
    if not fight.aim:
        return []
    concerned = [len(fight.monsters) - 1] if fight.aim.kind == "runner" else fight.standing
    work = [Step(_work, 0, always=True)] if fight.stance == "task" else []
    return work + [Step(_leave, at) for at in concerned]


def _work(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    test = fight.aim and task_test(fight.aim)
    if test and not _loses_round(ref, hero) and rolls.attempt(ref, hero, test):
        fight.make_progress()


def _leave(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    if (aim := fight.aim) and _time_to_leave(fight, aim):
        fight.send_off(at)
        ref.tell("fight.left", words=aim.leaves, foe=fight.foe(at), aim=aim)


def _time_to_leave(fight: Fight, aim: Aim) -> bool:
    if aim.kind == "leader":
        return not fight.foes[0].standing
    if aim.kind == "task":
        return fight.progress >= aim.passes
    return any(map(fight.due, aim.schedules))


def _exchange(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    striking = at == fight.target and fight.stance != "task" and not _loses_round(ref, hero)
    busy = fight.busy(at)
    if busy and not striking:
        return
    if not rolls.attempt(ref, hero, melee_test(hero, fight, at, striking=striking)):
        if busy:
            ref.note("fight.missed-busy", foe=fight.foe(at))
        else:
            blows.take_hit(ref, hero, fight, at)
        return
    for behaviour in fight.monsters[at].behaviours:
        behaviour.outfought(fight, at)
    if not striking:
        ref.note("fight.held-off", foe=fight.foe(at))
    elif fight.stance != "defensive" or rolls.fate(ref, hero, "fight.defensive-roll", saving=False):
        blows.strike(ref, hero, fight, hero.gear.weapon, in_melee=True)
    else:
        ref.note("fight.guarded")


def _loses_round(ref: Referee, hero: Hero) -> bool:
    if not hero.dazed:
        return False
    hero.dazed -= 1
    ref.note("fight.dazed")
    return True


def _dropped_guard(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    if not fight.busy(at) and not rolls.fate(ref, hero, "fight.guard-roll", GUARD):
        blows.take_hit(ref, hero, fight, at)


def _left_open(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    if not rolls.fate(ref, hero, "fight.charge-roll"):
        blows.take_hit(ref, hero, fight, at)


def _holy_light(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    blows.wound(ref, fight, at, 1, phrase("fight.by-holy-light"))


def _morale(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    monster, foe = fight.monsters[at], fight.foes[at]
    if foe.morale_tested or foe.vitality * 2 > monster.vitality:
        return
    purpose = phrase("fight.morale-roll", foe=fight.foe(at))
    routed = rolls.two_dice(ref, purpose, monster.morale + 1, key=str(at))
    fight.put(at, foe._replace(morale_tested=True, routed=routed))
    ref.note("fight.routed" if routed else "fight.stood-firm", foe=fight.foe(at))
