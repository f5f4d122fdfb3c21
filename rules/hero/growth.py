"""Earning experience, and spending it on the sheet."""

from collections.abc import Iterator

from rules.engine.moves import Move, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero.classes import Ability, Spell
from rules.hero.hero import MOST_SCORE, Hero
from rules.text.phrases import Phrase, as_phrase

WILL_COST = 6
VITALITY_COST = 12


def credit(hero: Hero, xp: int) -> None:
    """For a caller that tells of it."""
    hero.xp += xp
    hero.xp_earned += xp


def earn(ref: Referee, hero: Hero, xp: int, deed: Phrase | str = "") -> None:
    if xp:
        credit(hero, xp)
        if deed:
            ref.note("xp.earned-for", xp=xp, deed=as_phrase(deed))
        else:
            ref.note("xp.earned", xp=xp)


def advances(hero: Hero) -> Iterator[Move]:
    for score, base, cost, rule, icon in (
        ("Vitality", hero.base_vitality, VITALITY_COST, _gain_vitality, "heart"),
        ("Will", hero.base_will, WILL_COST, _gain_will, "brain"),
    ):
        if base < MOST_SCORE:
            yield Move(
                f"raise:{score.lower()}",
                f"+1 {score}",
                do(rule, hero),
                "Refills it",
                icon,
                "sheet",
                short_of(hero.xp, cost, "XP"),
                role="train",
                stakes=Stakes(price=Amounts(xp=cost)),
            )


def learn(ref: Referee, hero: Hero, ability: str) -> None:
    if ability not in hero.calling.abilities + hero.trained:
        hero.trained += (ability,)
        ref.note("growth.ability", ability=hero.ruleset[Ability][ability])


def learn_spell(ref: Referee, hero: Hero, spell: str) -> None:
    if spell not in hero.spells:
        hero.spells += (spell,)
        ref.note("growth.spell", spell=hero.ruleset[Spell][spell])


def entitle(ref: Referee, hero: Hero, title: str) -> None:
    if title not in hero.titles:
        hero.titles += (title,)
        ref.note("growth.title", title=title)


def _gain_vitality(ref: Referee, hero: Hero) -> None:
    hero.xp -= VITALITY_COST
    hero.base_vitality += 1
    hero.wounds = 0
    ref.note("growth.vitality", vitality=hero.max_vitality)
    ref.chronicle("growth.hardier", nth=hero.base_vitality)


def _gain_will(ref: Referee, hero: Hero) -> None:
    hero.xp -= WILL_COST
    hero.base_will += 1
    hero.strain = 0
    ref.note("growth.will", will=hero.max_will)
    ref.chronicle("growth.bolder", nth=hero.base_will)
