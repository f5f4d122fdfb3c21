"""One way in for every file that a player uploads or pastes."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from rules.formats.homebrew.conversion import Armour
from rules.formats.homebrew.documents import front_matter, load_json, load_yaml
from rules.formats.homebrew.foreign import is_for_machines, structure_of
from rules.formats.homebrew.statlines import MonsterFile, find_monsters, looks_like_monsters, read_monsters
from rules.formats.homebrew.tables.datasworn import read_datasworn
from rules.formats.homebrew.tables.drafts import TableFile
from rules.formats.homebrew.tables.foundry import read_foundry
from rules.formats.homebrew.tables.hexdescribe import looks_like_hex_describe, read_hex_describe
from rules.formats.homebrew.tables.written import read_written
from rules.formats.homebrew.text import MAX_NAME, Line, ReadError, capped, clipped, lines_of, plain, source_of
from rules.formats.homebrew.textmapper import MapFile, looks_like_map, read_map
from rules.formats.homebrew.watabou import DungeonFile, read_dungeon
from rules.story.oracle.tables import Table

MAX_BYTES = 2_000_000
# A campaign carries its whole journal. It gets this much if it names its format in its first kilobyte.
MAX_CAMPAIGN_BYTES = 100_000_000
CAMPAIGN_FORMAT = "scrawl-campaign"

TextKind = Literal["tables", "map", "monsters"]

# JSON copied from a web page may bring its code fence or a comment with it.
_JSON = re.compile(r"""(?P<preamble>(?:\s*(?:```|//).*\n){0,9})\s*(?:\{\s*["'“}/]|\[\s*[{"])""")


@dataclass(frozen=True)
class CampaignFile:
    """One of our own exports. It is recognised here, not checked."""

    warnings: tuple[str, ...] = ()
    kind: Literal["campaign"] = "campaign"


@dataclass(frozen=True)
class MonstersAndTables(MonsterFile):
    tables: tuple[Table, ...] = ()


Parsed = TableFile | MapFile | DungeonFile | MonsterFile | CampaignFile


def read(
    data: bytes,
    name: str = "",
    *,
    kind: TextKind | None = None,
    armour: Armour | None = None,
    join_columns: bool = False,
) -> Parsed:
    """What an import would make of `data`, or a ReadError.

    `name` is for whatever the file leaves unnamed. `kind` overrules the guess at what the text holds,
    `armour` answers a monster's question, and `join_columns` keeps a table's result columns together.
    """
    check_bytes(data, size_limit(data))
    text = decoded(data)
    name = plain(name[:MAX_NAME]) or "Untitled"
    if found := _JSON.match(text[:1024]):
        blanks = "\n" * found["preamble"].count("\n")
        document = load_json(blanks + text[found.end("preamble") :].rstrip().removesuffix("```"))
        if isinstance(document, dict) and document.get("format") == CAMPAIGN_FORMAT:
            return CampaignFile()
        check_bytes(data, MAX_BYTES)
        if parsed := _read_document(document, name, kind):
            return parsed
        raise _not_understood("JSON")
    check_bytes(data, MAX_BYTES)
    if not (lines := lines_of(text)):
        raise ReadError("the file is empty.")
    return _read_text(lines, name, kind, armour, join_columns)


def size_limit(start: bytes) -> int:
    """The most bytes allowed in a file that begins like this."""
    return MAX_CAMPAIGN_BYTES if f'"{CAMPAIGN_FORMAT}"'.encode() in start[:1024] else MAX_BYTES


def check_bytes(data: bytes, limit: int) -> None:
    if len(data) > limit:
        raise ReadError(f"the file is over the limit of {limit // 1_000_000} MB.")


def decoded(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if b"\0" in data and not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise _not_understood("a binary file") from None
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ReadError("this is not UTF-8 text. Save it as UTF-8 text or CSV, or paste it.", line) from None
    if "\0" in text:
        raise _not_understood("a binary file")
    return text


def _read_text(
    lines: list[Line], name: str, kind: TextKind | None, armour: Armour | None, join_columns: bool
) -> Parsed:
    if kind == "monsters":
        return read_monsters(lines, name, armour)
    if kind == "map" or (not kind and looks_like_map(lines)):
        return read_map(lines, name)
    if looks_like_hex_describe(lines):
        return read_hex_describe(lines, name)
    if re.fullmatch("```ya?ml", lines[0].text) and lines[2:] and lines[-1].text == "```":
        lines = lines[1:-1]
    structure = structure_of(lines)
    if structure == "YAML":
        try:
            if parsed := _read_document(load_yaml(source_of(lines)), name, kind):
                return parsed
        except ReadError:
            # A stat block with a field to a line can look like YAML without being it.
            if not kind and not looks_like_monsters(lines):
                raise
    if not kind and structure in ("", "YAML") and looks_like_monsters(lines):
        return _read_bestiary(lines, name, armour, join_columns)
    if structure and not kind:
        raise _not_understood(structure)
    return _read_tables(lines, name, join_columns)


def _read_bestiary(
    lines: list[Line], name: str, armour: Armour | None, join_columns: bool
) -> MonsterFile | TableFile:
    """Monsters, and whatever tables stand among them."""
    found, used = find_monsters(lines, name, armour)
    if rest := [line for line in lines if line.number not in used]:
        with suppress(ReadError):
            beside = read_written(rest, name, join_columns)
            warnings = capped([*found.warnings, *beside.warnings])
            if found.monsters:
                return MonstersAndTables(found.monsters, warnings, tables=beside.tables)
            return TableFile(beside.tables, warnings)
    # Read alone, the monsters name the other lines as left out, or give their own first fault.
    return read_monsters(lines, name, armour) if rest or not found.monsters else found


def _read_tables(lines: list[Line], name: str, join_columns: bool) -> TableFile:
    """A note's front matter may name its table."""
    front = front_matter(lines)
    with suppress(ReadError):
        match load_yaml(source_of(front[:-1])) if front else None:
            case {"name": str(stated)} | {"title": str(stated)}:
                name = clipped(stated) or name
    return read_written(lines[len(front) :], name, join_columns)


def _read_document(document: object, name: str, kind: TextKind | None) -> Parsed | None:
    match document:
        case {"rects": _}:
            return read_dungeon(document, name)
        case [*entries] if entries and all(isinstance(each, str) for each in entries):
            if is_for_machines([*map(str, entries)]) and kind != "tables":
                raise _not_understood("a list of paths, addresses or codes")
            return read_foundry([{"results": entries}], name)
        case [*tables] | {"tables": [*tables]} if any(map(_is_roll_table, tables)):
            return read_foundry(tables, name)
    return read_foundry([document], name) if _is_roll_table(document) else read_datasworn(document, name)


def _is_roll_table(document: object) -> bool:
    """Many a web service also calls its answers "results"."""
    match document:
        case {"results": list(), "formula": _}:
            return True
        case {"results": [str(), *_], **others}:
            return others.keys() <= {"name", "description"}
        case {"results": [*results]}:
            return any(
                each.keys() & {"range", "text"} or each.keys() <= {"name", "description", "weight"}
                for each in results
                if isinstance(each, dict)
            )
    return False


def _not_understood(structure: str) -> ReadError:
    match structure:
        case "JSON" | "YAML":
            hint = ", but not a SCRAWL campaign, a Foundry table, Datasworn oracles or a Watabou dungeon."
        case "a binary file" | "a PDF" | "an RTF document":
            hint = ". Paste the table from it, or save it as UTF-8 text or CSV."
        case _:
            hint = ". If it really is a list of entries, choose to read it as tables."
    return ReadError(f"this is {structure}{hint}")
