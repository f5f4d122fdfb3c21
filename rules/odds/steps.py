"""What one step of a fight can do to a position, found by running the step itself."""

from typing import NamedTuple

from rules.combat.fight import Stance
from rules.combat.steps import Step
from rules.odds.branching import Brancher, Tree
from rules.odds.positions import FOES, SLOT, WIDTH, Position, Positions
from rules.odds.solving import Budget
from rules.odds.watching import Watcher

# Running a rule takes about as long as this many states, and is charged to the budget as such.
_RUN_COST = 15


class Transition(NamedTuple):
    # What is added to the position, and with what chance.
    changes: list[tuple[int, float]]
    death: float


_SKIPPED = Transition([(0, 1.0)], 0.0)


class Transitions:
    """One step's effect on each position."""

    def __init__(
        self, step: Step, stance: Stance, watcher: Watcher, positions: Positions, budget: Budget
    ) -> None:
        self._step, self._stance, self._watcher = step, stance, watcher
        self._foes, self._budget = positions.foes.in_order, budget
        self._slot = FOES + WIDTH * step.at
        self._tree: Tree[int | None] = Tree()
        # The slots that the step has ever looked at, and its effects by what was in them.
        self.mask = 0 if step.always else SLOT << self._slot
        self.known: dict[Position, Transition] = {}

    def on(self, position: Position) -> Transition:
        return self.known.get(position & self.mask) or self.work_out(position)

    def work_out(self, position: Position) -> Transition:
        """This may widen the mask."""
        effect = _SKIPPED
        if self._step.always or self._foes[position >> self._slot & SLOT].standing:
            self._budget.spend(_RUN_COST // 3)
            changes: dict[int, float] = {}
            death = 0.0
            for change, chance in self._tree.outcomes(self._run, position):
                if change is None:
                    death += chance
                else:
                    changes[change] = changes.get(change, 0.0) + chance
            effect = Transition(list(changes.items()), death)
            # What is known stays true, since it was found without looking at the new slots.
            self.mask |= self._tree.mask
        self.known[position & self.mask] = effect
        return effect

    def _run(self, ref: Brancher) -> int | None:
        self._budget.spend(_RUN_COST)
        return self._watcher.run(self._step, self._stance, ref)
