"""Salves, potions and healing spells, as moves. They are the same in a fight and out of one."""

from collections.abc import Iterator

from rules.engine.moves import Act, Move, do
from rules.engine.referee import Referee
from rules.hero import health, magic, pack
from rules.hero.hero import Hero
from rules.hero.items import Dose, Item
from rules.hero.magic import Casting
from rules.hero.traits import ConditionKind


def remedies(hero: Hero) -> Iterator[Move]:
    """Only those that would do some good."""
    if not (hero.wounds or hero.strain or hero.conditions):
        return
    diseases = health.ailments(hero, "disease")
    for item in {item.kind: item for item in hero.items if item.type.dose and hero.can_reach(item)}.values():
        dose = item.type.dose
        if dose and (
            (dose.vitality and hero.healable) or (dose.will and hero.strain) or (dose.cures and diseases)
        ):
            act, halved = do(_take, hero, item, dose), dose.vitality and hero.gear.half_healing
            yield Move(
                f"use:{item.kind}",
                f"Use the {item.noun}",
                act,
                note=f"{item.effect}, at half rate" if halved else item.effect,
                role="use",
                icon=item.type.icon,
                group="quick",
                about=item.about,
            )
    for casting in magic.castings_of(hero, lambda spell: spell.heals):
        # With no Will left, Cure would cost the very point that it restores.
        if hero.healable and (casting.item or hero.will):
            gain = health.healing(hero, casting.spell.heals)
            yield _cast_move(casting.id, casting, do(_heal, hero, casting), gain)
        for disease in diseases:
            gain = f"Ends {hero.ruleset[ConditionKind][disease].noun}"
            yield _cast_move(f"{casting.id}:{disease}", casting, do(_cure, hero, casting, disease), gain)


def _cast_move(key: str, casting: Casting, act: Act, gain: str) -> Move:
    note = f"{gain}, for {casting.note}" if casting.note else gain
    return Move(
        key,
        casting.label,
        act,
        note,
        "heart-plus",
        "quick",
        role="cast",
        stakes=casting.stakes,
        about=casting.spell.ref,
    )


def _take(ref: Referee, hero: Hero, item: Item, dose: Dose) -> None:
    pack.use_up(hero, item)
    ref.note("item.used", item=item)
    health.restore(ref, hero, dose.vitality, dose.will)
    if dose.cures and (diseases := health.ailments(hero, "disease")):
        health.relieve(ref, hero, diseases[0])


def _heal(ref: Referee, hero: Hero, casting: Casting) -> None:
    magic.cast(ref, hero, casting)
    health.restore(ref, hero, casting.spell.heals)


def _cure(ref: Referee, hero: Hero, casting: Casting, disease: str) -> None:
    magic.cast(ref, hero, casting)
    health.relieve(ref, hero, disease)
