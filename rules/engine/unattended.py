"""Referees for running a rule to see what it could do. Nothing is bought, asked or reported."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rules.engine.events import EventKind, Roll
from rules.engine.referee import L, Referee
from rules.text.phrases import Phrase

T = TypeVar("T")


class Unattended(Referee):
    attended = False

    def __init__(self) -> None:
        """It keeps no dice, answers or events."""

    def ask(self, question: Phrase | str, options: Sequence[L]) -> L:
        return options[0]

    def offer(
        self, purpose: Phrase | str, options: Sequence[L], *, saving: bool = True, key: str = ""
    ) -> None:
        return None

    def report(
        self, kind: EventKind, said: Phrase | str, roll: Roll | None = None, *, kept: bool = True
    ) -> None:
        pass

    def amend(self, purpose: Phrase | str, roll: Roll) -> None:
        pass

    def warn_of_death(self) -> None:
        pass

    def settle(self) -> None:
        pass


class Unlucky(Unattended):
    """Fails every roll, and takes each turning in turn only where a rule says that either could be worse.

    Trying both sides of every roll would be 2^n runs for a round against n foes, on every click.
    """

    def __init__(self, turnings: list[int]) -> None:
        self._turnings = turnings
        # How many ways there were to go, at each turning so far.
        self.forks: list[int] = []

    def passes(self, chance: float, *, two_edged: bool = False) -> bool:
        if two_edged and 0 < chance < 1:
            return bool(self._turn(2))
        return chance >= 1

    def die(self, purpose: Phrase | str, *, key: str = "", bought: bool = False, which: str = "") -> int:
        return 1

    def pick(self, key: str, options: Sequence[T], *, may_harm: bool = False) -> T:
        return options[self._turn(len(options)) if may_harm else 0]

    def _turn(self, ways: int) -> int:
        if len(self.forks) == len(self._turnings):
            self._turnings.append(0)
        self.forks.append(ways)
        return self._turnings[len(self.forks) - 1]


def bad_outcomes(rule: Callable[[Unlucky], T]) -> Iterator[T]:
    """The result of every path that could be the worst. `rule` must start from the same state each time."""
    turnings: list[int] = []
    while True:
        ref = Unlucky(turnings)
        yield rule(ref)
        while turnings and turnings[-1] == ref.forks[len(turnings) - 1] - 1:
            turnings.pop()
        if not turnings:
            return
        turnings[-1] += 1
