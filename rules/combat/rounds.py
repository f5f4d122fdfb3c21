"""A fight from its first blow to its last, as a list of small steps."""

from collections.abc import Callable
from functools import partial
from typing import Literal, get_args

from rules.combat import blows
from rules.combat.fight import FALLS, Fight, melee_test, save_test
from rules.engine.referee import Referee
from rules.hero import rolls
from rules.hero.classes import SPELLS
from rules.hero.hero import Hero
from rules.text.mentions import sentence

# A rule, and the foe that it is about. It is skipped if that foe or the hero is out. The odds rely on a
# step reading no other foe, and with nothing spent, changing only that foe and the hero's harm.
Step = tuple[Callable[[Referee, Hero, Fight, int], None], int]
Opening = Literal["first", "opening"]
# The Fate roll that saves an unguarded hero from a free hit. No extra die spares as many hits as this costs.
GUARD = 3


def opening_specials(ref: Referee, hero: Hero, fight: Fight, when: Opening) -> None:
    _take_steps(ref, hero, fight, opening_steps(fight, when))


def opening_steps(fight: Fight, when: Opening) -> list[Step]:
    return [(_OPENERS[when], at) for at in fight.standing if fight.monsters[at].assaults]


def fight_round(ref: Referee, hero: Hero, fight: Fight) -> None:
    begin_round(fight)
    _take_steps(ref, hero, fight, round_steps(hero, fight))
    fight.retarget()


def begin_round(fight: Fight) -> None:
    fight.round += 1
    fight.foes = tuple([foe._replace(hurt=False) if foe.hurt else foe for foe in fight.foes])


def round_steps(hero: Hero, fight: Fight) -> list[Step]:
    """The exchanges, target first; the free hits; Holy Light; each foe's specials; morale."""
    standing, monsters = fight.standing, fight.monsters
    steps: list[Step] = [(_exchange, at) for at in standing]
    if fight.target in standing:
        steps.insert(0, steps.pop(standing.index(fight.target)))
    if fight.stance == "charge":
        steps.append((_left_open, fight.target))
    if hero.gear.unguarded:
        steps.append((_dropped_guard, fight.target))
    for spell in hero.spells_up:
        steps += [(_holy_light, at) for at in standing if monsters[at].is_any(SPELLS[spell].burns)]
    for at in standing:
        if monsters[at].assaults:
            steps.append((_specials, at))
        if monsters[at].spell_rounds:
            steps.append((_spell, at))
        if monsters[at].powers.mends:
            steps.append((_healing, at))
        if monsters[at].powers.fusion:
            steps.append((_grapple, at))
    return steps + [(_morale, at) for at in standing if monsters[at].morale]


def end_fight(ref: Referee, hero: Hero, fight: Fight) -> None:
    """Spells end before the poison lands, so a Shield from the fight does not soak it."""
    hero.fighting, hero.ward, hero.dazed, hero.spells_up = False, 0, 0, ()
    blows.poison_lands(ref, hero, fight)
    if hero.alive:
        blows.diseases_take_hold(ref, hero, fight)


def _take_steps(ref: Referee, hero: Hero, fight: Fight, steps: list[Step]) -> None:
    for rule, at in steps:
        if hero.alive and fight.foes[at].standing:
            rule(ref, hero, fight, at)


def _open_with(when: Opening, ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    for name, assault in fight.monsters[at].assaults:
        if assault.when == when and hero.alive:
            blows.suffer(ref, hero, fight, at, name, assault)


_OPENERS = {when: partial(_open_with, when) for when in get_args(Opening)}


def _exchange(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    striking = at == fight.target and not _loses_round(ref, hero, fight)
    busy = fight.busy(at)
    if busy and not striking:
        return
    test = melee_test(hero, fight, at, striking=striking)
    if not rolls.attempt(ref, hero, test):
        if busy:
            ref.note(f"You miss. {sentence(fight.the(at))} is too busy to hit back.")
        else:
            blows.take_hit(ref, hero, fight, at)
        return
    if test.snags:
        fight.change(at, latched=False, hidden=False)
    if not striking:
        ref.note(f"You keep {fight.the(at)} off.")
    elif fight.stance == "defensive" and not rolls.fate(ref, hero, "Strike from your guard", saving=False):
        ref.note("You give nothing away, and land nothing.")
    else:
        blows.strike(ref, hero, fight, hero.gear.weapon, in_melee=True)


def _loses_round(ref: Referee, hero: Hero, fight: Fight) -> bool:
    # The foes are asked first, so that the odds of other fights need not fork on the hero's state here.
    if not (any(monster.dazes for monster in fight.monsters) and hero.dazed):
        return False
    hero.dazed -= 1
    ref.note("You are in no state to strike.")
    return True


def _dropped_guard(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    if not fight.busy(at) and not rolls.fate(ref, hero, "Remember your guard", GUARD):
        blows.take_hit(ref, hero, fight, at)


def _left_open(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    if not rolls.fate(ref, hero, "Recover from your charge"):
        blows.take_hit(ref, hero, fight, at)


def _holy_light(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    blows.wound(ref, fight, at, 1, "Holy Light burns")


def _specials(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    for name, assault in fight.monsters[at].assaults:
        if assault.due(fight.round) and hero.alive:
            blows.suffer(ref, hero, fight, at, name, assault)


def _spell(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    """Drawing each spell as it is cast gives the same chances as drawing them all beforehand."""
    if spells := fight.spells_left(at, fight.round):
        name, spell = rolls.choose(ref, f"{sentence(fight.the(at))}'s spell", spells)
        fight.change(at, cast="" if fight.foes[at].cast else name)
        blows.suffer(ref, hero, fight, at, name, spell)


def _healing(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    monster, foe = fight.monsters[at], fight.foes[at]
    may = monster.powers.mends == "always" or (foe.hurt and not foe.burned)
    purpose = f"Keep {fight.the(at)} from healing"
    if may and foe.vitality < monster.vitality and not rolls.fate(ref, hero, purpose, saving=False):
        blows.mend(ref, fight, at)
    if foe.burned:
        fight.change(at, burned=False)


def _grapple(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    monster, foe = fight.monsters[at], fight.foes[at]
    fusion, it = monster.powers.fusion, sentence(fight.the(at))
    if not fusion or foe.slips == FALLS:
        return
    if rolls.attempt(ref, hero, save_test(monster, fusion.save, f"Break {fight.the(at)}'s grip")):
        freed = foe.slips + 1 == FALLS
        fight.change(at, slips=foe.slips + 1, holds=0 if freed else foe.holds)
        ref.note(f"{it} {'gives up trying to get in' if freed else 'slithers off, and tries again'}.")
    else:
        inside = foe.holds + 1 == FALLS
        fight.change(at, holds=foe.holds + 1, routed=inside)
        ref.note(f"{it} {'goes in by the nose, all of it' if inside else 'gets a grip on your face'}.")


def _morale(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    monster, foe = fight.monsters[at], fight.foes[at]
    if foe.morale_tested or foe.vitality * 2 > monster.vitality:
        return
    routed = rolls.two_dice(ref, f"Break {fight.the(at)}'s morale", monster.morale + 1)
    fight.change(at, morale_tested=True, routed=routed)
    ref.note(f"{sentence(fight.the(at))} {'breaks and runs' if routed else 'stands firm'}.")
