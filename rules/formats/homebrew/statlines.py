"""Reads the monsters in a file or pasted text, and names what it has to leave out."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from rules.formats.homebrew import cairn
from rules.formats.homebrew.conversion import Armour, Conversion, convert
from rules.formats.homebrew.descriptions import TYPE_WORDS
from rules.formats.homebrew.form import MonsterForm
from rules.formats.homebrew.monsters import FieldError
from rules.formats.homebrew.stat_blocks import Block, blocks_in
from rules.formats.homebrew.stat_labels import CORE
from rules.formats.homebrew.stat_notes import read_note
from rules.formats.homebrew.stat_pages import PageLine, page_of, tables_in
from rules.formats.homebrew.text import MAX_NAME, MAX_TEXT, Line, ReadError, capped, quoted

# Most files are tables with none of these words, and need no closer look.
_HINT = re.compile(r"(?i)(?<![a-z])(?:[ad]?ac|hd|hp|lv|armou?r.class|hit.dice|statblock)(?![a-z])")
_UNLABELLED_ATTACK = re.compile(
    r"[,;] (\d{1,2} [^\W\d][^(),;]{0,30}\([^()]*\)|(?:\d{1,2} )?[^\W\d][^(),;.]{0,30} \(?\d{0,2}d\d+\)?)"
)
_UNLABELLED_TYPE = re.compile(rf"(?i)(?:[,;.)\]\d] |\()({'|'.join(TYPE_WORDS)})(?:[,;.)]|$)")
# "14 Goblins", "Goblins (2)" and "Worg ×4" count a group, and a star marks one that is hard to hurt.
_NOT_THE_NAME = re.compile(r"^\d+[.)]? ?[x×]? (?=[^\W\d])| (?:\((?:\d*d)?\d+\)|[x×]\d+)$|[*†‡]")
_LONGEST_ENTRY = 100


@dataclass(frozen=True)
class MonsterFile:
    monsters: tuple[Conversion, ...]
    # Questions to answer before these monsters are used, and what was left out or changed.
    warnings: tuple[str, ...]
    kind: Literal["monsters"] = "monsters"

    @property
    def unanswered(self) -> bool:
        return any(each.question for each in self.monsters)


@dataclass(frozen=True)
class _Contents:
    blocks: list[Block]
    tables: list[list[PageLine]]
    # Sections that are neither monsters nor lists.
    prose: list[list[PageLine]]


def looks_like_monsters(lines: list[Line]) -> bool:
    """Whether there are stats outside the file's tables, readable or not."""
    if not any(_HINT.search(line.text) for line in lines):
        return False
    for block in _contents(lines).blocks:
        keys = block.fields.keys() - {"other", "remark"}
        if keys >= CORE or "note" in keys or (keys & CORE and len(keys) > 2):
            return True
    return False


def find_monsters(lines: list[Line], name: str, armour: Armour | None) -> tuple[MonsterFile, frozenset[int]]:
    """The monsters that can be read, if any, and the lines accounted for. The other lines are tables."""
    contents = _contents(lines)
    spare = {number for table in contents.tables for number in range(table[0].number, table[-1].number + 1)}
    found, _ = _read(contents, name, armour)
    return found, frozenset(line.number for line in lines) - spare


def read_monsters(lines: list[Line], name: str, armour: Armour | None) -> MonsterFile:
    """Monsters alone. If they are all the entries of a table, they are taken out of it."""
    contents = _contents(lines)
    if not contents.blocks:
        contents = _contents(lines, spare_tables=False)
    found, faults = _read(replace(contents, prose=contents.prose + contents.tables), name, armour)
    if found.monsters:
        return found
    if faults:
        raise faults[0]
    raise ReadError("there is no monster here. A stat line needs at least AC and HD, as in: AC 12, HD 4.")


def _contents(lines: list[Line], spare_tables: bool = True) -> _Contents:
    note = read_note(lines)
    page = page_of(note)
    tables = tables_in(page) if spare_tables else []
    in_tables = {line.number for table in tables for line in table}
    page = [line for line in page if line.number not in in_tables]
    blocks, loose = blocks_in(page)
    if not blocks and CORE & note.front.keys():
        blocks, loose = blocks_in([PageLine(lines[0].number, "", "", "", {"note": "", **note.front}), *page])
    if len(blocks) == 1:
        blocks[0].name = blocks[0].name or note.front.get("name", "")
    prose = []
    for section in _sections(loose, [line.number for line in page]):
        entries = [line for line in section if not line.depth and re.search(r"\w", line.text)]
        listed = (len(line.text) <= _LONGEST_ENTRY or line.raw.startswith(("- ", "* ")) for line in entries)
        if entries[1:] and all(listed) and (section[0].depth or entries[0].text.endswith(":")):
            tables.append(section)
        elif entries:
            prose.append(section)
    return _Contents(blocks, tables, prose)


def _sections(loose: list[PageLine], numbers: list[int]) -> list[list[PageLine]]:
    """Split at each heading, and wherever something else came between."""
    after = dict(pairwise(numbers))
    sections: list[list[PageLine]] = []
    for line in loose:
        if line.depth or not sections or after.get(sections[-1][-1].number) != line.number:
            sections.append([])
        sections[-1].append(line)
    return sections


def _read(contents: _Contents, name: str, armour: Armour | None) -> tuple[MonsterFile, list[ReadError]]:
    monsters, faults, notes = [], [], []
    for block in contents.blocks:
        form = _form(block, name)
        try:
            monsters.append(_convert(block, form, armour))
        except ReadError as error:
            faults.append(ReadError(f"{quoted(form.name)} was left out. {error}", block.line))
        else:
            notes += [f"{form.name}: {note}" for note in monsters[-1].notes]
    warnings = [f"{each.monster.name}: {each.question}" for each in monsters if each.question]
    warnings = [*map(str, faults), *warnings, *notes]
    if any("cairn" in block.fields for block in contents.blocks):
        warnings.insert(0, cairn.NOTE)
    warnings += [
        f"Line {first.number}: the part that begins {quoted(first.text)} is not a monster, and was left out."
        for first, *_ in contents.prose
    ]
    return MonsterFile(tuple(monsters), capped(warnings)), faults


def _form(block: Block, fallback_name: str) -> MonsterForm:
    fields = {"hit_dice": block.fields.get("lv") or block.fields.get("level", ""), **block.fields}
    if dice := re.search(r"\((\d{1,2})d\d", fields.get("hit_points", "")):
        fields["hit_dice"] = fields["hit_dice"] or dice[1]
    remarks = []
    for key in [key for key in fields if key not in ("special", "damage", "name", "fault")]:
        if attack := _UNLABELLED_ATTACK.search(fields[key]):
            fields.setdefault("attacks", attack[1])
    for key in [key for key in fields if key not in ("special", "name", "remark")]:
        remarks += [f"{word.capitalize()}." for word in _UNLABELLED_TYPE.findall(fields[key])]
    if points := re.search(r"(?i)\b(\d+) ?hp\b|\bhp (\d+)", fields["hit_dice"]):
        fields.setdefault("hit_points", points[1] or points[2])
    # A number often runs on into a description.
    for key in ("armour_class", "hit_dice", "hit_points", "morale"):
        fields[key], *rest = re.split(r"[,;.] (?![^()]*\))", fields.get(key, ""), maxsplit=1)
        remarks += rest if key == "morale" else []
    remarks += [fields.get("special", ""), fields.get("remark", "")]
    remarks += [line.text for line in (*block.above, *block.below) if re.search(r"\w", line.text)]
    ended = (f"{text}." if text.lower() in TYPE_WORDS else text for text in remarks if text)
    fields["special"] = " ".join(dict.fromkeys(ended)).strip(" -")[:MAX_TEXT]
    name = _NOT_THE_NAME.sub("", fields.get("name") or block.name).strip()
    fields["name"] = (name or fallback_name)[:MAX_NAME]
    return MonsterForm(**{key: fields.get(key, "") for key in vars(MonsterForm())})


def _convert(block: Block, form: MonsterForm, armour: Armour | None) -> Conversion:
    if fault := block.fields.get("fault"):
        raise ReadError(fault)
    if missing := [label for label, text in (("AC", form.armour_class), ("HD", form.hit_dice)) if not text]:
        raise ReadError(f"it has no {' and '.join(missing)}. A monster needs both, as in: AC 12, HD 4.")
    # A THAC0 with a sign is an attack bonus under the wrong label.
    if block.fields.get("thac0", "")[:1].isdigit():
        armour = armour or "descending"
    elif "lv" in block.fields:
        armour = "ascending"
    try:
        return convert(form, armour)
    except FieldError as error:
        if error.field != "morale":
            raise
        fearless = convert(replace(form, morale=""), armour)
        return replace(fearless, notes=(f"{error} It was left out.",))
