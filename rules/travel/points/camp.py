"""Mornings and nights, and what a forced march does to them."""

from rules.campaign import today
from rules.campaign.game import Game
from rules.campaign.march import POINT, March
from rules.engine.referee import Referee
from rules.hero import health, pack, rolls
from rules.hero.health import Harm
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.hero.pools import Test
from rules.text.grammar import count
from rules.travel import rations
from rules.travel.pace import Pace, Toll
from rules.travel.points import hazards, reserve
from rules.world.hexes import Hex

NIGHT_HOURS = 8
_TEND = Test("riding", 3, "Tend the animals")


class Points(Pace):
    def effort(self, game: Game, spot: Hex) -> int:
        return reserve.effort(game, spot)

    def allowance(self, game: Game, march: March) -> int:
        return reserve.allowance(game, march)

    def bound_for(self, game: Game, spot: Hex) -> March:
        return reserve.bound_for(game, spot)

    def toll(self, game: Game, mornings: int) -> Toll:
        hero = game.hero
        each = hazards.exhaustion(hero, mornings) + hero.suffers("footsore")
        # Going hungry on one morning can mean exhaustion on the next.
        wasted = max(0, rations.fasts(game, mornings) - 1) * (not hero.suffers("exhausted"))
        return Toll(will=mornings * each + wasted, days=mornings)

    def rise(self, ref: Referee, game: Game) -> bool:
        if rations.eat(game):
            health.relieve_all(ref, game.hero, "hunger")
        return super().rise(ref, game)

    def morning(self, ref: Referee, game: Game) -> None:
        if reserve.foul_weather(game):
            ref.note("Foul weather: every hex costs a point more today.")
        hazards.wake(ref, game)

    def first_steps(self, ref: Referee, game: Game) -> None:
        if game.hero.suffers("footsore"):
            health.hurt(ref, game.hero, Harm("one march too many", "Your feet have not forgiven you", will=1))
            if game.hero.alive and not game.hero.suffers("overmarched"):
                health.afflict(ref, game.hero, "overmarched")

    def night(self, ref: Referee, game: Game) -> int:
        hero, march = game.hero, today.march(game)
        food = count(rations.carried(hero), "ration")
        ref.note(f"You camp in {game.place_name}, with {reserve.points(march.spent)} spent and {food} left.")
        if march.forced:
            for animal in animals(hero):
                _founder(ref, game, animal)
        untended = bool(animals(hero)) and march.walked and not rolls.attempt(ref, hero, _TEND)
        if untended:
            ref.note("A loose shoe and a grudge will take a point of your morning.")
        hazards.breathe_marsh_air(ref, game)
        if not game.stack:
            _pass_the_night(ref, game)
        return POINT * (untended + march.vigil)


PACE = Points()


def animals(hero: Hero) -> list[Item]:
    return [item for item in hero.items if item.type.carries]


def force_march(ref: Referee, game: Game) -> None:
    hero = game.hero
    today.change(game, forced=True)
    ref.tell("You look at a perfectly good place to camp, and walk past it.")
    if again := hero.suffers("footsore"):
        health.hurt(ref, hero, Harm("one march too many", "Something gives in your knee", vitality=1))
    if hero.alive:
        health.afflict(ref, hero, "worn-out" if again else "footsore")
        hazards.light_the_way(ref, hero)
        ref.chronicle("Marched on into the dark.")


def _founder(ref: Referee, game: Game, animal: Item) -> None:
    """Two faces in six put the animal in danger, and then it has its saving throw."""
    hero = game.hero
    if rolls.fate(ref, hero, f"Your {animal.noun} stands the pace", 3, saving=False):
        return
    if not rolls.attempt(ref, hero, Test("riding", 4, f"Nurse your {animal.noun} through the night")):
        pack.remove(hero, animal)
        ref.note(f"Your {animal.noun} lies down and does not get up. Its load is yours now.")
        ref.chronicle(f"Drove a good {animal.noun} too hard, and buried it in {game.place_name}.")


def _pass_the_night(ref: Referee, game: Game) -> None:
    hero = game.hero
    if rolls.fate(ref, hero, "A quiet night", 2, saving=False):
        return
    ref.note(f"Something comes in hour {ref.pick('hour', range(NIGHT_HOURS)) + 1} of the night.")
    needed = 3 if today.march(game).vigil else 4
    ready = hero.gear.unsurprised or rolls.fate(ref, hero, "Hear it coming", needed, saving=False)
    hazards.meet(ref, game, surprised=not ready)
