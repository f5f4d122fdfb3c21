"""A JSON file of named parts, read a record at a time, and no further than its first fault."""

import json
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.content.ruleset import STANDARD, Ruleset
from rules.engine.complaints import to_first_fault
from rules.formats.archive.faults import brief, need
from rules.formats.archive.outline import Crowded, Outline, Span
from rules.formats.homebrew.documents import broken_json
from rules.formats.homebrew.text import ReadError, quoted
from rules.saves import BadSave, first_fault

Check = Callable[[Any], None]


class Many(NamedTuple):
    """A part that is a list of records."""

    kind: type
    most: int


class Document:
    """Ask for each part once, then `finish`. Every method raises ReadError.

    Up to `spare` faulty records of its lists are passed over, and explained in `left_out`.
    """

    def __init__(
        self,
        text: str,
        parts: Mapping[str, type | Many],
        between: Callable[[], None],
        spare: int = 0,
        prepare: Callable[[str, str], str] = lambda key, text: text,
    ) -> None:
        """`prepare` may rewrite the JSON of each part or record before it is loaded."""
        self._prepare = prepare
        # The one in which ids are looked up.
        self.ruleset = STANDARD
        self._text, self._parts, self._between, self._spare = text, parts, between, spare
        self._members = Outline(text).members()
        self._met: set[str] = set()
        # Sound parts that came before they were asked for.
        self._passed: dict[str, Span | Iterable[Span]] = {}
        self.left_out: list[str] = []

    def one(self, key: str) -> Any:
        with self._parsing():
            span = self._find(key)
        assert isinstance(span, Span)
        return self._load(key, span)

    def each(self, key: str, check: Check | None = None) -> Iterator[Any]:
        with self._parsing():
            spans = self._find(key)
            assert not isinstance(spans, Span)
            for _, record in self._sound(key, spans, check):
                yield record

    def has(self, key: str) -> bool:
        """For a list that may be left out. Quotes in text are escaped, so no text can pass for it."""
        return bool(re.search(rf'"{key}"\s*:\s*\[', self._text))

    def early(self, key: str) -> list[Any]:
        """A list on which the other parts depend, wherever it stands."""
        with self._parsing():
            for name, found in Outline(self._text).members() if self.has(key) else ():
                if not isinstance(found, Span):
                    if name == key:
                        return [record for _, record in self._sound(key, found)]
                    for _ in found:
                        self._between()
        return []

    def distinct(self, key: str, subject: Callable[[Any], Hashable], check: Check | None = None) -> list[Any]:
        """Raises BadSave if two records have one subject."""
        found = {}
        for record in self.each(key, check):
            need(subject(record) not in found, f"two of its {key} are for the same thing")
            found[subject(record)] = record
        return list(found.values())

    def finish(self) -> None:
        with self._parsing():
            for key, found in self._members:
                self._meet(key, found)
                # Only a list that was read early can be left.
                for _ in () if isinstance(found, Span) else found:
                    self._between()

    def _find(self, wanted: str) -> Span | Iterable[Span]:
        if wanted in self._passed:
            return self._passed.pop(wanted)
        for key, found in self._members:
            self._meet(key, found)
            if key == wanted:
                return found
            if isinstance(found, Span):
                self._load(key, found)
                self._passed[key] = found
            else:
                self._passed[key] = [span for span, _ in self._sound(key, found)]
        raise ReadError(f"the file lacks its “{wanted}”.")

    def _meet(self, key: str, found: Span | Iterable[Span]) -> None:
        if key not in self._parts:
            raise ReadError(f"this kind of file has no part called {quoted(key)}.")
        if key in self._met:
            raise ReadError(f"the file has its “{key}” twice.")
        if isinstance(found, Span) == isinstance(self._parts[key], Many):
            raise ReadError(f"“{key}” {'must' if isinstance(found, Span) else 'cannot'} be a list.")
        self._met.add(key)

    def _sound(
        self, key: str, spans: Iterable[Span], check: Check | None = None
    ) -> Iterator[tuple[Span, Any]]:
        part = self._parts[key]
        assert isinstance(part, Many)
        for number, span in enumerate(spans, 1):
            if number > part.most:
                raise ReadError(f"the file has more than {part.most:,} {key}.")
            try:
                record = self._load(key, span, check)
            except ReadError as fault:
                if len(self.left_out) == self._spare:
                    raise
                self.left_out.append(f"Number {number} of the {key} is left out. {fault}")
            else:
                yield span, record

    def _load(self, key: str, span: Span, check: Check | None = None) -> Any:
        self._between()
        part, text = self._parts[key], self._text[span.start : span.end]
        try:
            kind = part.kind if isinstance(part, Many) else part
            record = validated(kind, self._prepare(key, text), self.ruleset)
            if check:
                check(record)
        except BadSave as fault:
            raise ReadError(f"{key}: {brief(fault)}", self._text.count("\n", 0, span.start) + 1) from None
        return record

    @contextmanager
    def _parsing(self) -> Iterator[None]:
        try:
            yield
        except Crowded as error:
            raise ReadError(f"{error.msg}.", error.lineno) from None
        except json.JSONDecodeError as error:
            if error.msg.startswith("Unterminated") or self._text.find("}", error.pos) < 0:
                raise ReadError("the file stops part-way through. Export it again.", error.lineno) from None
            raise broken_json(error) from None


def validated(kind: type, text: str, ruleset: Ruleset = STANDARD) -> Any:
    # PostgreSQL cannot store one, so no file may hold one.
    need("\\u0000" not in text.replace("\\\\", ""), "some text holds a NUL character")
    try:
        return to_first_fault(kind).validate_json(text, context=ruleset)
    except ValidationError as error:
        raise first_fault(error) from None
