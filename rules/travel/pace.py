"""What points and watches share: a day's allowance of effort, spent on hexes, with nights in between."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from rules.campaign import calendar, today
from rules.campaign.game import Game
from rules.campaign.march import Footing, March
from rules.campaign.tellings import TELLINGS, retell
from rules.engine.moves import Move, do
from rules.engine.referee import Referee
from rules.hero import health, sickness
from rules.hero.hero import Hero
from rules.hero.traits import CONDITIONS
from rules.text.grammar import count, listed
from rules.travel import arrival, rations
from rules.travel.terrain import Brings, least_effort, roll_day, vehicle, will_range
from rules.world.hexes import Hex


class Toll(NamedTuple):
    will: int = 0
    vitality: int = 0
    # The days over which it is taken, in which a disease may weaken the hero.
    days: int = 0

    def kills(self, hero: Hero) -> bool:
        return self.vitality + max(0, self.will - hero.will) >= sickness.lowest_vitality(hero, self.days)


class Forecast(NamedTuple):
    """What a step would take, if nothing interrupts it."""

    effort: int
    nights: int
    warning: str
    perilous: bool


class Pace(ABC):
    @abstractmethod
    def effort(self, game: Game, spot: Hex) -> int:
        """For the whole of a neighbouring hex, on foot."""

    @abstractmethod
    def allowance(self, game: Game, march: March) -> int:
        """For the whole of that day."""

    @abstractmethod
    def toll(self, game: Game, mornings: int) -> Toll:
        """The most that hunger and fatigue can take over so many mornings."""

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
        return max(0, self.effort(game, spot) // speed - footing.crossed * (footing.toward == spot))

    def effort_along(self, game: Game, steps: Sequence[Hex]) -> int:
        return self.owed(game, steps[0]) + least_effort(game, steps)

    def days(self, game: Game, steps: Sequence[Hex]) -> int:
        """A road or a mount that helps with the first hex is taken to help all the way."""
        march = self.bound_for(game, steps[0])
        over = max(0, self.effort_along(game, steps) - self.left(game, march))
        later = replace(march, forced=False) if len(steps) > 1 else March()
        return ceil(over / self.allowance(game, later))

    def forecast(self, game: Game, spot: Hex) -> Forecast:
        hero, march, effort = game.hero, self.bound_for(game, spot), self.owed(game, spot)
        nights = self.days(game, [spot])
        mornings = _mornings(game, nights)
        # On the terrain's table: one for each night, or today's if it is still to come.
        rolls = nights or int(not march.rolled)
        fasts = rations.fasts(game, mornings)
        fed = not fasts and (march.fed or mornings > 0)
        toll = self.toll(game, mornings)
        will = toll.will + rolls * will_range(game, spot, by_road=arrival.by_road(game, spot), fed=fed)[1]
        notes = (
            f"up to {will} Will" if will else "",
            "no food" if fasts else "",
            f"{toll.vitality} Vitality" if toll.vitality else "",
        )
        return Forecast(effort, nights, ", ".join(filter(None, notes)), toll._replace(will=will).kills(hero))

    def cross(self, ref: Referee, game: Game, spot: Hex) -> bool:
        """Spend what the hex costs, camping on the way if need be. False if something interrupts."""
        while True:
            if self.left(game, self.bound_for(game, spot)) or not self.owed(game, spot):
                if not self.rise(ref, game) or not self._walk(ref, game, spot):
                    return False
                if not self.owed(game, spot):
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

    def whole_day_hint(self, game: Game) -> str:
        day = "All tomorrow" if today.march(game).busy else "All today"
        lost = self.whole_day_toll(game).vitality
        return f"{day}, and {lost} Vitality to hunger" if lost else day

    def whole_day_toll(self, game: Game) -> Toll:
        return self.toll(game, _mornings(game, today.march(game).busy))

    def dallying_kills(self, game: Game) -> bool:
        """Whether the mornings that come before an `occupy` could."""
        return self.toll(game, _mornings(game, not self.left(game))).kills(game.hero)

    def rest_move(self, game: Game) -> Iterator[Move]:
        hero, march = game.hero, today.march(game)
        weary = health.ailments(hero, "fatigue")
        if not (hero.strain or weary):
            return
        fed = (march.fed and not march.busy) or not rations.fasts(game, _mornings(game, march.busy) or 1)
        gains = ["+1 Will"] if hero.strain and fed else []
        if weary:
            gains.append(f"no longer {listed(CONDITIONS[kind].name.lower() for kind in weary)}")
        cost = self.whole_day_hint(game) + (" and a ration" if fed else "")
        hint = f"{cost}: {listed(gains) or 'no gain'}"
        refusal = "" if fed or weary else "You need food to rest. Try foraging."
        act, perilous = do(self._rest, game), self.whole_day_toll(game)._replace(will=0).kills(hero)
        yield Move("camp", "Rest for a day", act, hint, "tent", "quick", refusal, given_peril=perilous)

    def _rest(self, ref: Referee, game: Game) -> None:
        if today.march(game).busy and not self.sleep(ref, game):
            return
        # Before the morning can take its toll, or resting would cost the very Will that it restores.
        health.relieve_all(ref, game.hero, "fatigue")
        if self.rise(ref, game):
            ref.tell("You go nowhere, and do it thoroughly.")
            health.restore(ref, game.hero, will=int(today.march(game).fed))
            retell(ref, game, TELLINGS.rested)
            self.sleep(ref, game)

    def _walk(self, ref: Referee, game: Game, spot: Hex) -> bool:
        if not today.march(game).walked:
            today.change(game, walked=True, busy=True)
            self.first_steps(ref, game)
        game.campaign.march = self.bound_for(game, spot)
        footing, effort = today.footing(game), min(self.owed(game, spot), self.left(game))
        today.spend(game, effort)
        today.change_footing(game, toward=spot, crossed=effort + footing.crossed * (footing.toward == spot))
        return game.hero.alive

    def _roll_day(self, ref: Referee, game: Game, by_road: bool) -> Brings:
        march = today.march(game)
        if march.rolled:
            return None
        today.change(game, rolled=True)
        return roll_day(ref, game, by_road=by_road, fed=march.fed).brings


def _mornings(game: Game, nights: int) -> int:
    return nights + (not today.march(game).risen)


def camps(nights: int) -> str:
    return {0: "", 1: "camping on the way"}.get(nights, f"{count(nights, 'night')} on the way")
