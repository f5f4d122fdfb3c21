"""The healer as barber-surgeon, for a disease that has to be cut out."""

from rules.engine.moves import Move, do, short_of
from rules.engine.questions import Option
from rules.engine.referee import Referee
from rules.hero import health, pools, rolls
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.hero.traits import CONDITIONS

_BEAR_IT = Test("strength", 4, "Bear the surgery")
_LOSSES = (
    Option("vitality", "The piece by the ribs", "−1 Vitality for good"),
    Option("will", "The piece behind the eyes", "−1 Will for good"),
)


def operation(hero: Hero, disease: str, price: int) -> Move:
    words, chance = pools.preview(hero, _BEAR_IT)
    hint = (
        f"{price} gold, and it is out. {words}, "
        "or you are left on 1 Vitality, or lose a point of Vitality or Will for good"
    )
    label, act = f"Have it cut out: {CONDITIONS[disease].name.lower()}", do(_operate, hero, disease, price)
    return Move(
        f"cure:{disease}",
        label,
        act,
        hint,
        "heart-plus",
        "quick",
        short_of(hero.gold, price),
        given_chance=chance,
    )


def _operate(ref: Referee, hero: Hero, disease: str, price: int) -> None:
    hero.gold -= price
    ref.tell("The healer turns out to be the barber, in a different apron. You are given a strap to bite.")
    borne = rolls.attempt(ref, hero, _BEAR_IT)
    health.relieve(ref, hero, disease)
    if borne:
        ref.tell("It comes out in one piece, heckling. You may keep the jar.")
        ref.chronicle("Had a goblin taken out by a barber, and a trim.")
        return
    ref.tell("It comes out, but it was holding on to things.")
    rolls.choose(ref, "What the surgery costs", (_leave_barely_alive, _take_vitality, _take_either))(
        ref, hero
    )
    ref.chronicle("Had a goblin taken out by a barber, along with some other things.")


def _leave_barely_alive(ref: Referee, hero: Hero) -> None:
    hero.wounds = hero.max_vitality - 1
    ref.note("You are left with 1 Vitality.")


def _take_vitality(ref: Referee, hero: Hero) -> None:
    if hero.base_vitality == 1:
        _leave_barely_alive(ref, hero)
        return
    hero.base_vitality -= 1
    hero.wounds = min(hero.wounds, hero.max_vitality - 1)
    ref.note(f"Your Vitality falls to {hero.max_vitality}, for good.")


def _take_either(ref: Referee, hero: Hero) -> None:
    if (
        hero.base_will == 1
        or ref.ask("One piece will not go back in. Which can you spare?", _LOSSES).id == "vitality"
    ):
        _take_vitality(ref, hero)
        return
    hero.base_will -= 1
    ref.note(f"Your Will falls to {hero.max_will}, for good.")
