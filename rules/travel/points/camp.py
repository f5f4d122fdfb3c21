"""Mornings and nights, and what a forced march does to them."""

from rules.campaign import today
from rules.campaign.game import Game
from rules.campaign.march import POINT, March
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import health, pack, rolls
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.pools import Test
from rules.text.phrases import phrase
from rules.travel import rations
from rules.travel.pace import Pace
from rules.travel.points import hazards, reserve
from rules.world.hexes import Hex

NIGHT_HOURS = 8
_TEND = Test("riding", 3, "camp.tend")


class Points(Pace):
    def effort(self, game: Game, spot: Hex) -> int:
        return reserve.effort(game, spot)

    def allowance(self, game: Game, march: March) -> int:
        return reserve.allowance(game, march)

    def bound_for(self, game: Game, spot: Hex) -> March:
        return reserve.bound_for(game, spot)

    def price(self, effort: int) -> Amounts:
        return Amounts(points=effort / POINT)

    def rise(self, ref: Referee, game: Game) -> bool:
        if rations.eat(game):
            health.relieve_all(ref, game.hero, "hunger")
        return super().rise(ref, game)

    def sleep(self, ref: Referee, game: Game) -> bool:
        quiet = super().sleep(ref, game)
        if not ref.attended:
            today.change(game, feared_foul=True)
        return quiet

    def morning(self, ref: Referee, game: Game) -> None:
        if reserve.foul_weather(game):
            ref.note("points.foul-weather")
        hazards.wake(ref, game)

    def first_steps(self, ref: Referee, game: Game) -> None:
        if game.hero.suffers("footsore"):
            health.hurt(ref, game.hero, Harm("one march too many", "march.sore-feet", will=1))
            if game.hero.alive and not game.hero.suffers("overmarched"):
                health.afflict(ref, game.hero, "overmarched")

    def night(self, ref: Referee, game: Game) -> int:
        hero, march = game.hero, today.march(game)
        if ref.attended:
            spent, food = march.spent / POINT, rations.carried(hero)
            ref.note("camp.for-the-night", place=game.place_name, points=spent, food=food)
        if march.forced:
            for animal in animals(hero):
                _founder(ref, game, animal)
        untended = bool(animals(hero)) and march.walked and not rolls.attempt(ref, hero, _TEND)
        if untended:
            ref.note("camp.untended")
        hazards.breathe_marsh_air(ref, game)
        if ref.attended and not game.stack:
            _pass_the_night(ref, game)
        return POINT * (untended + march.vigil)


PACE = Points()


def animals(hero: Hero) -> list[Item]:
    return [item for item in hero.items if item.type.carries]


def force_march(ref: Referee, game: Game) -> None:
    hero = game.hero
    today.change(game, forced=True)
    ref.tell("march.forced")
    if again := hero.suffers("footsore"):
        health.hurt(ref, hero, Harm("one march too many", "march.knee", vitality=1))
    if hero.alive:
        health.afflict(ref, hero, "worn-out" if again else "footsore")
        hazards.light_the_way(ref, hero)
        ref.chronicle("march.into-the-dark", place=game.place_name)


def _founder(ref: Referee, game: Game, animal: Item) -> None:
    """Two faces in six put the animal in danger, and then it has its saving throw."""
    hero = game.hero
    stamina, nursing = phrase("march.stamina", animal=animal), phrase("march.nurse", animal=animal)
    if rolls.fate(ref, hero, stamina, 3, saving=False, key=animal.kind):
        return
    # One that lives has still to be tended, which can cost a point.
    if not rolls.attempt(ref, hero, Test("riding", 4, nursing, key=animal.kind, two_edged=True)):
        pack.remove(hero, animal)
        ref.note("march.foundered", animal=animal)
        ref.chronicle("march.buried", animal=animal, place=game.place_name)


def _pass_the_night(ref: Referee, game: Game) -> None:
    hero = game.hero
    if rolls.fate(ref, hero, "camp.quiet-night", 2, saving=False):
        return
    ref.note("camp.disturbed", hour=ref.pick("hour", range(NIGHT_HOURS)) + 1)
    needed = 3 if today.march(game).vigil else 4
    ready = hero.gear.unsurprised or rolls.fate(ref, hero, "camp.hear-it", needed, saving=False)
    hazards.meet(ref, game, surprised=not ready)
