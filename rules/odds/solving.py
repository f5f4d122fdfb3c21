"""How a Markov chain, which may have cycles, can be expected to end."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from typing import Generic, NamedTuple, TypeVar

S = TypeVar("S", bound=Hashable)
# What to expect from a state: the chance of winning, the Vitality left at the end, and the rounds until then.
Value = tuple[float, float, float]
_STALEMATE = (0.0, 0.0, 0.0)


class OverBudget(Exception):
    """The exact answer needs more states than were allowed."""


class Budget:
    def __init__(self, states: float) -> None:
        self.left = states

    def spend(self, states: int) -> None:
        self.left -= states
        if self.left < 0:
            raise OverBudget


class _Equation(NamedTuple, Generic[S]):
    """A state on a cycle, in terms of the states of that cycle that were reached before it."""

    state: S
    value: Value
    # The chance of going on to a state whose value is known.
    decided: float
    unknowns: dict[S, float]


def solve(
    start: S, successors: Callable[[S], Mapping[S, float]], known: dict[S, Value], budget: Budget
) -> Value:
    """`known` starts with the endings, and gains every state that `start` can reach.

    This is Gaussian elimination in depth-first order, so a state that is on no cycle costs one weighted sum.
    """
    if start in known:
        return known[start]
    equations: list[_Equation[S]] = []
    # Where each state's equation is, or -1 while it is on the stack.
    places = {start: -1}
    row = successors(start)
    stack: list[tuple[S, Mapping[S, float], Iterator[S], int]] = [(start, row, iter(row), 0)]
    while stack:
        state, row, unexplored, cycle_start = stack[-1]
        for after in unexplored:
            if after not in known and after not in places:
                places[after] = -1
                onward = successors(after)
                stack.append((after, onward, iter(onward), len(equations)))
                break
        else:
            stack.pop()
            won = left = decided = 0.0
            rounds = 1.0
            unknowns = {}
            for after, chance in row.items():
                if after in known:
                    its_won, its_left, its_rounds = known[after]
                    won += chance * its_won
                    left += chance * its_left
                    rounds += chance * its_rounds
                    decided += chance
                elif after != state:
                    unknowns[after] = chance
            if not unknowns:
                known[state] = (won / decided, left / decided, rounds / decided) if decided else _STALEMATE
                continue
            places[state] = len(equations)
            equation = _Equation(state, (won, left, rounds), decided, unknowns)
            equations.append(_eliminate(equation, equations, places, budget))
            if not equations[-1].unknowns:
                while len(equations) > cycle_start:
                    state, value, _, unknowns = equations.pop()
                    for after, chance in unknowns.items():
                        value = added(value, chance, known[after])
                    known[state] = value
    return known[start]


def added(value: Value, weight: float, other: Value) -> Value:
    return value[0] + weight * other[0], value[1] + weight * other[1], value[2] + weight * other[2]


def _eliminate(
    equation: _Equation[S], earlier: list[_Equation[S]], places: dict[S, int], budget: Budget
) -> _Equation[S]:
    """Substitute the earlier equations, oldest first, then divide out the chance of coming back here."""
    state, value, decided, unknowns = equation
    due = [places[after] for after in unknowns if places[after] >= 0]
    heapify(due)
    while due:
        other = earlier[heappop(due)]
        budget.spend(len(other.unknowns))
        weight = unknowns.pop(other.state)
        value = added(value, weight, other.value)
        decided += weight * other.decided
        for after, chance in other.unknowns.items():
            if after in unknowns:
                unknowns[after] += weight * chance
            elif after != state:
                unknowns[after] = weight * chance
                if places[after] >= 0:
                    heappush(due, places[after])
    # Adding up the ways out, rather than subtracting the way back from 1, keeps long odds accurate.
    leaves = decided + sum(unknowns.values())
    if not leaves:
        return _Equation(state, _STALEMATE, 1.0, {})
    value = (value[0] / leaves, value[1] / leaves, value[2] / leaves)
    return _Equation(state, value, decided / leaves, {s: p / leaves for s, p in unknowns.items()})
