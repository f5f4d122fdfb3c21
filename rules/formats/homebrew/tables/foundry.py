"""Foundry VTT RollTable exports, and the shorter JSON that people write for its importers."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from pydantic import AliasChoices, Field

from rules.formats.homebrew.shapes import Shape, shaped
from rules.formats.homebrew.tables.drafts import (
    UNBRACKETED,
    Draft,
    DraftRow,
    TableFile,
    check_size,
    finish,
    stated_dice,
)
from rules.formats.homebrew.text import ReadError, clipped, plain

# Overlapping results are written into every row that they share, so their growth is bounded.
_MOST_REPEATS = 25
_LINK = AliasChoices("documentUuid", "documentCollection", "collection")


class _Result(Shape):
    # A result whose range was never filled in has nulls there.
    range: tuple[int | None, ...] | None = Field(None, max_length=2)
    weight: int | None = Field(None, ge=0)
    # The entry is `text` up to version 12, then `name` or, failing that, `description`.
    text: str | None = None
    name: str | None = None
    description: str | None = None
    link: str | None = Field(None, validation_alias=_LINK)


class _RollTable(Shape):
    id: str | None = Field(None, alias="_id")
    name: str | None = None
    formula: str | None = None
    description: str | None = None
    results: list[object]


def read_foundry(documents: list[object], name: str) -> TableFile:
    drafts: list[Draft] = []
    warnings: list[str] = []
    for number, document in enumerate(documents, 1):
        try:
            drafts.append(_draft(shaped(_RollTable, document, f"table {number}"), name, warnings))
        except ReadError as error:
            warnings.append(f"{error} It was left out.")
        check_size(len(documents), sum(len(draft.entries) for draft in drafts))
    return finish(drafts, name, warnings)


def _draft(table: _RollTable, fallback_name: str, warnings: list[str]) -> Draft:
    check_size(1, len(table.results))
    name = clipped(table.name or "") or fallback_name
    entries, high, numbered = [], 0, False
    for number, each in enumerate(table.results, 1):
        try:
            result = shaped(_Result, {"text": each} if isinstance(each, str) else each, f"result {number}")
            ends = [end for end in result.range or () if end is not None]
            low, high = (ends[0], ends[-1]) if ends else (high + 1, high + (result.weight or 1))
            numbered |= bool(ends or result.weight)
            text, note = plain(result.text or result.name or ""), clipped(result.description or "")
            if not text and not note:
                raise ReadError(f"result {number} has no text.")
            if text and "rolltable" in (result.link or "").lower():
                text = f"[{text.translate(UNBRACKETED)}]"
            entries.append(DraftRow(f"result {number}", (low, high), text or note, text and note))
        except ReadError as error:
            warnings.append(f"{name}: {error} It was left out.")
    entries = list(_drawn_together(entries)) if numbered else [replace(each, span=None) for each in entries]
    dice = stated_dice(table.formula, warnings)
    return Draft(name, dice, entries, clipped(table.description or ""), table.id or "")


def _drawn_together(entries: list[DraftRow]) -> Iterator[DraftRow]:
    """Foundry draws every result whose range holds the roll."""
    spans = [entry.span or (0, 0) for entry in entries]
    cuts = sorted({cut for low, high in spans if low <= high for cut in (low, high + 1)})
    shares = [range(bisect_left(cuts, low), bisect_left(cuts, high + 1)) for low, high in spans]
    sizes = [100 + len(entry.text + entry.note) for entry in entries]
    if sum(len(share) * size for share, size in zip(shares, sizes, strict=True)) > _MOST_REPEATS * sum(sizes):
        raise ReadError("a table's results overlap too much to be written out.")
    drawn = defaultdict(list)
    for entry, share in zip(entries, shares, strict=True):
        for at in share:
            drawn[at].append(entry)
    yield from (entry for entry, share in zip(entries, shares, strict=True) if not share)
    for at, group in drawn.items():
        text, notes = "; ".join(each.text for each in group), dict.fromkeys(each.note for each in group)
        yield DraftRow(group[0].place, (cuts[at], cuts[at + 1] - 1), text, clipped(" ".join(notes)))
