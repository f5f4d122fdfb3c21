"""The hero's one action: before the fight, and at the end of each round."""

from collections.abc import Callable, Iterator

from rules.combat import blows
from rules.combat.fight import Fight, attack_test
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.hero import magic, pack, pools, rolls
from rules.hero.classes import SPELLS
from rules.hero.hero import Hero
from rules.hero.items import Flask, Item
from rules.hero.magic import Casting
from rules.hero.pools import Test
from rules.hero.remedies import remedies
from rules.text.mentions import sentence

_BATTLE_SPELLS = tuple(spell for spell in SPELLS.values() if spell.damage or spell.ward or spell.lasts)


def opening_attacks(hero: Hero, fight: Fight, let_fly: Callable[[Item], None]) -> Iterator[Move]:
    """`let_fly` takes a thrown weapon out of the hero's hands."""
    monster = fight.monsters[fight.target]
    price = int("ambush" not in hero.calling.stunts)
    weapon = hero.gear.weapon
    if hero.xp >= price and not monster.powers.watchful:
        # Whoever may ambush, by class or for 1 XP, gets the reroll of the classes that do.
        purpose = f"Ambush {fight.the(fight.target)}"
        test = attack_test(hero, monster, weapon, "melee-combat", purpose, classes=(hero.class_,))
        yield _attack("ambush", "Ambush", "eye-off", hero, fight, weapon, test, price=price)
    for at, item in pack.distinct(hero.items):
        form = item.type.weapon
        if not form or not (form.ranged or form.thrown):
            continue
        if not hero.can_reach(item) or hero.gear.hampered(item):
            continue
        test = attack_test(hero, monster, item, "ranged-combat", f"Take aim at {fight.the(fight.target)}")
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
    for casting in magic.castings(hero, _BATTLE_SPELLS):
        spell = casting.spell
        idle = spell.id in hero.spells_up or (spell.ward and hero.ward >= spell.ward)
        if not idle and (not spell.burns or any(monster.is_any(spell.burns) for monster in standing)):
            act, hint = do(_cast, hero, fight, casting), f"{sentence(casting.hint)}. {spell.text}"
            yield Move(casting.id, casting.label, act, hint, "sparkles", "quick", about=f"spell/{spell.id}")
    target = fight.monsters[fight.target]
    for item in {item.kind: item for item in hero.items if item.type.flask and hero.can_reach(item)}.values():
        flask = item.type.flask
        if flask and (not flask.only or flask.only in target.types):
            act = do(_hurl, hero, fight, item, flask)
            label = f"Throw the {item.noun}"
            yield Move(
                f"flask:{item.kind}", label, act, item.effect, item.type.icon, "quick", about=item.about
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
            ref.note("You miss, and lose nothing by it.")
        if let_fly and weapon:
            let_fly(weapon)

    pool = pools.pool_for(hero, test)
    hint = f"{'1 XP, then a' if price else 'A'} free blow first: {pool.summary}"
    return Move(key, label, act, hint, icon, "more" if price else "main", given_chance=pool.chance)


def _cast(ref: Referee, hero: Hero, fight: Fight, casting: Casting) -> None:
    spell = casting.spell
    counters = fight.monsters[fight.target].powers.counters if spell.damage else 0
    if not rolls.lands(ref, hero, casting, counters):
        return
    if spell.damage:
        blows.wound(ref, fight, fight.target, spell.damage, f"Your {spell.name} strikes")
    hero.ward = max(hero.ward, spell.ward)
    if spell.lasts:
        hero.spells_up += (spell.id,)


def _hurl(ref: Referee, hero: Hero, fight: Fight, item: Item, flask: Flask) -> None:
    pack.use_up(hero, item)
    blows.wound(ref, fight, fight.target, flask.damage, f"The {item.noun} splashes", flask.energy)
