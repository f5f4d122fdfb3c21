"""Runs a rule down every path that its dice can take."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from rules.engine.unattended import Unattended
from rules.odds.positions import SLOT, Position
from rules.text.phrases import Phrase

R = TypeVar("R")

_DIE = (1 / 6,) * 6


class _Node:
    """A point in a rule at which it rolls, looks at a slot of the position, or is done."""

    __slots__ = ("chances", "next", "result", "slot")

    def __init__(self) -> None:
        self.chances: tuple[float, ...] = ()
        self.slot: int | None = None
        self.result: tuple[Any] | None = None
        self.next: defaultdict[int, _Node] = defaultdict(_Node)


class Brancher(Unattended):
    """A referee who notes each turning that a rule takes."""

    def __init__(self, node: _Node, turnings: Iterator[int], position: Position) -> None:
        self.node = node
        self.position = position
        # The slots that it has looked at.
        self.mask = 0
        self._turnings = turnings

    def passes(self, chance: float, *, two_edged: bool = False) -> bool:
        return not self._branch((chance, 1 - chance))

    def die(self, purpose: Phrase | str, *, key: str = "", bought: bool = False, which: str = "") -> int:
        return 1 + self._branch(_DIE)

    def look(self, slot: int) -> int:
        """What is in the slot that starts there. Whatever the rule does from here on may depend on it."""
        seen = self.position >> slot & SLOT
        if not self.mask >> slot & 1:
            self.mask |= SLOT << slot
            self.node.slot = slot
            self.node = self.node.next[seen]
        return seen

    def _branch(self, chances: tuple[float, ...]) -> int:
        turning = next(self._turnings, 0)
        self.node.chances = chances
        self.node = self.node.next[turning]
        return turning


class Tree(Generic[R]):
    """Every path that a rule has taken so far.

    A path forks on a slot of the position only once the rule has looked at it. So a blow that lands on the
    hero is run once for each state of the hero, however many states the foe can be in.
    """

    def __init__(self) -> None:
        self._root = _Node()
        # The slots that any path has looked at.
        self.mask = 0

    def outcomes(self, rule: Callable[[Brancher], R], position: Position = 0) -> list[tuple[R, float]]:
        """Each result and its chance. `rule` is run only where this position leaves the known paths."""
        found = []
        paths: list[tuple[_Node, float, tuple[int, ...]]] = [(self._root, 1.0, ())]
        for node, chance, turnings in paths:
            while not node.chances:
                if node.result:
                    found.append((node.result[0], chance))
                    break
                if node.slot is not None:
                    node = node.next[position >> node.slot & SLOT]
                else:
                    ref = Brancher(self._root, iter(turnings), position)
                    result = rule(ref)
                    ref.node.result = (result,)
                    self.mask |= ref.mask
            for turning, share in enumerate(node.chances):
                if share:
                    paths.append((node.next[turning], chance * share, (*turnings, turning)))
        return found


def outcomes(rule: Callable[[Brancher], R]) -> list[tuple[R, float]]:
    """Each result of a rule that starts from the same state every time, and its chance."""
    tree: Tree[R] = Tree()
    return tree.outcomes(rule)
