"""Losing and regaining Vitality and Will, and catching and shedding conditions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.engine.questions import Option
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import magic, pack
from rules.hero.classes import Energy
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.magic import Casting
from rules.hero.traits import Condition, ConditionKind
from rules.text.phrases import Phrase, as_phrase


class Harm(NamedTuple):
    # For the epitaph: "a goblin".
    cause: str
    # For the stage: "The goblin hits you".
    says: Phrase | str
    vitality: int = 0
    will: int = 0
    energy: Energy | None = None


def hurt(ref: Referee, hero: Hero, harm: Harm) -> int:
    """In order: immunity, resistance, an answering spell, the Shield. Returns the blow's Vitality."""
    gear = hero.gear
    blow = max(0, harm.vitality - gear.resists[harm.energy]) if harm.energy else harm.vitality
    if (harm.energy == "poison" and gear.immune) or not (blow or harm.will):
        _report_spared(ref, hero, harm)
        return 0
    if ref.attended and _answered(ref, hero, harm, blow):
        hero.ward = hero.ward if hero.fighting else 0
        return 0

    soaked = min(blow, hero.ward)
    hero.ward = hero.ward - soaked if hero.fighting else 0
    will = min(harm.will, hero.will) if harm.will else 0
    lost = blow - soaked + harm.will - will
    hero.strain += will
    hero.wounds += lost
    if ref.attended:
        _report(ref, hero, harm, Amounts(lost, will, soaked))
    return blow - soaked


def dispelled(ref: Referee, hero: Hero, says: Phrase | str) -> bool:
    """Offer Dispel against a spell or rune as it lands."""
    casting = ref.offer(says, magic.castings_of(hero, lambda spell: spell.negates == "spell"))
    if casting:
        magic.cast(ref, hero, casting)
    return casting is not None


def restore(ref: Referee, hero: Hero, vitality: int = 0, will: int = 0) -> None:
    if vitality and hero.gear.half_healing and hero.healable:
        vitality, half = divmod(vitality + hero.half_healed, 2)
        hero.half_healed = bool(half) and vitality < hero.wounds
        if hero.half_healed:
            ref.note("health.half-rate")
    vitality, will = min(vitality, hero.healable), min(will, hero.max_will - hero.will)
    hero.wounds -= vitality
    if will:
        hero.strain = min(hero.strain, hero.max_will) - will
    if vitality or will:
        ref.note("health.regained", gain=Amounts(vitality, will))


def healing(hero: Hero, vitality: int) -> str:
    """What so much healing is worth to this hero, for a button."""
    return f"+{vitality / 2:g} Vitality (half rate)" if hero.gear.half_healing else f"+{vitality} Vitality"


def afflict(ref: Referee, hero: Hero, condition: str) -> None:
    kind = hero.ruleset[ConditionKind][condition]
    if kind.sort == "disease" and hero.gear.immune:
        ref.note("condition.resisted", condition=kind)
        return
    remove(hero, condition)
    hero.conditions += (Condition(condition, hero.day),)
    ref.note("condition.gained", condition=kind)


def start_fight_conditions(hero: Hero) -> None:
    """A fight begins, so conditions that were keeping for one can now run out."""
    hero.conditions = tuple(
        replace(held, spent=True) if hero.ruleset[ConditionKind][held.kind].keeps else held
        for held in hero.conditions
    )


def ailments(hero: Hero, sort: str) -> list[str]:
    return [held.kind for held in hero.conditions if hero.ruleset[ConditionKind][held.kind].sort == sort]


def remove(hero: Hero, *conditions: str) -> None:
    """With no report."""
    hero.conditions = tuple(held for held in hero.conditions if held.kind not in conditions)


def relieve(ref: Referee, hero: Hero, condition: str) -> None:
    if hero.suffers(condition):
        remove(hero, condition)
        kind = hero.ruleset[ConditionKind][condition]
        ref.note("condition.ended", condition=kind, words=kind.ends)


def relieve_all(ref: Referee, hero: Hero, *sorts: str) -> None:
    for sort in sorts:
        for condition in ailments(hero, sort):
            relieve(ref, hero, condition)


def worsen(ref: Referee, hero: Hero, condition: str) -> None:
    """It takes the place of any other of its sort."""
    remove(hero, *ailments(hero, hero.ruleset[ConditionKind][condition].sort))
    afflict(ref, hero, condition)


def _answered(ref: Referee, hero: Hero, harm: Harm, blow: int) -> bool:
    """Offer whatever can stop or soak this harm. True if it was stopped outright."""
    while answer := ref.offer(harm.says, list(_answers(hero, harm, blow))):
        if isinstance(answer, Casting):
            magic.cast(ref, hero, answer)
            if answer.spell.ward:
                hero.ward = answer.spell.ward
                continue
            by = answer.spell.name
        else:
            pack.use_up(hero, antidote := _antidotes(hero)[0])
            by = antidote.name
        ref.note("harm.turned", what=as_phrase(harm.says), by=by)
        return True
    return False


def _answers(hero: Hero, harm: Harm, blow: int) -> Iterator[Option | Casting]:
    yield from magic.castings_of(hero, lambda spell: spell.negates and spell.negates == harm.energy)
    if harm.energy == "poison" and (antidotes := _antidotes(hero)):
        yield Option("antidote", f"Drink the {antidotes[0].noun}", "stops the poison")
    yield from magic.castings_of(hero, lambda spell: hero.ward < min(blow, spell.ward))


def _antidotes(hero: Hero) -> list[Item]:
    return [item for item in hero.items if item.type.dose and item.type.dose.cures and hero.can_reach(item)]


def _report_spared(ref: Referee, hero: Hero, harm: Harm) -> None:
    guards = [
        name
        for name, traits in hero.gear.sources
        if harm.energy and (traits.resists == harm.energy or (traits.immune and harm.energy == "poison"))
    ]
    ref.note("harm.turned" if guards else "harm.none", what=as_phrase(harm.says), by=guards)


def _report(ref: Referee, hero: Hero, harm: Harm, lost: Amounts) -> None:
    ref.note("harm.taken", what=as_phrase(harm.says), lost=lost)
    if not hero.alive:
        hero.slain_by = hero.slain_by or harm.cause
        ref.warn_of_death()
