"""Foes as the page and the bots see them."""

from dataclasses import dataclass

from rules.combat.fight import Fight
from rules.combat.monsters import Monster
from rules.encounters.terms import Terms
from rules.engine.moves import FoeCard, Prompt
from rules.text.grammar import listed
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
            "Inside you" if foe.fused else "Fled" if foe.routed else _summary(monster),
            tuple((special.name, special.text) for special in monster.its_specials),
            monster.ref if monster.id in monster.ruleset[Monster] else "",
            targeted=targeting and at == fight.target,
            out=not foe.standing,
            monster=monster,
        )
        for at, (monster, foe) in enumerate(zip(fight.monsters, fight.foes, strict=True))
    )


def _summary(monster: Monster) -> str:
    morale = f" · morale {monster.morale}" if monster.morale else ""
    return f"{sentence(listed(monster.types))} · hit on {monster.difficulty}+ · {monster.worth} XP{morale}"
