"""The one checker of a player's module, for the workshop, `scrawl inspect` and campaign files."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

import tomli

from rules.authoring import limits, mistakes
from rules.authoring.lines import KeyLines
from rules.content.modules import Address, ContentError, Fault, Module, read_module
from rules.content.ruleset import STANDARD, Ruleset
from rules.rulesets import definitions, ruleset_with
from rules.story.scenes.henchfreaks import Troupes
from rules.story.scenes.schema import Scene
from rules.story.tale.schema import Tale

MOST_MISTAKES = 30
_HEADING = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*\[[ \t]*module[ \t]*\][ \t]*(?:#.*)?\r?$", re.MULTILINE)
# The parser is slow over a key with a great many parts.
_DOTTED = re.compile(rf"[\s\[]*+(?:[\w-]++\.){{{limits.DEEPEST}}}")
_CURLY = "“”‘’„"


class Remark(NamedTuple):
    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


@dataclass
class Report:
    id: str = ""
    title: str = ""
    # The ids in each section.
    contents: dict[str, list[str]] = field(default_factory=dict)
    mistakes: list[Remark] = field(default_factory=list)
    # What is allowed, but may not have been meant.
    doubts: list[Remark] = field(default_factory=list)
    kind: Literal["module"] = "module"


class _Enough(Exception):
    """Each mistake costs a search for the nearest name, so only so many are looked for."""


class _Draft(Ruleset):
    def __init__(self, module: Module) -> None:
        super().__init__([*STANDARD.modules, module])
        self.faults: list[Fault] = []

    def complain(self, *faults: Fault) -> None:
        self.faults += faults
        if len(self.faults) >= MOST_MISTAKES:
            raise _Enough


def claims_to_be_module(data: bytes) -> bool:
    return bool(_HEADING.search(data[: limits.MOST_BYTES]))


def tidied(text: str) -> str:
    """As it is kept, whichever editor it came from."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def check(text: str) -> Report:
    text, report = tidied(text), Report()
    tables = _parse(text)
    if isinstance(tables, Remark):
        return Report(mistakes=[tables])
    lines = KeyLines(text)
    faults = [Fault("", *excess) for excess in islice(limits.excesses(tables), MOST_MISTAKES)]
    doubts: list[Fault] = []
    if not any(fault.address[0] == "module" for fault in faults):
        report.id, report.title = tables["module"]["id"], tables["module"]["title"]
    if not (faults := faults or [*mistakes.wrong_sites(tables), *mistakes.wrong_place_names(tables)]):
        module = read_module(text)
        report.contents = {section: module.keys(section) for section in limits.SECTIONS if section in tables}
        faults, doubts = _load(text)
    for found, remarks in ((faults[:MOST_MISTAKES], report.mistakes), (doubts, report.doubts)):
        remarks += sorted({Remark(lines.of(_exactly(tables, each)), _worded(each)) for each in found})
    return report


def accepted(texts: Sequence[str]) -> Ruleset:
    """The ruleset of a campaign with these modules from outside. Raises ContentError."""
    if len(texts) > limits.MOST_MODULES:
        raise ContentError(f"a campaign can have at most {limits.MOST_MODULES} modules")
    for report in map(check, texts):
        for mistake in report.mistakes:
            raise ContentError(f"{report.title or 'a module'}, {mistake}")
    return ruleset_with(*map(tidied, texts))


def _parse(text: str) -> dict[str, Any] | Remark:
    if len(text.encode(errors="replace")) > limits.MOST_BYTES:
        return Remark(1, f"the file is over the limit of {limits.MOST_BYTES // 1000} kB")
    rows = text.split("\n")
    for number, row in enumerate(rows, 1):
        if len(row) > limits.LONGEST_LINE:
            return Remark(number, f"a line can have at most {limits.LONGEST_LINE:,} characters")
        if _DOTTED.match(row):
            return Remark(number, "this is nested too deeply")
    try:
        tables = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        return Remark(error.lineno, _explained(error, rows[error.lineno - 1]))
    except (RecursionError, ValueError):
        return Remark(1, "something is nested too deeply, or is an absurdly long number")
    deep = any(len(address) > limits.DEEPEST for address, _ in limits.walk(tables))
    return Remark(1, "something is nested too deeply") if deep else tables


def _explained(error: tomli.TOMLDecodeError, row: str) -> str:
    unclosed = "Illegal character '\\n'" in error.msg or "Unterminated" in error.msg
    if set(_CURLY) & set(row if unclosed else row[error.colno - 1 : error.colno]):
        return 'this has curly quotes (“ ”), as a word processor makes. Put straight quotes (") round text'
    if unclosed:
        return 'some text has no closing quote. Text on several lines goes between """ and """'
    if error.msg == "Invalid value":
        return f'column {error.colno}: this is not a value. Text goes in quotes, "like this"'
    return f"column {error.colno}: {error.msg}"


# This validates every scene in the game, and one text is often checked several times running.
@lru_cache(maxsize=8)
def _load(text: str) -> tuple[list[Fault], list[Fault]]:
    """Its mistakes and its doubts. Each step can count on those before it having found nothing."""
    module = read_module(text)
    draft, kinds = _Draft(module), definitions()
    wanted = [kind for section in reversed(limits.SECTIONS) for kind in kinds if kind.section == section]
    with suppress(_Enough):
        for kind in wanted:
            if kind is not Tale and kind.section in module.sections:
                draft[kind]
        draft.one(Troupes)
        draft[Scene]
        if not draft.faults:
            draft[Tale]
        if not draft.faults:
            for fault in chain(
                mistakes.wrong_things(draft, module),
                mistakes.wrong_parts(draft, module),
                mistakes.wrong_paths(draft, module),
            ):
                draft.complain(fault)
    if draft.faults:
        return _first_causes(draft.faults), []
    return [], list(mistakes.doubts_about(draft, module))


def _first_causes(faults: Sequence[Fault]) -> list[Fault]:
    """An entry that could not be loaded is missed by all that name it, and so is whatever it gives."""
    broken = [fault for fault in faults if not fault.name]
    missed = {f"called {fault.address[1]!r}" for fault in broken if "already taken" not in fault.message}
    if any(fault.address[0] == Scene.section for fault in broken):
        faults = [fault for fault in faults if not fault.name or "no scene called" in fault.message]
    return [
        f for f in faults if "no field" in f.message or not any(name in f.message for name in missed)
    ] or broken


def _exactly(tables: Mapping[str, Any], fault: Fault) -> Address:
    """Where its name is written, if it has one."""
    value: Any = tables
    for step in fault.address if fault.name else ():
        value = value[step]
    found = limits.walk(value, fault.address) if fault.name else ()
    return next((at for at, each in found if fault.name in (each, at[-1])), fault.address)


def _worded(fault: Fault) -> str:
    place = ".".join(str(step)[: limits.LONGEST_ID] for step in fault.address if isinstance(step, str))
    return f"{place}: {fault.message}"
