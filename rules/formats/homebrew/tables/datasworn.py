"""Datasworn's oracles, which Iron Vault and other Ironsworn tools keep as JSON or YAML."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import AliasChoices, AliasPath, Field

from rules.formats.homebrew.shapes import Shape, shaped
from rules.formats.homebrew.tables.drafts import Draft, DraftRow, TableFile, check_size, finish, stated_dice
from rules.formats.homebrew.text import ReadError, clipped, plain, some_of

# The steps of an id that differ between versions, or that a file's own nesting adds.
_SCAFFOLDING = {"oracles", "contents", "collections", "table", "rows"}
_PLACEHOLDER = re.compile(r"\{\{(?:text|result)[:>]([^{}]*)\}\}")
_EMBEDDED = re.compile(r"\{\{table\w*[:>][^{}]*\}\}")
_OTHER_PARTS = ("moves", "assets", "npcs", "atlas", "rarities", "delve_sites")
_MOST_ROLLS = 10


class _Roll(Shape):
    oracle: str | None = None
    number_of_rolls: int = Field(1, ge=1, le=_MOST_ROLLS)


class _Row(Shape):
    low: int | None = Field(None, validation_alias=AliasChoices("min", AliasPath("roll", "min")))
    high: int | None = Field(None, validation_alias=AliasChoices("max", AliasPath("roll", "max")))
    text: str | None = Field(None, validation_alias=AliasChoices("text", "result", "summary"))
    text2: str | None = Field(None, validation_alias=AliasChoices("text2", "detail", "description"))
    text3: str | None = None
    template: dict[str, str | None] | None = None
    oracle_rolls: list[_Roll] | None = Field(None, max_length=_MOST_ROLLS)


class _Oracle(NamedTuple):
    # The names of the collections that it is in, then its own.
    names: tuple[str, ...]
    anchor: str
    fields: dict[str, Any]
    rows: list[object]


def read_datasworn(document: object, name: str) -> TableFile | None:
    """None if the document has no oracles."""
    if not (oracles := list(_oracles(document, (), ()))):
        return None
    check_size(len(oracles), sum(len(oracle.rows) for oracle in oracles))
    warnings = []
    if isinstance(document, dict) and (others := [part for part in _OTHER_PARTS if document.get(part)]):
        warnings.append(f"Left out, except for their tables: {', '.join(others).replace('_', ' ')}.")
    anchors = {oracle.anchor for oracle in oracles}
    uses = Counter(oracle.names[-1:] for oracle in oracles)
    drafts = []
    for oracle in oracles:
        title = ": ".join(oracle.names[-1:] if uses[oracle.names[-1:]] == 1 else oracle.names[-2:]) or name
        # A site's features and dangers have no anchor, and each is only part of a d100.
        dice = stated_dice(_text(oracle.fields, "dice") or (oracle.anchor and "1d100"), warnings)
        draft = Draft(title, dice, [], clipped(_text(oracle.fields, "summary")), oracle.anchor)
        for number, row in enumerate(oracle.rows, 1):
            try:
                draft.entries.append(_entry(row, f"row {number}", oracle.anchor, anchors))
            except ReadError as error:
                warnings.append(f"{title}: {error} It was left out.")
        if unrolled := [entry.text for entry in draft.entries if not entry.span]:
            warnings.append(f"{title}: left out, having no roll: {some_of(unrolled)}.")
            draft.entries = [entry for entry in draft.entries if entry.span]
        drafts.append(draft)
    return finish(drafts, name, warnings)


def _oracles(value: object, path: tuple[str, ...], names: tuple[str, ...]) -> Iterator[_Oracle]:
    """Rows with rolls are found wherever they are: moves, truths and sites have them too."""
    if len(path) > 20:
        return
    if isinstance(value, list):
        for index, each in enumerate(value):
            yield from _oracles(each, (*path, str(index)), names)
    elif isinstance(value, dict):
        if own := clipped(_text(value, "name")[:200]).removesuffix(" Oracles"):
            names = (*names, own)
        for key, each in value.items():
            if isinstance(each, list) and any(map(_is_row, each)):
                stated = _text(value, "_id") or _text(value, "id")
                anchor = _anchor(stated if "/" in stated else "/".join(("", *path)))
                if key in ("rows", "table", "options"):
                    yield _Oracle(names, anchor, value, each)
                else:
                    yield _Oracle((*names, clipped(key).capitalize()), "", value, each)
            if isinstance(each, dict | list):
                yield from _oracles(each, (*path, key[:100]), names)


def _is_row(row: object) -> bool:
    if not isinstance(row, dict):
        return False
    roll = row["roll"] if isinstance(row.get("roll"), dict) else row
    return {"min", "max"} <= roll.keys() and bool(row.keys() & {"text", "result", "description"})


def _text(fields: dict[str, Any], key: str) -> str:
    return found if isinstance(found := fields.get(key), str) else ""


def _anchor(identifier: str) -> str:
    """The same for "classic/oracles/name/elf" and "oracle_rollable:classic/name/elf"."""
    steps = identifier[:500].split("/")[1:]
    return "/".join(["", *(step for step in steps if step not in _SCAFFOLDING)])


def _entry(value: object, place: str, own: str, anchors: set[str]) -> DraftRow:
    row = shaped(_Row, value, place)
    text, *notes = [_EMBEDDED.sub("", each) for each in (row.text, row.text2, row.text3) if each] or [""]
    text = plain(text)
    if not text:
        raise ReadError(f"{place} has no text.")
    if row.low is None or row.high is None:
        return DraftRow(place, None, text)
    template = (row.template or {}).get("text") or (row.template or {}).get("result") or ""
    if template and {*map(_anchor, _PLACEHOLDER.findall(template))} <= anchors:
        text = _PLACEHOLDER.sub(lambda found: f"[{_anchor(found[1])}]", plain(template))
    else:
        rolls = [(_anchor(each.oracle) if each.oracle else own, each) for each in row.oracle_rolls or ()]
        calls = [f"[{to}]" for to, each in rolls if to and to in anchors for _ in range(each.number_of_rolls)]
        text = f"{text}: {'; '.join(calls)}" if calls else text
    return DraftRow(place, (row.low, row.high), text, clipped(" ".join(notes)))
