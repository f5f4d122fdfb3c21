"""The hero's one action, before the fight and at the end of each round: a spell, a flask or a remedy."""

from collections.abc import Iterator

from rules.combat import blows
from rules.combat.fight import Fight
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Stakes
from rules.hero import magic, pack, rolls
from rules.hero.classes import Spell
from rules.hero.hero import Hero
from rules.hero.items import Flask, Item
from rules.hero.magic import Casting
from rules.hero.remedies import remedies
from rules.text.mentions import sentence
from rules.text.phrases import phrase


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
