"""JSON and YAML as plain lists, dictionaries and values, within limits."""

import json
import re
from collections.abc import Iterator
from typing import Any

from rules.formats.homebrew.text import Line, ReadError

MAX_DEPTH = 50
# With every alias written out. A file of 2 MB without aliases stays well under it.
MAX_YAML_CHARACTERS = 10_000_000
# What a value counts for, beyond its text.
_OVERHEAD = 5

_ANCHOR = re.compile(r"(?<=[\s\[,])([&*])([\w-]+\.[\w.-]+)")


def load_json(text: str) -> object:
    try:
        # A Foundry compendium (.db) has a document on each line.
        lines = [line.rstrip("\r") for line in text.strip().split("\n")]
        if len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines):
            text = "[" + ",\n".join(lines) + "]"
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise broken_json(error) from None
    except (RecursionError, ValueError):
        raise ReadError("the JSON is nested too deeply, or holds an absurdly long number.") from None


def broken_json(error: json.JSONDecodeError) -> ReadError:
    return ReadError(f"the JSON is broken at column {error.colno}: {error.msg}.", error.lineno)


def load_yaml(text: str) -> object:
    """Several documents make a list. Tags are ignored and values stay text, so "No" is not False."""
    # Imported here, since the server starts without it.
    import yaml

    # YAML allows dots in an anchor's name and Datasworn uses them, but PyYAML does not.
    dotted = {name for mark, name in _ANCHOR.findall(text) if mark == "&"}
    text = _ANCHOR.sub(lambda found: found[0].replace(".", "-") if found[2] in dotted else found[0], text)
    try:
        events = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        documents = [each for each in _Builder(events).values("StreamEndEvent", 0) if each is not None]
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a stray character")
        raise ReadError(f"the YAML is broken: {problem}.", mark and mark.line + 1) from None
    return documents[0] if len(documents) == 1 else documents


def front_matter(lines: list[Line]) -> list[Line]:
    """The YAML between two lines of dashes at the top of a note, with those lines."""
    if len(lines) > 1 and lines[0].text == "---" and re.match(r"[\w-]+:|#", lines[1].text):
        return lines[: next((at for at, line in enumerate(lines[1:], 2) if line.text == "---"), 0)]
    return []


class _Builder:
    """PyYAML's own builder has no limits, and refuses an anchor that is set twice."""

    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.size = 0
        # Each anchor's value, size and depth.
        self.anchors: dict[str, tuple[object, int, int]] = {}
        self.deepest = 0

    def values(self, end: str, depth: int) -> Iterator[object]:
        while (kind := type(event := next(self.events)).__name__) != end:
            if not kind.startswith(("Stream", "Document")):
                yield self._value(kind, event, depth)

    def _value(self, kind: str, event: Any, depth: int) -> object:
        before, outer, line = self.size, self.deepest, event.start_mark.line + 1
        value, size, below = None, _OVERHEAD + len(getattr(event, "value", "")), 0
        if kind == "AliasEvent":
            if event.anchor not in self.anchors:
                raise ReadError("the YAML is broken: this alias has no anchor above it.", line)
            value, size, below = self.anchors[event.anchor]
        self.size, self.deepest = self.size + size, depth + below
        if self.deepest > MAX_DEPTH or self.size > MAX_YAML_CHARACTERS:
            raise ReadError("the YAML is nested too deeply, or its aliases repeat too much.", line)
        if kind == "ScalarEvent":
            value = None if not event.style and event.value in ("", "~", "null") else event.value
        elif kind == "SequenceStartEvent":
            value = list(self.values("SequenceEndEvent", depth + 1))
        elif kind == "MappingStartEvent":
            value = _mapping(list(self.values("MappingEndEvent", depth + 1)))
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - before, self.deepest - depth
        self.deepest = max(outer, self.deepest)
        return value


def _mapping(keys_and_values: list[object]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in zip(keys_and_values[::2], keys_and_values[1::2], strict=True):
        if key != "<<":
            found[str(key)] = value
            continue
        for merged in value if isinstance(value, list) else [value]:
            for name, each in merged.items() if isinstance(merged, dict) else ():
                found.setdefault(name, each)
    return found
