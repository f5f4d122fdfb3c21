"""Reads `homebrew.json`, the workshop's part of the download of an account's data."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from rules.authoring.files import ModuleFile
from rules.content.ruleset import STANDARD
from rules.formats.archive import map_checks
from rules.formats.archive.document import Document, Many
from rules.formats.archive.faults import LONGEST_TEXT, check_sizes, named, need, within
from rules.formats.homebrew.places import plan_from_dungeon, world_from_map
from rules.formats.homebrew.reading import decoded
from rules.formats.homebrew.tables.drafts import MAX_ROWS
from rules.formats.homebrew.text import ReadError
from rules.formats.homebrew.textmapper import MAX_SIDE, MapFile
from rules.formats.homebrew.watabou import DungeonFile
from rules.formats.homebrew.workshop import Design
from rules.saves import BadSave
from rules.story.oracle.dice import DiceError
from rules.story.oracle.tables import Table
from rules.world.hexes import around, column_row
from rules.world.plan import DoorKind, depths

Homebrew = Design | Table | MapFile | DungeonFile | ModuleFile

MOST_OF_A_KIND = 5_000
# With more faulty things than this, the file is not worth saving the rest of.
MOST_LEFT_OUT = 20
_KINDS = {"monsters": Design, "tables": Table, "maps": MapFile, "dungeons": DungeonFile}
_OPENING = re.compile(rf'\ufeff?\s*\{{\s*"(?:{"|".join(_KINDS)})"\s*:\s*\[')


@dataclass(frozen=True)
class Workshop:
    # By the names of the file's lists.
    things: dict[str, list[Homebrew]]
    warnings: tuple[str, ...]

    @property
    def definitions(self) -> list[Homebrew]:
        return [definition for kind in self.things.values() for definition in kind]


def claims_to_be_workshop(data: bytes) -> bool:
    """It has no label. Other programs write a list of monsters or tables too, but not all four."""
    opening = _OPENING.match(data[:200].decode(errors="replace"))
    return bool(opening) and all(re.search(rf'"{key}"\s*:\s*\['.encode(), data) for key in _KINDS)


def read_workshop(data: bytes, between: Callable[[], None] = lambda: None) -> Workshop:
    """Raises ReadError."""
    parts = {key: Many(kind, MOST_OF_A_KIND) for key, kind in _KINDS.items()}
    parts["modules"] = Many(ModuleFile, MOST_OF_A_KIND)
    file = Document(decoded(data), parts, between, spare=MOST_LEFT_OUT)
    things = {key: list(file.each(key, _check)) for key in parts if key in _KINDS or file.has(key)}
    file.finish()
    return Workshop(things, tuple(file.left_out))


def _check(definition: Homebrew) -> None:
    """Whether its pages can be drawn, and a campaign can use it."""
    named("it", [definition.name])
    with within(definition.name):
        try:
            match definition:
                case Table():
                    _check_table(definition)
                case MapFile():
                    _check_map(definition)
                case DungeonFile():
                    _check_dungeon(definition)
                case Design():
                    check_sizes(definition)
        except (DiceError, ReadError) as fault:
            raise BadSave(str(fault)) from None


def _check_table(table: Table) -> None:
    need(1 <= len(table.rows) <= MAX_ROWS, f"it needs 1 to {MAX_ROWS:,} rows")
    for row in table.rows:
        need(-(10**18) < row.low <= row.high < 10**18, "a row's numbers are backwards or absurd")
        need(len(row.text) <= LONGEST_TEXT, f"a row runs past {LONGEST_TEXT:,} characters")
    table.parsed_dice()


def _check_map(drawn: MapFile) -> None:
    check_sizes(drawn)
    spots, runs = [each.hex for each in drawn.hexes], (*drawn.roads, *drawn.rivers)
    need(spots and len(set(spots)) == len(spots), "it has no hexes, or has one twice")
    for spot in (*spots, *(spot for run in runs for spot in run)):
        need(all(1 <= each <= MAX_SIDE for each in column_row(spot)), "hexes run from 0101 to 9999")
    need(all(b in around(a) for run in runs for a, b in pairwise(run)), "a road or river skips a hex")
    map_checks.check_world(world_from_map(drawn, "preview"))


def _check_dungeon(drawn: DungeonFile) -> None:
    check_sizes(drawn)
    map_checks.check_layout(drawn.rooms, drawn.doors, STANDARD)
    need(len(depths(0, drawn.doors, get_args(DoorKind))) == len(drawn.rooms), "a room cannot be reached")
    map_checks.check_plan(plan_from_dungeon(drawn, "caves", 1, "preview"), STANDARD)
