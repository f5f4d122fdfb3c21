"""What points and watches share: a day's allowance of effort, spent on hexes, with nights in between."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from rules.campaign import calendar, today
from rules.campaign.game import Game
from rules.campaign.march import Footing, March
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes, Trouble
from rules.hero import health
from rules.hero.traits import ConditionKind
from rules.text.grammar import listed
from rules.travel import arrival, rations
from rules.travel.terrain import Brings, least_effort, roll_day, vehicle
from rules.world.hexes import Hex


class Pace(ABC):
    @abstractmethod
    def effort(self, game: Game, spot: Hex) -> int:
        """For the whole of a neighbouring hex, on foot."""

    @abstractmethod
    def allowance(self, game: Game, march: March) -> int:
        """For the whole of that day."""

    @abstractmethod
    def price(self, effort: int) -> Amounts:
        """In the procedure's own unit."""

    @abstractmethod
    def morning(self, ref: Referee, game: Game) -> None:
        """Once a day, after the ration has been eaten or missed."""

    @abstractmethod
    def first_steps(self, ref: Referee, game: Game) -> None:
        """Once on each day of travel."""

    @abstractmethod
    def night(self, ref: Referee, game: Game) -> int:
        """A night in the wilds. Returns the effort that it takes from the next day."""

    def bound_for(self, game: Game, spot: Hex) -> March:
        """Today's march, with whatever going that way adds to it."""
        return today.march(game)

    def left(self, game: Game, march: March | None = None) -> int:
        march = march or today.march(game)
        return max(0, self.allowance(game, march) - march.spent)

    def owed(self, game: Game, spot: Hex) -> int:
        footing = today.footing(game)
        speed = 2 if vehicle(game.hero, game.world.terrain[spot], arrival.by_road(game, spot)) else 1
        return max(0, self.effort(game, spot) // speed - (footing.crossed if footing.toward == spot else 0))

    def overnight(self, game: Game, spot: Hex, owed: int) -> bool:
        """Whether a step is more than is left of today."""
        return owed > self.left(game, self.bound_for(game, spot))

    def length(self, game: Game, steps: Sequence[Hex]) -> Amounts:
        """By the hero's map. A road or a mount that helps at first is taken to help all the way."""
        march, effort = self.bound_for(game, steps[0]), self.owed(game, steps[0]) + least_effort(game, steps)
        over = max(0, effort - self.left(game, march))
        later = replace(march, forced=False) if len(steps) > 1 else March()
        return self.price(effort)._replace(days=ceil(over / self.allowance(game, later)) if over else 0)

    def cross(self, ref: Referee, game: Game, spot: Hex) -> bool:
        """Spend what the hex costs, camping on the way if need be. False if something interrupts."""
        while True:
            if self.left(game, self.bound_for(game, spot)) or not self.owed(game, spot):
                if not (self.rise(ref, game) and self._set_off(ref, game)):
                    return False
                if self._walk(game, spot):
                    return True
            if not self.sleep(ref, game):
                return False

    def reach(self, ref: Referee, game: Game, spot: Hex) -> Brings:
        """Enter the hex. The day's first one brings the book's roll on its terrain's table."""
        by_road = arrival.by_road(game, spot)
        arrival.enter_hex(ref, game, spot)
        today.change(game, footing=Footing(spot))
        return self._roll_day(ref, game, by_road)

    def rise(self, ref: Referee, game: Game) -> bool:
        """Before anything that takes time. False if the morning kills."""
        rations.eat(game)
        if not today.march(game).risen:
            today.change(game, risen=True)
            self.morning(ref, game)
        return game.hero.alive

    def sleep(self, ref: Referee, game: Game) -> bool:
        """End the day. False if the night does not pass quietly."""
        hero, delay = game.hero, 0
        if self.rise(ref, game) and not game.settlement:
            brings = self._roll_day(ref, game, False) if today.march(game).walked else None
            if hero.alive:
                arrival.happen(ref, game, brings)
                delay = self.night(ref, game)
        if not hero.alive:
            return False
        march = today.march(game)
        overrun = max(0, march.spent - self.allowance(game, march))
        calendar.pass_days(ref, game)
        today.spend(game, overrun + delay)
        return not game.stack

    def occupy(self, ref: Referee, game: Game, effort: int) -> bool:
        """Spend effort in this hex, tomorrow's if today has none. False if something interrupts."""
        if not ((self.left(game) or self.sleep(ref, game)) and self.rise(ref, game)):
            return False
        today.change(game, busy=True)
        today.spend(game, effort)
        return True

    def whole_day(self, ref: Referee, game: Game) -> bool:
        """Make ready for something that takes all day, which means tomorrow if today has been started."""
        return (not today.march(game).busy or self.sleep(ref, game)) and self.rise(ref, game)

    def whole_day_price(self, game: Game) -> Amounts:
        return Amounts(days=2 if today.march(game).busy else 1)

    def rest_move(self, game: Game) -> Iterator[Move]:
        hero, march = game.hero, today.march(game)
        weary = [game.ruleset[ConditionKind][kind].name.lower() for kind in health.ailments(hero, "fatigue")]
        if not (hero.strain or weary):
            return
        if march.risen and not march.busy:
            fed = march.fed or rations.provided(game) or bool(rations.carried(hero))
        else:
            fed = not rations.runs_out(game, overnight=march.busy)
        price = self.whole_day_price(game)
        if fed:
            stakes = Stakes(price._replace(food=1), gain=Amounts(will=min(hero.strain, 1)))
        else:
            stakes = Stakes(price, troubles=(Trouble("hunger"),))
        yield Move(
            "camp",
            "Rest all tomorrow" if march.busy else "Rest for a day",
            do(self._rest, game),
            f"No longer {listed(weary)}" if weary else "",
            "tent",
            "quick",
            "" if fed or weary else "You need food to rest. Try foraging.",
            role="rest",
            stakes=stakes,
        )

    def _rest(self, ref: Referee, game: Game) -> None:
        if today.march(game).busy and not self.sleep(ref, game):
            return
        # Before the morning can take its toll, or resting would cost the very Will that it restores.
        health.relieve_all(ref, game.hero, "fatigue")
        if self.rise(ref, game):
            ref.tell("camp.idled")
            health.restore(ref, game.hero, will=int(today.march(game).fed))
            ref.chronicle("camp.rested", place=game.place_name)
            self.sleep(ref, game)

    def _set_off(self, ref: Referee, game: Game) -> bool:
        """False if the day's first steps kill."""
        if not today.march(game).walked:
            today.change(game, walked=True, busy=True)
            self.first_steps(ref, game)
        return game.hero.alive

    def _walk(self, game: Game, spot: Hex) -> bool:
        """As far as today allows. True if that is all the way."""
        game.campaign.march = self.bound_for(game, spot)
        footing, owed = today.footing(game), self.owed(game, spot)
        effort = min(owed, self.left(game))
        crossed = effort + (footing.crossed if footing.toward == spot else 0)
        today.spend(game, effort)
        today.change(game, footing=Footing(footing.hex, spot, crossed, footing.lost))
        return effort == owed

    def _roll_day(self, ref: Referee, game: Game, by_road: bool) -> Brings:
        march = today.march(game)
        if march.rolled:
            return None
        today.change(game, rolled=True)
        return roll_day(ref, game, by_road=by_road, fed=march.fed).brings


def hunger(game: Game, *, overnight: bool) -> tuple[Trouble, ...]:
    return (Trouble("hunger"),) if rations.runs_out(game, overnight=overnight) else ()
