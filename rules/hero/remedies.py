"""Salves, potions and healing spells, as moves. They are the same in a fight and out of one."""

from collections.abc import Iterator

from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.hero import health, magic, pack
from rules.hero.hero import Hero
from rules.hero.items import Dose, Item
from rules.hero.magic import Casting
from rules.hero.traits import CONDITIONS

_HEALING = magic.spells_that(heals=1)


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
            act = do(_take, hero, item, dose)
            yield Move(
                f"use:{item.kind}",
                f"Use the {item.noun}",
                act,
                note=f"{item.effect}, at half rate"
                if dose.vitality and hero.gear.half_healing
                else item.effect,
                icon=item.type.icon,
                group="quick",
                about=item.about,
            )
    for casting in magic.castings(hero, _HEALING):
        # With no Will left, Cure would cost the very point that it restores.
        if hero.healable and (casting.item or hero.will):
            hint = f"{health.healing(hero, casting.spell.heals)} for {casting.hint}"
            yield Move(casting.id, casting.label, do(_heal, hero, casting), hint, "heart-plus", "quick")
        for disease in diseases:
            hint = f"Ends {CONDITIONS[disease].name.lower()} for {casting.hint}"
            act = do(_cure, hero, casting, disease)
            yield Move(f"{casting.id}:{disease}", casting.label, act, hint, "heart-plus", "quick")


def _take(ref: Referee, hero: Hero, item: Item, dose: Dose) -> None:
    pack.use_up(hero, item)
    ref.note(f"You use the {item.noun}.")
    health.restore(ref, hero, dose.vitality, dose.will)
    if dose.cures:
        health.relieve(ref, hero, health.ailments(hero, "disease")[0])


def _heal(ref: Referee, hero: Hero, casting: Casting) -> None:
    magic.cast(ref, hero, casting)
    health.restore(ref, hero, casting.spell.heals)


def _cure(ref: Referee, hero: Hero, casting: Casting, disease: str) -> None:
    magic.cast(ref, hero, casting)
    health.relieve(ref, hero, disease)
