"""One fight as a Markov chain, from the start of one round to the start of the next."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import inf
from random import Random

from rules.combat import blows, rounds
from rules.combat.fight import Fight, Stance
from rules.combat.rounds import Step
from rules.hero.gear import traits_of
from rules.hero.hero import Hero
from rules.odds.branching import Brancher, outcomes
from rules.odds.folding import fold_foes, round_folder, spent
from rules.odds.positions import SLOT, Position, Positions
from rules.odds.solving import Budget, solve
from rules.odds.steps import Effects, Steps

WON, LOST = -1, -2
Spread = dict[Position, float]


class Chain:
    """It serves any state of the hero's harm, the foes, the round and the target. It is not thread-safe."""

    def __init__(self, hero: Hero, fight: Fight) -> None:
        self._hero = hero.copy()
        self._hero.fighting = True
        self._fight = Fight(
            monsters=fight.monsters, eyes_shut=fight.eyes_shut, called=fight.called, advantage=fight.advantage
        )
        self._positions = Positions()
        # For the caller to set. `win` and `trial` raise OverBudget when it runs out.
        self.budget = Budget(inf)
        # Asking the rules about a whole fight takes about as long as this many states.
        self._query_cost = 4 * len(fight.monsters)
        self._steps = Steps(self._hero, self._fight, self._positions, self.budget)
        self._fold_round = round_folder(fight.monsters)
        self._heals = traits_of(hero.gear.weapon).drains
        # These two are keyed by a position without the hero's harm.
        self._plans: dict[tuple[Position, Stance], list[Effects]] = {}
        self._turns: dict[Position, tuple[Position | None, Position | None]] = {}
        self._survival: dict[Position, float] = {}
        self._wins: dict[Stance, dict[Position, float]] = {}

    def __len__(self) -> int:
        """How many results it is holding."""
        known = sum(map(len, self._wins.values()))
        return known + len(self._steps) + len(self._plans) + len(self._turns) + len(self._survival)

    def win(self, hero: Hero, fight: Fight, opening: Iterable[Step], stance: Stance) -> float:
        """A charge is followed by plain attacks."""
        start, plan = self._begin(hero, fight, opening)
        spread = self._play(start, plan)
        if stance == "charge":
            charged: Spread = {}
            for position, chance in spread.items():
                ends = {position: 1.0} if position < 0 else self._round(stance, position)
                for after, share in ends.items():
                    charged[after] = charged.get(after, 0.0) + chance * share
            spread, stance = charged, "attack"
        known = self._wins.setdefault(stance, {WON: 1.0, LOST: 0.0})
        onward = partial(self._round, stance)
        return sum(
            [chance * solve(position, onward, known, self.budget) for position, chance in spread.items()]
        )

    def trial(self, hero: Hero, fight: Fight, opening: Iterable[Step], stance: Stance, dice: Random) -> bool:
        """Whether one fight, played at random through the same steps, is won."""
        position, plan = self._begin(hero, fight, opening)
        while True:
            self.budget.spend(len(plan) + 3)
            for effects in plan:
                luck = dice.random()
                for change, chance in effects[position & effects.mask].changes:
                    if (luck := luck - chance) < 0:
                        position += change
                        break
                else:
                    return False
            ends = self._end_round({position: 1.0}, 0.0)
            position = max(ends)
            if position < 0:
                return dice.random() < ends.get(WON, 0.0)
            plan = self._plan(position, stance)
            stance = "attack" if stance == "charge" else stance

    def escape(self, hero: Hero, fight: Fight) -> float:
        """The chance of living through the free hit, and then the poison."""
        start, (effects,) = self._begin(hero, fight, [(blows.take_hit, fight.target)])
        total = 0.0
        for change, chance in effects[start & effects.mask].changes:
            self._positions.put_fight(self._fight, start + change)
            total += chance * self._survives(self._aftermath() | (start + change) & SLOT)
        return total

    def _begin(self, hero: Hero, fight: Fight, steps: Iterable[Step]) -> tuple[Position, list[Effects]]:
        now = self._fight
        now.foes, now.target, now.round = fight.foes, fight.target, self._fold_round(fight.round)
        position = self._positions.of_hero(hero) | self._positions.of_fight(now)
        return position, [self._steps.effects(step, "attack", fight.target) for step in steps]

    def _round(self, stance: Stance, position: Position) -> Spread:
        return self._play(position, self._plan(position, stance))

    def _plan(self, position: Position, stance: Stance) -> list[Effects]:
        key = (position & ~SLOT, stance)
        if key not in self._plans:
            self.budget.spend(self._query_cost)
            fight = self._fight
            self._positions.put_fight(fight, position)
            fight.stance = stance
            steps = rounds.round_steps(self._hero, fight)
            self._plans[key] = [self._steps.effects(step, stance, fight.target) for step in steps]
        return self._plans[key]

    def _play(self, start: Position, plan: Sequence[Effects]) -> Spread:
        spread, lost = {start: 1.0}, 0.0
        for effects in plan:
            mask = effects.mask
            onward: Spread = {}
            for position, chance in spread.items():
                changes, death = effects[position & mask]
                lost += chance * death
                for change, share in changes:
                    after = position + change
                    onward[after] = onward.get(after, 0.0) + chance * share
            spread = onward
            self.budget.spend(len(spread))
        return self._end_round(spread, lost)

    def _end_round(self, spread: Spread, lost: float) -> Spread:
        ends = {LOST: lost}
        for position, chance in spread.items():
            harm = position & SLOT
            onward, aftermath = self._turns.get(position - harm) or self._turn(position - harm)
            if onward is None:
                lives = 1.0 if aftermath is None else self._survives(aftermath | harm)
                ends[WON] = ends.get(WON, 0.0) + chance * lives
                ends[LOST] += chance * (1 - lives)
            elif aftermath is not None and not self._survives(aftermath | self._at_best(harm)):
                ends[LOST] += chance
            else:
                ends[onward | harm] = ends.get(onward | harm, 0.0) + chance
        return ends

    def _turn(self, position: Position) -> tuple[Position | None, Position | None]:
        """The foes as the next round begins, if there is one, and the poison owed, if there is any."""
        self.budget.spend(self._query_cost)
        fight = self._fight
        self._positions.put_fight(fight, position)
        fight.retarget()
        onward = None
        if fight.foes[fight.target].standing:
            rounds.begin_round(fight)
            fight.foes, fight.round = fold_foes(fight), self._fold_round(fight.round)
            onward = self._positions.of_fight(fight)
        poisoned = any(foe.doses for foe in fight.foes)
        turn = self._turns[position] = (onward, self._aftermath() if poisoned else None)
        return turn

    def _aftermath(self) -> Position:
        fight = self._fight
        fight.foes, fight.round, fight.target = tuple(map(spent, fight.foes)), 0, 0
        return self._positions.of_fight(fight)

    def _at_best(self, harm: int) -> int:
        """A fight is given up as lost once its poison would kill however well the rest of it went."""
        if not self._heals:
            return harm
        _, *rest = self._positions.harms.in_order[harm]
        return self._positions.harms[(0, *rest)]

    def _survives(self, position: Position) -> float:
        def lives(ref: Brancher) -> bool:
            hero = self._hero.copy()
            self._positions.put_hero(hero, position)
            self._positions.put_fight(self._fight, position)
            rounds.end_fight(ref, hero, self._fight)
            return hero.alive

        if position not in self._survival:
            self.budget.spend(2 * self._query_cost)
            self._survival[position] = sum([chance for alive, chance in outcomes(lives) if alive])
        return self._survival[position]
