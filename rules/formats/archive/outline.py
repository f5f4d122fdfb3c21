"""Finds where each part of a JSON document lies, going no further than it is asked to.

Loading a long journal in one call would stop every other thread for seconds, and could not name a line.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

# A parsed value takes a hundred times the memory of its `{}`, so a record is counted before it is parsed.
# The largest dungeon has about two thirds as many strings and marks, and the largest map half as many keys.
MOST_MARKS = 1_000_000
MOST_KEYS = 20_000
# A record no longer than this needs no counting.
_SHORT = 16_000

_DECODER = json.JSONDecoder()
_MARK = re.compile(r"[ \t\r\n]*(.?)[ \t\r\n]*", re.DOTALL)
_TOKEN = re.compile(r'["\[\]{},:]')


class Span(NamedTuple):
    start: int
    end: int


class Crowded(json.JSONDecodeError):
    """A record holds more than any that the game writes."""


class Outline:
    """Its methods raise JSONDecodeError."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def members(self) -> Iterator[tuple[str, Span | Iterator[Span]]]:
        """Of the outermost object. An array comes as its items, to be used up before the next member."""
        last = self._mark("{")
        while last != "}":
            if not self._text.startswith('"', self._at):
                raise json.JSONDecodeError("Expecting a name in quotes", self._text, self._at)
            key, self._at = _DECODER.raw_decode(self._text, self._at)
            self._mark(":")
            yield key, self._items() if self._text.startswith("[", self._at) else self._value()
            last = self._mark(",}")
        if self._at < len(self._text):
            raise json.JSONDecodeError("Extra data", self._text, self._at)

    def _items(self) -> Iterator[Span]:
        last = self._mark("[")
        if self._text.startswith("]", self._at):
            last = self._mark("]")
        while last != "]":
            yield self._value()
            last = self._mark(",]")

    def _mark(self, allowed: str) -> str:
        found = _MARK.match(self._text, self._at)
        assert found
        if not found[1] or found[1] not in allowed:
            raise json.JSONDecodeError(f"Expecting {' or '.join(allowed)}", self._text, found.start(1))
        self._at = found.end()
        return found[1]

    def _value(self) -> Span:
        start = self._at
        try:
            self._at = _end(self._text, start)
        except json.JSONDecodeError:
            raise
        except (RecursionError, ValueError):
            fault = "the JSON is nested too deeply, or holds an absurdly long number"
            raise Crowded(fault, self._text, start) from None
        return Span(start, self._at)


def _end(text: str, start: int) -> int:
    try:
        return start + _DECODER.raw_decode(text[start : start + _SHORT])[1]
    except json.JSONDecodeError:
        _count(text, start)
        return _DECODER.raw_decode(text, start)[1]


def _count(text: str, start: int) -> None:
    """Raises Crowded. Broken JSON is left for the decoder to explain."""
    # How many keys each open bracket has so far.
    keys: list[int] = []
    at, marks = start, 0
    while (token := _TOKEN.search(text, at)) and (keys or token[0] in "[{"):
        at, marks = token.end(), marks + 1
        match token[0]:
            case '"':
                try:
                    at = _DECODER.raw_decode(text, token.start())[1]
                except json.JSONDecodeError:
                    return
            case "[" | "{":
                keys.append(0)
            case "]" | "}":
                keys.pop()
                if not keys:
                    return
            case ":":
                keys[-1] += 1
        if marks > MOST_MARKS or keys[-1] > MOST_KEYS:
            raise Crowded("a record holds far more than any that the game writes", text, start)
