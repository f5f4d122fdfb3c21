"""The hero's one action: before the fight, and at the end of each round."""

from collections.abc import Callable, Iterator

from rules.combat import blows
from rules.combat.behaviours import Watchful
from rules.combat.fight import Fight, attack_test
from rules.engine.moves import Group, Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import magic, pack, pools, rolls
from rules.hero.classes import Spell
from rules.hero.hero import Hero
from rules.hero.items import Flask, Item
from rules.hero.magic import Casting
from rules.hero.pools import Test
from rules.hero.remedies import remedies
from rules.text.mentions import sentence
from rules.text.phrases import phrase


def opening_attacks(hero: Hero, fight: Fight, let_fly: Callable[[Item], None]) -> Iterator[Move]:
    """`let_fly` takes a thrown weapon out of the hero's hands."""
    target, foe = fight.target, fight.foe(fight.target)
    price = int("ambush" not in hero.calling.stunts)
    weapon = hero.gear.weapon
    if hero.xp >= price and not fight.monsters[target].having(Watchful):
        # Whoever may ambush, by class or for 1 XP, gets the reroll of the classes that do.
        purpose = phrase("fight.ambush-roll", foe=foe)
        test = attack_test(hero, fight, target, weapon, "melee-combat", purpose, classes=(hero.class_,))
        yield _attack("ambush", "Ambush", "eye-off", hero, fight, weapon, test, price=price)
    for at, item in pack.distinct(hero.items):
        form = item.type.weapon
        if not form or not (form.ranged or form.thrown):
            continue
        if not hero.can_reach(item) or hero.gear.hampered(item):
            continue
        test = attack_test(hero, fight, target, item, "ranged-combat", phrase("fight.aim-roll", foe=foe))
        if form.ranged:
            yield _attack(f"shoot:{at}", f"Shoot the {item.noun}", item.type.icon, hero, fight, item, test)
        else:
            move = _attack(
                f"throw:{at}", f"Throw the {item.noun}", item.type.icon, hero, fight, item, test, let_fly
            )
            move.note += ". You get it back if you win"
            move.refusal, move.group = pack.fatal(hero, item), "quick"
            yield move


def actions(hero: Hero, fight: Fight) -> Iterator[Move]:
    """Spells, flasks and remedies that would do something now."""
    standing = [fight.monsters[at] for at in fight.standing]
    spells = (spell for spell in hero.ruleset[Spell].values() if spell.damage or spell.ward or spell.lasts)
    for casting in magic.castings(hero, spells):
        spell = casting.spell
        idle = spell.id in hero.spells_up or (spell.ward and hero.ward >= spell.ward)
        if not idle and (not spell.burns or any(monster.is_any(spell.burns) for monster in standing)):
            yield Move(
                casting.id,
                casting.label,
                do(_cast, hero, fight, casting),
                note=f"{sentence(casting.note)}. {spell.text}" if casting.note else spell.text,
                icon="sparkles",
                group="quick",
                role="cast",
                stakes=Stakes(casting.price),
                about=spell.ref,
            )
    target = fight.monsters[fight.target]
    for item in {item.kind: item for item in hero.items if item.type.flask and hero.can_reach(item)}.values():
        flask = item.type.flask
        if flask and (not flask.only or flask.only in target.types):
            yield Move(
                f"flask:{item.kind}",
                f"Throw the {item.noun}",
                do(_hurl, hero, fight, item, flask),
                note=item.effect,
                icon=item.type.icon,
                group="quick",
                role="use",
                stakes=Stakes(uses=(item.noun,)),
                about=item.ref,
            )
    yield from remedies(hero)


def _attack(
    key: str,
    label: str,
    icon: str,
    hero: Hero,
    fight: Fight,
    weapon: Item | None,
    test: Test,
    let_fly: Callable[[Item], None] | None = None,
    price: int = 0,
) -> Move:
    def act(ref: Referee) -> None:
        hero.xp -= price
        if rolls.attempt(ref, hero, test):
            blows.strike(ref, hero, fight, weapon)
        else:
            ref.note("fight.missed-opening")
        if let_fly and weapon:
            let_fly(weapon)

    stakes = Stakes(Amounts(xp=price), check=pools.check(hero, test))
    group: Group = "more" if price else "main"
    return Move(key, label, act, "A free blow first", icon, group, role="strike", stakes=stakes)


def _cast(ref: Referee, hero: Hero, fight: Fight, casting: Casting) -> None:
    spell = casting.spell
    counters = fight.monsters[fight.target].counters if spell.damage else ()
    if not rolls.lands(ref, hero, casting, counters):
        return
    if spell.damage:
        blows.wound(ref, fight, fight.target, spell.damage, phrase("fight.by-spell", spell=spell))
    hero.ward = max(hero.ward, spell.ward)
    if spell.lasts:
        hero.spells_up += (spell.id,)


def _hurl(ref: Referee, hero: Hero, fight: Fight, item: Item, flask: Flask) -> None:
    pack.use_up(hero, item)
    blows.wound(ref, fight, fight.target, flask.damage, phrase("fight.by-flask", item=item), flask.energy)
