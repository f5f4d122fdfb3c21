"""Foes as the page and the bots see them."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.combat.aims import Aim
from rules.combat.fight import Fight
from rules.combat.monsters import Monster
from rules.encounters.props import Prop
from rules.encounters.terms import Terms
from rules.engine.moves import FoeCard, Prompt
from rules.text.grammar import count, listed
from rules.text.mentions import sentence


@dataclass(slots=True, kw_only=True)
class MonsterCard(FoeCard):
    monster: Monster


@dataclass(slots=True, kw_only=True)
class EncounterPrompt(Prompt):
    # At a meeting, the fight as it would begin.
    fight: Fight
    terms: Terms


def cards(fight: Fight, *, targeting: bool = True) -> tuple[MonsterCard, ...]:
    targeting = targeting and len(fight.standing) > 1
    return tuple(
        MonsterCard(
            fight.foe(at).name,
            foe.vitality,
            monster.vitality,
            _status(fight, at),
            tuple((special.name, special.text) for special in monster.its_specials),
            monster.ref if monster.id in monster.ruleset[Monster] else "",
            targeted=targeting and at == fight.target,
            out=not foe.standing,
            monster=monster,
        )
        for at, (monster, foe) in enumerate(zip(fight.monsters, fight.foes, strict=True))
    )


def scenery(fight: Fight, prop: Prop | None, *, busy: bool) -> Iterator[tuple[str, str]]:
    """The facts of the aim, and of a prop that has not been used. A `busy` hero has no action yet."""
    if aim := fight.aim:
        yield "Aim", f"{aim.text} {_aim_rule(fight, aim)}"
    if prop:
        yield "After the next round" if busy else "To hand", sentence(prop.name)


def _aim_rule(fight: Fight, aim: Aim) -> str:
    rounds = count(aim.rounds - fight.round, "round")
    if aim.kind == "runner":
        runner = fight.foe(len(fight.foes) - 1).the
        if fight.foes[-1].standing:
            return f"In {rounds}, {runner} gets away, with any loot and a tale to tell."
        return "Too late." if fight.foes[-1].gone else "Stopped."
    if aim.kind == "hold":
        return f"Last {rounds}, and any still standing leave, for no XP."
    if aim.kind == "leader":
        return f"Beat {fight.foe(0).the}, and the rest leave, for no XP."
    return f"Pass {count(aim.passes - fight.progress, 'test')} to be rid of them, for no XP."


def _status(fight: Fight, at: int) -> str:
    foe = fight.foes[at]
    if foe.routed:
        return "Inside you" if foe.fused else "Gone" if foe.gone else "Fled"
    return _summary(fight.monsters[at])


def _summary(monster: Monster) -> str:
    morale = f" · morale {monster.morale}" if monster.morale else ""
    past = f"{monster.past}. " if monster.past else ""
    return (
        f"{past}{sentence(listed(monster.types))} · hit on {monster.difficulty}+ · {monster.worth} XP{morale}"
    )
