"""Ways in which different states of a fight are sure to have the same future, and so can count as one."""

from collections.abc import Callable, Sequence
from math import lcm

from rules.combat.fight import Fight, Foe
from rules.combat.monsters import Monster

_GONE = Foe(0)


def round_folder(monsters: Sequence[Monster]) -> Callable[[int], int]:
    """Maps a round to the earliest from which the same specials come in the same order."""
    settled, period = 1, 1
    for monster in monsters:
        settled = max(settled, len(monster.spell_rounds) + 1)
        for _, assault in monster.assaults:
            settled, period = max(settled, assault.start, assault.until + 1), lcm(period, assault.every)
    return lambda round_: round_ if round_ < settled else settled + (round_ - settled) % period


def spent(foe: Foe) -> Foe:
    """Once a foe is out, only its poison can still kill."""
    return Foe(0, foe.doses) if foe.doses else _GONE


def fold_foes(fight: Fight) -> tuple[Foe, ...]:
    """Foes that are out are all alike, and stings that simply add up are counted on the first stinger."""
    foes = [foe if foe.standing else spent(foe) for foe in fight.foes]
    for at, foe in enumerate(foes):
        if foe.doses and (venom := fight.monsters[at].powers.venom) and venom.fate and not venom.will:
            first = [monster.powers.venom for monster in fight.monsters].index(venom)
            foes[at] = foe._replace(doses=0)
            foes[first] = foes[first]._replace(doses=foes[first].doses + foe.doses)
    return tuple(foes)
