"""Runs a rule down every path that its dice can take."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from rules.engine.unattended import Unattended
from rules.text.phrases import Phrase

R = TypeVar("R")

_DIE = (1 / 6,) * 6


class _Node:
    """A point in a rule at which it rolls, looks at part of the state, or is done."""

    __slots__ = ("chances", "next", "part", "result")

    def __init__(self) -> None:
        self.chances: tuple[float, ...] = ()
        self.part: int | None = None
        self.result: tuple[Any] | None = None
        self.next: defaultdict[int, _Node] = defaultdict(_Node)


class Brancher(Unattended):
    """A referee who notes each turning that a rule takes."""

    def __init__(self, node: _Node, turnings: Iterator[int], view: Sequence[int]) -> None:
        self.node = node
        self.view = view
        self.looked_at: set[int] = set()
        self._turnings = turnings

    def passes(self, chance: float, *, two_edged: bool = False) -> bool:
        return not self._branch((chance, 1 - chance))

    def die(self, purpose: Phrase | str, *, key: str = "", bought: bool = False, which: str = "") -> int:
        return 1 + self._branch(_DIE)

    def look(self, part: int) -> None:
        """Whatever the rule does from here on may depend on `view[part]`."""
        if part not in self.looked_at:
            self.looked_at.add(part)
            self.node.part = part
            self.node = self.node.next[self.view[part]]

    def _branch(self, chances: tuple[float, ...]) -> int:
        turning = next(self._turnings, 0)
        self.node.chances = chances
        self.node = self.node.next[turning]
        return turning


class Tree(Generic[R]):
    """Every path that a rule has taken so far.

    A path forks on a part of the state only once the rule has looked at it. So a blow that lands on the
    hero is run once for each state of the hero, however many states the foe can be in.
    """

    def __init__(self) -> None:
        self._root = _Node()

    def outcomes(self, rule: Callable[[Brancher], R], view: Sequence[int] = ()) -> list[tuple[R, float]]:
        """Each result and its chance. `rule` is run only where this view leaves the known paths."""
        found = []
        paths: list[tuple[_Node, float, tuple[int, ...]]] = [(self._root, 1.0, ())]
        for node, chance, turnings in paths:
            while not node.chances:
                if node.result:
                    found.append((node.result[0], chance))
                    break
                if node.part is not None:
                    node = node.next[view[node.part]]
                else:
                    ref = Brancher(self._root, iter(turnings), view)
                    result = rule(ref)
                    ref.node.result = (result,)
            for turning, share in enumerate(node.chances):
                if share:
                    paths.append((node.next[turning], chance * share, (*turnings, turning)))
        return found


def outcomes(rule: Callable[[Brancher], R]) -> list[tuple[R, float]]:
    """Each result of a rule that starts from the same state every time, and its chance."""
    tree: Tree[R] = Tree()
    return tree.outcomes(rule)
