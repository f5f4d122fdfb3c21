"""The parts of a campaign file in format 1, put through `rules.upgrade`."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from rules import saves
from rules.campaign.things import Thing
from rules.formats.archive import contents
from rules.formats.archive.checks import check_entry, sound
from rules.formats.archive.contents import FileEntry, FileHero, FileNote, PackedEntry, as_json
from rules.formats.archive.document import Document, Many, validated
from rules.formats.archive.faults import LARGEST, need, on_map
from rules.saves import Save, State
from rules.upgrade.last_move import translated
from rules.upgrade.shapes import Json, Part, converting, reshaped
from rules.upgrade.story import TAGS, OldNote, OldRenaming, OldStory, OldTag
from rules.world.hexes import Hex
from rules.world.map import World
from rules.world.plan import Plan


@dataclass(frozen=True, slots=True)
class _Entry(FileEntry):
    kind: Literal[  # type: ignore[assignment]
        "line", "detail", "person", "thread", "thread-closed", "writing", "oracle", "table", "dice"
    ]


# Those that differ from today's. It has no things.
PARTS: dict[str, type | Many] = {
    "state": dict,
    "notes": Many(OldNote, contents.MOST_NOTES),
    "renamings": Many(OldRenaming, contents.MOST_RENAMINGS),
    "entries": Many(_Entry, LARGEST),
}
# What each record holds, and under which key.
_SAVED: dict[str, tuple[Part, str]] = {
    "world": ("world", ""),
    "heroes": ("hero", "sheet"),
    "plans": ("plan", "saved"),
    "places": ("place", "saved"),
}


def prepared(key: str, text: str) -> str:
    """A record's JSON in today's shape."""
    if key not in _SAVED:
        return text
    part, inside = _SAVED[key]
    record = validated(dict, text)
    with converting(part):
        reshaped(part, record[inside] if inside else record)
    return json.dumps(record)


def read_story(
    file: Document,
    world: World,
    plans: dict[Hex, Plan],
    state: Json,
    heroes: list[FileHero],
    between: Callable[[], None],
) -> tuple[State, list[Thing], list[FileNote], list[PackedEntry]]:
    notes = file.distinct("notes", lambda note: (note.about, note.name), partial(_check_note, world))
    renamings = {each.old: each.new for each in file.distinct("renamings", lambda each: each.old)}
    entries = [each.packed() for each in file.each("entries", partial(check_entry, world))]
    meetings = [OldTag(e.turn, e.day, e.hex, e.kind, e.text) for e in entries if e.kind in TAGS]
    longest = contents.LONGEST_NAME
    need(all(len(each.text) <= longest for each in meetings), f"a name has over {longest} characters")
    names = {hero.number: hero.sheet.name for hero in heroes}
    with converting("state"):
        story = OldStory(world, plans, state, names, meetings, notes, renamings)
        converted = json.dumps(story.state(state))
    for at, entry in enumerate(entries):
        between()
        new = story.entry(entry.kind, entry.text, entry.earlier is not None, entry.events)
        entries[at] = entry._replace(**new | {key: as_json(new[key]) for key in ("mentions", "about")})
    return validated(State, converted), story.things, [FileNote(**note) for note in story.notes], entries


def with_last_move(save: Save) -> Save:
    """Checked first, since the rules are about to be run on it."""
    return saves.save_of(translated(sound(save)))


def _check_note(world: World, note: OldNote) -> None:
    on_map(world, "a note", [note.hex])
    if note.about == "hex":
        spot = int(note.name) if re.fullmatch("[0-9]{4}", note.name) else 0
        need(spot in world.terrain, f"there is no hex {note.name} on the map")
