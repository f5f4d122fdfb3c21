"""One fight as a Markov chain, from the start of one round to the start of the next."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import inf
from random import Random

from rules.combat import aftermath, blows, rounds
from rules.combat.fight import Fight, Stance
from rules.combat.steps import Step
from rules.hero.gear import traits_of
from rules.hero.hero import Hero
from rules.odds.folding import fold_foes, round_folder
from rules.odds.positions import HERO, SLOT, Position, Positions
from rules.odds.solving import Budget, Value, added, solve
from rules.odds.steps import Transitions
from rules.odds.watching import Watcher

# Endings are below zero. A win is LOST less the Vitality left. DOOMED is a loss that takes no more rounds.
DOOMED, LOST = -1, -2
_NO_FOES = -1
Spread = dict[Position, float]
# For the next round, and for all that follow it.
Stances = tuple[Stance, Stance]


class Chain:
    """It serves any state of the hero's harm, the foes, the round and the target. It is not thread-safe."""

    def __init__(self, hero: Hero, fight: Fight) -> None:
        self._hero = hero.copy()
        self._hero.fighting = True
        self._fight = Fight(
            monsters=fight.monsters,
            eyes_shut=fight.eyes_shut,
            called=fight.called,
            advantage=fight.advantage,
            aim=fight.aim,
        )
        self._positions = Positions()
        # For the caller to set. `expect` and `trial` raise OverBudget when it runs out.
        self.budget = Budget(inf)
        # Asking the rules about a whole fight takes about as long as this many states.
        self._query_cost = 4 * len(fight.monsters)
        self._watcher = Watcher(self._hero, self._fight, self._positions)
        self._effects: dict[tuple[Step, Stance], Transitions] = {}
        self._dues = self._effects_of(aftermath.dues_steps(self._fight), "attack")
        self._fold_round = round_folder(fight)
        self._heals = traits_of(hero.gear.weapon).drains
        self._line_ups: dict[tuple[object, ...], list[Transitions]] = {}
        # These two are keyed by a position without the hero's slots.
        self._plans: dict[tuple[Position, Stance], list[Transitions]] = {}
        self._turns: dict[Position, Position] = {}
        self._survival: dict[Position, Spread] = {}
        self._full = hero.max_vitality
        self._endings: dict[Position, Value] = {
            LOST - left: (1.0, left, 0.0) for left in range(1, self._full + 1)
        }
        self._endings |= {LOST: (0.0, 0.0, 0.0), DOOMED: (0.0, 0.0, -1.0)}
        self._wins: dict[Stance, dict[Position, Value]] = {}

    def __len__(self) -> int:
        """How many results it is holding."""
        known = sum(map(len, self._wins.values())) + sum(len(each.known) for each in self._effects.values())
        return known + len(self._plans) + len(self._turns) + len(self._survival)

    def expect(self, hero: Hero, fight: Fight, opening: Iterable[Step], stances: Stances) -> Value:
        start, plan = self._begin(hero, fight, opening)
        spread, (first, later) = self._end_round(*self._play(start, plan)), stances
        value = (0.0, 0.0, 0.0)
        if first != later:
            value = (0.0, 0.0, sum(chance for position, chance in spread.items() if position >= 0))
            fought: Spread = {}
            for position, chance in spread.items():
                ends = {position: 1.0} if position < 0 else self._round(first, position)
                for after, share in ends.items():
                    fought[after] = fought.get(after, 0.0) + chance * share
            spread = fought
        if later not in self._wins:
            self._wins[later] = dict(self._endings)
        known, onward = self._wins[later], partial(self._round, later)
        for position, chance in spread.items():
            value = added(value, chance, solve(position, onward, known, self.budget))
        return value

    def trial(
        self, hero: Hero, fight: Fight, opening: Iterable[Step], stances: Stances, dice: Random
    ) -> bool:
        """Whether one fight, played at random through the same steps, is won."""
        position, plan = self._begin(hero, fight, opening)
        stance, later = stances
        while True:
            self.budget.spend(len(plan) + 3)
            for effects in plan:
                luck = dice.random()
                for change, chance in effects.on(position).changes:
                    if (luck := luck - chance) < 0:
                        position += change
                        break
                else:
                    return False
            ends = self._end_round({position: 1.0}, 0.0)
            position = max(ends)
            if position < 0:
                return dice.random() >= ends[LOST]
            if self._doomed(position):
                return False
            plan, stance = self._plan(position, stance), later

    def escape(self, hero: Hero, fight: Fight) -> float:
        """The chance of living through the free hit, and then the poison."""
        start, plan = self._begin(hero, fight, [Step(blows.take_hit, fight.hardest_hitter)])
        return sum(self._play(start, [*plan, *self._dues])[0].values())

    def _begin(self, hero: Hero, fight: Fight, steps: Iterable[Step]) -> tuple[Position, list[Transitions]]:
        now = self._fight
        now.foes, now.target, now.round = fight.foes, fight.target, self._fold_round(fight.round)
        position = self._positions.of_hero(hero) | self._positions.of_fight(now)
        return position, self._effects_of(steps, "attack")

    def _effects_of(self, steps: Iterable[Step], stance: Stance) -> list[Transitions]:
        found = []
        for step in steps:
            if (step, stance) not in self._effects:
                self._effects[step, stance] = Transitions(
                    step, stance, self._watcher, self._positions, self.budget
                )
            found.append(self._effects[step, stance])
        return found

    def _round(self, stance: Stance, position: Position) -> Spread:
        if self._dues and self._doomed(position):
            return {DOOMED: 1.0}
        return self._end_round(*self._play(position, self._plan(position, stance)))

    def _plan(self, position: Position, stance: Stance) -> list[Transitions]:
        key = (position & ~HERO, stance)
        if key not in self._plans:
            self.budget.spend(len(self._fight.monsters))
            fight = self._fight
            self._positions.put_fight(fight, position)
            fight.stance = stance
            line_up = (stance, fight.target, *fight.standing)
            if line_up not in self._line_ups:
                self.budget.spend(self._query_cost)
                self._line_ups[line_up] = self._effects_of(rounds.round_steps(self._hero, fight), stance)
            self._plans[key] = self._line_ups[line_up]
        return self._plans[key]

    def _play(self, start: Position, plan: Sequence[Transitions]) -> tuple[Spread, float]:
        """Where the steps can leave a living hero, and the chance that they kill."""
        spread, lost = {start: 1.0}, 0.0
        for effects in plan:
            mask, known = effects.mask, effects.known.get
            onward: Spread = {}
            for position, chance in spread.items():
                if (effect := known(position & mask)) is None:
                    effect, mask = effects.work_out(position), effects.mask
                changes, death = effect
                lost += chance * death
                for change, share in changes:
                    after = position + change
                    onward[after] = onward.get(after, 0.0) + chance * share
            spread = onward
            self.budget.spend(len(spread))
        return spread, lost

    def _end_round(self, spread: Spread, lost: float) -> Spread:
        ends = {LOST: lost}
        for position, chance in spread.items():
            hero = position & HERO
            onward = self._turns.get(position - hero) or self._turn(position - hero)
            if onward == _NO_FOES:
                for ending, share in self._after_dues(position).items():
                    ends[ending] = ends.get(ending, 0.0) + chance * share
            else:
                ends[onward | hero] = ends.get(onward | hero, 0.0) + chance
        return ends

    def _turn(self, position: Position) -> Position:
        """The foes as the next round begins, or _NO_FOES."""
        self.budget.spend(self._query_cost)
        fight = self._fight
        self._positions.put_fight(fight, position)
        fight.retarget()
        onward = _NO_FOES
        if fight.foes[fight.target].standing:
            rounds.begin_round(fight)
            fold_foes(self._hero, fight)
            fight.round = self._fold_round(fight.round)
            onward = self._positions.of_fight(fight)
        self._turns[position] = onward
        return onward

    def _doomed(self, position: Position) -> bool:
        """Whether what the fight is owed would kill, however well the rest of it went."""
        if self._heals:
            harms = self._positions.harms
            _, *rest = harms.in_order[position & SLOT]
            position = position & ~SLOT | harms[(0, *rest)]
        return min(self._after_dues(position)) == LOST

    def _after_dues(self, position: Position) -> Spread:
        """The endings, if the fight stopped here."""
        if position not in self._survival:
            spread, lost = self._play(position, self._dues)
            endings = self._survival[position] = {LOST: lost}
            for after, chance in spread.items():
                ending = LOST - self._full + self._positions.harms.in_order[after & SLOT][0]
                endings[ending] = endings.get(ending, 0.0) + chance
        return self._survival[position]
