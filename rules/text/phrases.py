"""Turning a code and its values into words.

A template names a value as `{foe}`. A capital, as in `{Foe}`, starts a sentence; `{foe.the}` picks one of
`FORMS`; and `{days:day}` counts a noun, as in "3 days". Amounts take a sign in the same way: `{lost:−}`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, Self, TypeAlias

from rules.content.modules import ContentError
from rules.content.ruleset import Ruleset
from rules.engine.stakes import Amounts
from rules.text.grammar import amounts, count, in_turn, listed, tally
from rules.text.mentions import Ref, Text, joined, mention, ref_of, refs_in, sentence

# All that a template may ask of a subject, so that a module's text can reach nothing else.
FORMS = ("name", "noun", "one", "the", "effect")
PLAIN_BLANK = re.compile(r"\{(\w+)\}")
_BLANK = re.compile(rf"\{{(\w+)(?:\.({'|'.join(FORMS)}))?(?::([\w +−]+))?\}}")


class Referable(Protocol):
    """A monster, an item, a spell: anything that an event can be about."""

    @property
    def ref(self) -> Ref: ...


Value: TypeAlias = "str | float | Amounts | Phrase | Referable | Sequence[str | Referable]"
# A value as an event keeps it: a subject by its reference, and a phrase by its code.
Plain = str | int | float | tuple[str, ...] | Mapping[str, int | float]


class Phrase(NamedTuple):
    """Something to say, not yet in words."""

    code: str
    values: Mapping[str, Value] = {}


def phrase(code: str, /, **values: Value) -> Phrase:
    return Phrase(code, values)


def as_phrase(said: Phrase | str) -> Phrase:
    """A code alone is a phrase with no values."""
    return Phrase(said) if isinstance(said, str) else said


class Phrasebook:
    """Each code's tellings. `[inn] slept = [...]` is the code "inn.slept". A later module can reword one."""

    section = "phrases"

    def __init__(self, tellings: Mapping[str, Sequence[str]]) -> None:
        self.tellings = tellings

    @classmethod
    def load(cls, ruleset: Ruleset) -> Self:
        sources = ruleset.sources(cls.section)
        return cls(dict(pair for file, table in sources for pair in _flattened(table, file)))

    def say(self, said: Phrase | str, occasion: int = 0) -> str:
        """Several tellings take turns, by `occasion`."""
        code, values = as_phrase(said)
        return self.fill(in_turn(self.tellings[code], occasion), values, strict=True)

    def fill(self, template: str, values: Mapping[str, Value], *, strict: bool = False) -> str:
        """Unless `strict`, braces that name no value stay as they were written."""
        if isinstance(template, Text):
            return joined(
                self.fill(part, values, strict=strict) if isinstance(part, str) else mention(*part)
                for part in template.parts
            )
        pieces = []
        for literal, blank in _parsed(template):
            pieces.append(literal)
            if blank and (strict or blank[1].lower() in values):
                words = self._words(values[blank[1].lower()], blank[2], blank[3])
                pieces.append(sentence(words) if blank[1][0].isupper() else words)
            elif blank:
                pieces.append(blank[0])
        return joined(pieces)

    def _words(self, value: Value, form: str | None, noun: str | None) -> str:
        match value:
            case str():
                return value
            case int() | float():
                return count(value, noun) if noun else f"{value:,.10g}"
            case Amounts():
                return listed((noun or "") + amount for amount in amounts(value))
            case Phrase():
                return self.say(value)
            case Sequence() if form == "one":
                return several(value)
            case Sequence():
                return listed(self._words(each, form, None) for each in value)
        words: str = getattr(value, form or "name")
        return words


def several(subjects: Sequence[Any]) -> str:
    """For example "Old Grin and two goblins". Those with names of their own come first."""
    proper = [each for each in subjects if each.one == each.noun]
    common = tally(each.noun for each in subjects if each.one != each.noun)
    return listed([*dict.fromkeys(each.noun for each in proper), *common])


def plain(value: Value) -> Plain:
    match value:
        case str():
            return ref_of(value) or str(value)
        case int() | float():
            return value
        case Amounts():
            return {name: amount for name, amount in value._asdict().items() if amount}
        case Phrase():
            return value.code
        case Sequence():
            return tuple(str(plain(each)) for each in value)
    return value.ref


def about(value: Value) -> Iterator[Ref]:
    match value:
        case str():
            yield from refs_in(value)
        case int() | float() | Amounts():
            pass
        case Phrase():
            yield from (ref for each in value.values.values() for ref in about(each))
        case Sequence():
            yield from (ref for each in value for ref in about(each))
        case _:
            yield value.ref


@lru_cache(maxsize=2048)
def _parsed(template: str) -> list[tuple[str, re.Match[str] | None]]:
    pieces: list[tuple[str, re.Match[str] | None]] = []
    end = 0
    for blank in _BLANK.finditer(template):
        pieces.append((template[end : blank.start()], blank))
        end = blank.end()
    return [*pieces, (template[end:], None)]


def _flattened(table: Mapping[str, Any], file: str, above: str = "") -> Iterator[tuple[str, tuple[str, ...]]]:
    for key, value in table.items():
        match value:
            case str():
                yield above + key, (value,)
            case [str(), *others] if all(isinstance(each, str) for each in others):
                yield above + key, tuple(value)
            case dict():
                yield from _flattened(value, file, f"{above}{key}.")
            case _:
                raise ContentError(f"{file}: {above}{key}: a phrase is some text, or a list of tellings")
