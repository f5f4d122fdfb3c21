"""Monsters in an Obsidian note: the YAML of its `statblock` fences and front matter."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from rules.formats.homebrew.documents import front_matter, load_yaml
from rules.formats.homebrew.stat_labels import CORE, label_in
from rules.formats.homebrew.text import MAX_TEXT, Line, ReadError, plain, source_of

_LONGEST = 10 * MAX_TEXT
# Aliases let a short document repeat a long list many times over.
_MOST_ENTRIES = 40
_DESCRIBING = ("type", "traits", "specials", "abilities", "description", "desc")
_WITHSTANDING = ("damage_resistances", "damage_immunities", "resistances", "immunities")


@dataclass
class ObsidianNote:
    # The front matter's fields, and each fence's by its first line. "fault" says why one cannot be read.
    front: dict[str, str] = field(default_factory=dict)
    fences: dict[int, dict[str, str]] = field(default_factory=dict)
    # The other lines, and the first of each fence.
    body: list[Line] = field(default_factory=list)


def read_note(lines: list[Line]) -> ObsidianNote:
    source = source_of(lines).split("\n")
    note, taken = ObsidianNote(), set[int]()
    if front := front_matter(lines):
        end = front[-1].number
        note.front = _fields("\n".join(source[lines[0].number : end - 1]), lines[0].number)
        note.front.pop("fault", None)
        taken.update(range(end + 1))
    if any(line.text.endswith("statblock") for line in lines):
        for token in MarkdownIt().disable("inline").parse("\n".join(source)):
            if token.map and token.info.strip() == "statblock":
                note.fences[token.map[0] + 1] = _fields(token.content, token.map[0] + 1)
                taken.update(range(token.map[0] + 2, token.map[1] + 1))
    # A note's one fence may leave the numbers to the front matter.
    if len(note.fences) == 1:
        note.fences = {number: note.front | fields for number, fields in note.fences.items()}
    note.body = [line for line in lines if line.number not in taken]
    return note


def _fields(source: str, above: int) -> dict[str, str]:
    if len(source) > _LONGEST:
        return {"fault": f"its statblock runs past {_LONGEST:,} characters."}
    try:
        document = load_yaml(source)
    except ReadError as error:
        fault = {"fault": f"its YAML is broken at line {above + (error.line or 1)}."}
        name = re.search(r"(?m)^name: (.{1,80})", source)
        return fault | {"name": plain(name[1]).strip("\"'")} if name else fault
    given = {key.lower(): value for key, value in document.items()} if isinstance(document, dict) else {}
    fields: dict[str, str] = {}
    for key, value in given.items():
        label = "lv" if key in ("level", "lv", "lvl") else label_in(f"{key}:")
        if label and (text := _text(value, " or " if label == "attacks" else ". ")):
            fields.setdefault(label, text)
    for label, keys in (("name", ("monster", "creature", "title")), ("attacks", ("actions",))):
        if text := next(filter(None, (_text(given.get(key), " or ") for key in keys)), ""):
            fields.setdefault(label, text)
    if "hit_dice" not in fields and "lv" in fields:
        fields["hit_dice"] = fields["lv"].removeprefix("Creature ")
    described = [fields.get("special", ""), *(_text(given.get(key), ". ") for key in _DESCRIBING)]
    described += [f"Resists {text}" for key in _WITHSTANDING if (text := _text(given.get(key), ", "))]
    if any(described) and CORE & fields.keys():
        fields["special"] = " ".join(f"{text.rstrip('.')}." for text in described if text)
    return fields


def _text(value: object, joint: str) -> str:
    """A value, or a list of values and of names with descriptions."""
    entries = value[:_MOST_ENTRIES] if isinstance(value, list) else [value]
    return plain(joint.join(filter(None, map(_entry, entries)))[:MAX_TEXT])


def _entry(entry: object) -> str:
    match entry:
        case str():
            return entry[:MAX_TEXT].rstrip(".")
        case {"name": str(name), "desc": str(text)} | [str(name), str(text)]:
            return _entry(f"{name}: {text}")
        case {"name": str(text)} | {"desc": str(text)} | [str(text)]:
            return _entry(text)
    return ""
