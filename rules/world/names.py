"""Names for places, made from patterns such as "{head}{tail}" and never given twice in one world."""

from collections.abc import Iterable
from typing import Self

from pydantic import model_validator

from rules.content.ruleset import Ruleset
from rules.content.schema import Settings
from rules.text.phrases import PLAIN_BLANK
from rules.world.chance import Chance

_TRIES = 30


class PlaceNames(Settings):
    """A module's landmark that has no `name` is given one from the patterns under its scene's id."""

    section = "place-names"

    words: dict[str, tuple[str, ...]]
    # Each `{blank}` is filled from the words of that name.
    patterns: dict[str, tuple[str, ...]]

    @model_validator(mode="after")
    def _blanks_have_words(self) -> Self:
        for kind, patterns in self.patterns.items():
            for blank in PLAIN_BLANK.findall("".join(patterns)):
                if not self.words.get(blank):
                    raise ValueError(f"patterns.{kind} needs words.{blank}")
        return self


class Namer:
    def __init__(self, seed: str, ruleset: Ruleset, taken: Iterable[str] = ()) -> None:
        chance, names = Chance(seed, "names"), ruleset.one(PlaceNames)
        self._words = {blank: chance.deck(words) for blank, words in names.words.items()}
        self._patterns = {kind: chance.deck(patterns) for kind, patterns in names.patterns.items()}
        self._taken = set(taken)

    def knows(self, kind: str) -> bool:
        return kind in self._patterns

    def name(self, kind: str) -> str:
        """A new name for a world, or for a terrain, a theme or a kind of site."""
        for _ in range(_TRIES):
            name = PLAIN_BLANK.sub(lambda blank: next(self._words[blank[1]]), next(self._patterns[kind]))
            if name not in self._taken:
                break
        while name in self._taken:
            name = f"{name} Beyond"
        self._taken.add(name)
        return name
