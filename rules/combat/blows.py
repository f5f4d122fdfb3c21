"""Hits given and taken."""

from rules.combat import aftermath
from rules.combat.behaviours import FoeHit
from rules.combat.fight import Fight
from rules.engine.questions import Option
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import health, rolls
from rules.hero.classes import Energy
from rules.hero.gear import traits_of
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.text.phrases import Phrase, phrase

_HIT = phrase("fight.by-weapon")


def strike(ref: Referee, hero: Hero, fight: Fight, weapon: Item | None, *, in_melee: bool = False) -> None:
    """The hero's weapon has hit the target."""
    at = fight.target
    left = fight.foes[at].vitality
    damage = _weapon_damage(ref, hero, fight, weapon, at, left)
    if in_melee and ref.attended and 0 < damage < left and _calls_hit(ref, hero, fight):
        damage -= 1
    wound(ref, fight, at, damage, _HIT)
    if damage and traits_of(weapon).drains:
        health.restore(ref, hero, 1)


def wound(ref: Referee, fight: Fight, at: int, damage: int, by: Phrase, energy: Energy | None = None) -> None:
    if not damage:
        ref.note("fight.unharmed", by=by, foe=fight.foe(at))
        return
    for behaviour in fight.monsters[at].behaviours:
        damage = behaviour.wounding(fight, at, damage, energy)
    foe = fight.foes[at]
    left = max(0, foe.vitality - damage)
    fight.put(at, foe._replace(vitality=left))
    if ref.attended:
        ref.note("fight.wounded" if left else "fight.slain", by=by, foe=fight.foe(at), damage=damage)


def take_hit(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    monster = fight.monsters[at]
    blow = FoeHit(touch=any(behaviour.touches(fight, at) for behaviour in monster.behaviours))
    for behaviour in monster.behaviours:
        blow = behaviour.hitting(ref, hero, fight, at, blow)
    says = phrase("fight.touches-you" if blow.touch else "fight.hits-you", foe=fight.foe(at))
    lost = health.hurt(ref, hero, Harm(monster.as_killer(ref), says, blow.damage, energy=blow.energy))
    if monster.behaviours and hero.alive:
        for behaviour in monster.behaviours:
            behaviour.after_hit(ref, hero, fight, at, lost)
    if ref.attended and hero.alive and aftermath.owed(hero, fight).fatal:
        ref.warn_of_death()


def _weapon_damage(ref: Referee, hero: Hero, fight: Fight, weapon: Item | None, at: int, left: int) -> int:
    """`left` is the foe's Vitality. Once the blow is sure to take it all, no reroll is offered."""
    monster, traits = fight.monsters[at], traits_of(weapon)
    damage = 1 + traits.damage + monster.is_any(traits.bane)
    purposes = []
    if weapon and weapon.type.weapon and weapon.type.weapon.heavy:
        purposes.append("fight.heavy-weapon-roll")
    if "strength" in hero.spells_up:
        purposes.append("fight.strength-roll")
    for behaviour in monster.behaviours:
        damage -= behaviour.resists(weapon)
        purposes += behaviour.openings(weapon)
    for purpose in purposes:
        damage += rolls.fate(ref, hero, purpose, saving=False, moot=damage >= left, key=str(at))
    return max(0, damage)


def _calls_hit(ref: Referee, hero: Hero, fight: Fight) -> bool:
    price = int("called-hit" not in hero.calling.stunts)
    if fight.called is not None or hero.xp < price:
        return False
    note = "1 less damage, for an extra die against this foe from now on"
    option = Option("called-hit", "Make it a called hit", note, Amounts(xp=price))
    if not ref.offer("fight.called-hit-offer", [option], saving=False):
        return False
    hero.xp -= price
    fight.called = fight.target
    ref.note("fight.called-hit", foe=fight.foe(fight.target))
    return True
