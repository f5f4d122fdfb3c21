"""The worst that could happen next, so that the player can be warned."""

from rules.combat.fight import Fight
from rules.combat.monsters import Monster
from rules.hero.hero import Hero


def doomed(hero: Hero, fight: Fight) -> bool:
    """Whether the poison owed would kill."""
    return _lethal(hero, fight, 0, 0, [])


def round_could_kill(hero: Hero, fight: Fight, *, charging: bool = False) -> bool:
    hitters = [at for at in fight.standing if not fight.busy(at, ahead=1)]
    if hero.gear.unguarded and fight.target in hitters:
        hitters.append(fight.target)
    if charging:
        hitters.append(fight.target)
    vitality = sum(hardest_hits(fight, at, hitters.count(at)) for at in set(hitters))
    will = 0
    for at in fight.standing:
        spells = (spell for _, spell in fight.spells_left(at, fight.round + 1))
        worst = max(((spell.vitality, spell.will) for spell in spells), default=(0, 0))
        vitality, will = vitality + worst[0], will + worst[1]
        for _, assault in fight.monsters[at].assaults:
            coming = assault.due(fight.round + 1) or (assault.when == "opening" and not fight.round)
            if coming and not (assault.gaze and fight.eyes_shut):
                vitality, will = vitality + assault.vitality, will + assault.will
    return _lethal(hero, fight, vitality, will, hitters)


def escape_could_kill(hero: Hero, fight: Fight) -> bool:
    return _lethal(hero, fight, hardest_hits(fight, fight.target), 0, [fight.target])


def hardest_hit(monster: Monster) -> int:
    return monster.powers.damage + monster.powers.heavy


def hardest_hits(fight: Fight, at: int, hits: int = 1) -> int:
    """The most that this foe's next hits could deal."""
    touch = int(fight.touches(at))
    return touch + (hits - touch) * hardest_hit(fight.monsters[at])


def _lethal(hero: Hero, fight: Fight, vitality: int, will: int, hitters: list[int]) -> bool:
    vitality = max(0, vitality - hero.ward)
    for at, (monster, foe) in enumerate(zip(fight.monsters, fight.foes, strict=True)):
        if (venom := monster.powers.venom) and not hero.gear.immune:
            doses = foe.doses + hitters.count(at)
            vitality += venom.vitality * (doses if venom.fate else min(doses, 1))
            will += venom.will * min(doses, 1)
    return vitality + max(0, will - hero.will) >= hero.vitality
