"""Where dice come from."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Each result is a hash of the seed and a key, so asking twice can never reroll."""

    def __init__(self, seed: str) -> None:
        self.seed = seed

    def below(self, key: str, limit: int) -> int:
        digest = blake2b(f"{self.seed}/{key}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % limit

    def face(self, key: str) -> int:
        return self.below(key, 6) + 1

    def choice(self, key: str, options: Sequence[T]) -> T:
        return options[self.below(key, len(options))]

    def shuffled(self, options: Iterable[T], key: str = "") -> list[T]:
        """Each is ranked by its own name, so one more option leaves the others in their order."""
        return sorted(options, key=lambda option: self.below(f"{key}{option}", 10**6))


class ScriptedDice(Dice):
    """Shows the given faces in order. The referee's unseen picks still follow the seed."""

    def __init__(self, faces: Iterable[int], seed: str = "") -> None:
        super().__init__(seed)
        self.left = list(faces)

    def face(self, key: str) -> int:
        if not self.left:
            raise LookupError(f"No scripted die is left for {key!r}.")
        return self.left.pop(0)
