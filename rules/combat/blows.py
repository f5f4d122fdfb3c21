"""Hits given and taken."""

from rules.combat.fight import Fight, save_test
from rules.combat.monsters import Monster
from rules.combat.specials import Assault
from rules.combat.threat import doomed
from rules.engine.questions import Option
from rules.engine.referee import Referee
from rules.hero import health, rolls
from rules.hero.classes import Energy
from rules.hero.gear import traits_of
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.pools import Test
from rules.text.grammar import count
from rules.text.mentions import sentence

_CALL = "Make it a called hit"


def strike(ref: Referee, hero: Hero, fight: Fight, weapon: Item | None, *, in_melee: bool = False) -> None:
    """The hero's weapon has hit the target."""
    at = fight.target
    damage = _weapon_damage(ref, hero, fight.monsters[at], weapon, fight.foes[at].vitality)
    if in_melee and ref.attended and 0 < damage < fight.foes[at].vitality and _calls_hit(ref, hero, fight):
        damage -= 1
    wound(ref, fight, at, damage, "You hit")
    if damage and traits_of(weapon).drains:
        health.restore(ref, hero, 1)


def wound(ref: Referee, fight: Fight, at: int, damage: int, says: str, energy: Energy | None = None) -> None:
    monster, foe = fight.monsters[at], fight.foes[at]
    if energy and energy == monster.powers.weakness:
        damage *= 2
    left = max(0, foe.vitality - damage)
    if damage and monster.powers.mends == "unburned":
        fight.change(at, vitality=left, hurt=True, burned=foe.burned or energy == "fire")
    elif damage:
        fight.change(at, vitality=left)
    ending = f" for {damage}{'' if left else ', and that is the end of it'}" if damage else ", to no effect"
    ref.note(f"{says} {fight.the(at)}{ending}.")


def take_hit(ref: Referee, hero: Hero, fight: Fight, at: int) -> None:
    monster = fight.monsters[at]
    powers = monster.powers
    if fight.touches(at):
        fight.change(at, infected=True)
        damage, says = 1, "lays a clammy hand on you"
    else:
        damage = powers.damage + (powers.heavy and not rolls.fate(ref, hero, "Roll with the blow"))
        says = "hits you"
    harm = Harm(monster.one, f"{sentence(fight.the(at))} {says}", damage, energy=powers.energy)
    lost = health.hurt(ref, hero, harm)
    if not hero.alive:
        return
    if powers.drains and lost:
        mend(ref, fight, at)
    if (venom := powers.venom) and not hero.gear.immune:
        doses = fight.foes[at].doses
        # A sting can poison with every hit. A bite is sure to, but only once.
        poisoned = not rolls.fate(ref, hero, "Avoid the sting", venom.fate) if venom.fate else not doses
        if poisoned:
            fight.change(at, doses=doses + 1)
            ref.note("There is poison in the wound. It will bite when the fight is over.")
    if powers.worries:
        fight.change(at, latched=True)
    if ref.attended and doomed(hero, fight):
        ref.warn_of_death()


def suffer(ref: Referee, hero: Hero, fight: Fight, at: int, name: str, assault: Assault) -> None:
    monster = fight.monsters[at]
    if (assault.gaze and fight.eyes_shut) or (assault.lingers and fight.foes[at].dispelled):
        return
    purpose = f"Save against {name}"
    if assault.save and rolls.attempt(ref, hero, save_test(monster, assault.save, purpose)):
        return
    if assault.fate and rolls.fate(ref, hero, purpose, assault.fate):
        return
    says = f"{sentence(fight.the(at))} {assault.says}"
    if assault.spell and ref.attended and health.dispelled(ref, hero, says):
        if assault.lingers:
            fight.change(at, dispelled=True)
        return
    if assault.dazes:
        _daze(ref, hero, says, assault)
    elif assault.hides:
        fight.change(at, hidden=True)
        ref.note(f"{says}: you are hindered against it until you pass a melee test.")
    else:
        health.hurt(ref, hero, Harm(monster.one, says, assault.vitality, assault.will, assault.energy))


def mend(ref: Referee, fight: Fight, at: int) -> None:
    monster, foe = fight.monsters[at], fight.foes[at]
    if foe.vitality < monster.vitality:
        fight.change(at, vitality=foe.vitality + 1)
        ref.note(f"{sentence(fight.the(at))} regains 1 Vitality.")


def poison_lands(ref: Referee, hero: Hero, fight: Fight) -> None:
    """However the fight ended."""
    for at, (monster, foe) in enumerate(zip(fight.monsters, fight.foes, strict=True)):
        if foe.doses and (venom := monster.powers.venom) and hero.alive:
            says = f"{sentence(fight.the(at))}'s poison bites"
            harm = Harm(f"{monster.one}'s poison", says, venom.vitality * foe.doses, venom.will, "poison")
            health.hurt(ref, hero, harm)


def diseases_take_hold(ref: Referee, hero: Hero, fight: Fight) -> None:
    for monster, foe in zip(fight.monsters, fight.foes, strict=True):
        infection, fusion = monster.powers.infection, monster.powers.fusion
        if fusion and foe.fused:
            health.afflict(ref, hero, fusion.disease)
        if infection and foe.infected and not hero.gear.immune:
            test = Test(infection.save.ability, infection.save.difficulty, "Fight off the infection")
            if not rolls.attempt(ref, hero, test):
                health.afflict(ref, hero, infection.disease)


def _daze(ref: Referee, hero: Hero, says: str, assault: Assault) -> None:
    washed = assault.washes_off and hero.find("waterskin")
    lost = 1 if washed else rolls.choose(ref, "Rounds lost", range(1, assault.dazes + 1))
    hero.dazed = max(hero.dazed, lost)
    ref.note(
        f"{says}: you cannot act for {count(lost, 'round')}{', while you wash it off' if washed else ''}."
    )


def _weapon_damage(ref: Referee, hero: Hero, monster: Monster, weapon: Item | None, left: int) -> int:
    """`left` is the foe's Vitality. Once the blow is sure to take it all, no reroll is offered."""
    traits = traits_of(weapon)
    form = weapon.type.weapon if weapon else None
    resisted = _resists(monster, weapon)
    damage = 1 + traits.damage + monster.is_any(traits.bane) - resisted
    for applies, purpose in (
        (form and form.heavy, "Put your weight behind it"),
        ("strength" in hero.spells_up, "Strength"),
        (form and monster.powers.brittle in (form.edge, "any"), "Shatter it"),
        (resisted, "Make the blow tell"),
    ):
        if applies:
            damage += rolls.fate(ref, hero, purpose, saving=False, moot=damage >= left)
    return damage


def _resists(monster: Monster, weapon: Item | None) -> bool:
    if monster.powers.resists_unless is None:
        return False
    traits = traits_of(weapon)
    form = weapon.type.weapon if weapon else None
    blunt = form is not None and form.edge == "bludgeoning"
    qualities = {"enchanted": traits.enchanted, "silver": traits.silver, "bludgeoning": blunt}
    return not any(qualities[quality] for quality in monster.powers.resists_unless)


def _calls_hit(ref: Referee, hero: Hero, fight: Fight) -> bool:
    price = int("called-hit" not in hero.calling.stunts)
    if fight.called is not None or hero.xp < price:
        return False
    hint = f"1 less damage{' and 1 XP' if price else ''}, for an extra die against this foe from now on"
    if not ref.offer(_CALL, [Option("called-hit", _CALL, hint)], saving=False):
        return False
    hero.xp -= price
    fight.called = fight.target
    ref.note(f"You spoil {fight.the(fight.target)}'s guard.")
    return True
