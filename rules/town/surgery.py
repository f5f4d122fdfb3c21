"""The healer as barber-surgeon, for a disease that has to be cut out."""

from rules.engine.moves import Move, do, short_of
from rules.engine.questions import Option
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.hero import health, pools, rolls
from rules.hero.hero import Hero
from rules.hero.pools import Test
from rules.hero.traits import ConditionKind

_BEAR_IT = Test("strength", 4, "surgery.bear-it")
_LOSSES = (
    Option("vitality", "The piece by the ribs", "−1 Vitality for good"),
    Option("will", "The piece behind the eyes", "−1 Will for good"),
)


def operation(hero: Hero, disease: ConditionKind, price: int) -> Move:
    return Move(
        f"cure:{disease.id}",
        f"Have it cut out: {disease.noun}",
        do(_operate, hero, disease.id, price),
        "Fail, and you are left on 1 Vitality, or lose a point of Vitality or Will for good",
        "heart-plus",
        "quick",
        short_of(hero.gold, price),
        role="choice",
        stakes=Stakes(Amounts(gold=price), check=pools.check(hero, _BEAR_IT)),
    )


def _operate(ref: Referee, hero: Hero, disease: str, price: int) -> None:
    hero.gold -= price
    ref.tell("surgery.begun")
    borne = rolls.attempt(ref, hero, _BEAR_IT)
    health.relieve(ref, hero, disease)
    if borne:
        ref.tell("surgery.clean")
        ref.chronicle("surgery.went-well")
        return
    ref.tell("surgery.messy")
    rolls.choose(ref, "surgery.cost", (_leave_barely_alive, _take_vitality, _take_either))(ref, hero)
    ref.chronicle("surgery.went-badly")


def _leave_barely_alive(ref: Referee, hero: Hero) -> None:
    hero.wounds = hero.max_vitality - 1
    ref.note("surgery.barely-alive")


def _take_vitality(ref: Referee, hero: Hero) -> None:
    if hero.base_vitality == 1:
        _leave_barely_alive(ref, hero)
        return
    hero.base_vitality -= 1
    hero.wounds = min(hero.wounds, hero.max_vitality - 1)
    ref.note("surgery.lost-vitality", vitality=hero.max_vitality)


def _take_either(ref: Referee, hero: Hero) -> None:
    if hero.base_will == 1 or ref.ask("surgery.which", _LOSSES).id == "vitality":
        _take_vitality(ref, hero)
        return
    hero.base_will -= 1
    ref.note("surgery.lost-will", will=hero.max_will)
