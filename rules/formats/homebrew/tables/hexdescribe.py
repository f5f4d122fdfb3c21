"""Hex Describe's tables: a line such as ";ferry cargo", then a line such as "1,turnips" for each entry."""

import re

from rules.formats.homebrew.tables.drafts import Draft, DraftRow, TableFile, finish
from rules.formats.homebrew.text import MAX_TEXT, Line, clipped, left_out, plain, some_of
from rules.story.oracle.tables import calls_in, name_key

_NAME = re.compile(r";([^;]+)")
_ENTRY = re.compile(r"(\d{1,5}),(.*)")


def looks_like_hex_describe(lines: list[Line]) -> bool:
    texts = [line.text for line in lines if not line.text.startswith("#")][:200]
    names, entries = (sum(bool(each.fullmatch(text)) for text in texts) for each in (_NAME, _ENTRY))
    return bool(names and entries) and (names + entries) * 4 >= len(texts) * 3


def read_hex_describe(lines: list[Line], name: str) -> TableFile:
    warnings: list[str] = []
    drafts = {"": Draft("", None)}
    draft = drafts[""]
    for line in lines:
        if found := _NAME.fullmatch(line.text):
            draft = drafts.setdefault(found[1], Draft(clipped(found[1]), None))
        elif (found := _ENTRY.fullmatch(line.text)) and int(found[1]) and len(line.text) <= MAX_TEXT:
            last = draft.entries[-1].span if draft.entries else None
            total = last[1] if last else 0
            # An empty entry is how these tables say "nothing", and it keeps its share of the rolls.
            text = plain(found[2]) or "—"
            draft.entries.append(DraftRow(f"line {line.number}", (total + 1, total + int(found[1])), text))
        elif not line.text.startswith("#"):
            warnings.append(left_out([line], "not being a weight, a comma and an entry"))
    return _naming_commands(finish(list(drafts.values()), name, warnings))


def _naming_commands(read: TableFile) -> TableFile:
    """Square brackets also hold Hex Describe's commands, such as [same monster] and [red|blue]."""
    known = {name_key(table.name) for table in read.tables}
    calls = dict.fromkeys(call for table in read.tables for call in calls_in(table))
    unknown = [call for call in calls if name_key(call) not in known and not re.match(r"\d*d\d", call)]
    if not unknown:
        return read
    warning = (
        f"No table in this file answers to {some_of(unknown)}. Unless you have one, they stay as written."
    )
    return TableFile(read.tables, (warning, *read.warnings))
