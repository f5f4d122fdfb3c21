"""The one reader of campaign files, for the import page and for `scrawl inspect`."""

import json
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rules import saves
from rules.campaign.atlas import Place
from rules.campaign.things import Thing
from rules.formats.archive import contents
from rules.formats.archive.checks import check_events, playable
from rules.formats.archive.contents import Archive, Entry, Note, PackedEntry, Sheet, Summary, as_json
from rules.formats.archive.document import Document, Many
from rules.formats.archive.faults import LARGEST, brief, named, need, on_map
from rules.formats.archive.old_story import TAGS, Meeting, OldEntry, OldNote, OldRenaming, Story
from rules.formats.homebrew.reading import CAMPAIGN_FORMAT, MAX_CAMPAIGN_BYTES, decoded
from rules.formats.homebrew.text import ReadError
from rules.formats.homebrew.textmapper import MAX_SIDE
from rules.prompts import prompt
from rules.saves import BadSave, Save, State
from rules.text.mentions import Ref
from rules.world.hexes import Hex, hex_of
from rules.world.map import World
from rules.world.plan import Plan

_FOREIGN = (
    "this is not a SCRAWL campaign file. Choose the one that “Whole campaign” saves from a journal, "
    "or the zip from “Download all my data”."
)
_LABEL = re.compile(rf'"format"\s*:\s*"{CAMPAIGN_FORMAT}"'.encode())
_VERSION = re.compile(rb'"version"\s*:\s*([0-9]{1,9})')


@dataclass(frozen=True)
class _PlanInHex:
    hex: Hex
    saved: Plan


@dataclass(frozen=True)
class _PlaceInHex:
    hex: Hex
    saved: Place


@dataclass(frozen=True)
class _Kept:
    ref: str
    saved: Thing


_PARTS: dict[str, type | Many] = {
    "format": str,
    "version": int,
    "title": str,
    "state": State,
    "world": World,
    "heroes": Many(Sheet, LARGEST),
    "plans": Many(_PlanInHex, MAX_SIDE**2),
    "places": Many(_PlaceInHex, MAX_SIDE**2),
    "things": Many(_Kept, LARGEST),
    # An old renaming became a note of its own, on top of those that the player was allowed.
    "notes": Many(Note, contents.MOST_NOTES + contents.MOST_RENAMINGS),
    "entries": Many(Entry, LARGEST),
}
_OLD_PARTS: dict[str, type | Many] = {key: part for key, part in _PARTS.items() if key != "things"} | {
    "notes": Many(OldNote, contents.MOST_NOTES),
    "renamings": Many(OldRenaming, contents.MOST_RENAMINGS),
    "entries": Many(OldEntry, LARGEST),
    "state": dict,
}


def claims_to_be_campaign(data: bytes) -> bool:
    return bool(_LABEL.search(data))


def read_archive(data: bytes, between: Callable[[], None] = lambda: None, limit: int = 0) -> Archive:
    """A campaign that can be stored and played, or a ReadError. `between` is called after each small step.

    `limit` is in bytes, and takes the place of the usual one.
    """
    if len(data) > (limit := limit or MAX_CAMPAIGN_BYTES):
        raise ReadError(f"the file is over the limit of {limit // 1_000_000} MB.")
    file, old = _open(data, between)
    title, state, world = file.one("title"), file.one("state"), file.one("world")
    with _impossible():
        named("the campaign", [title])
        heroes = sorted(_distinct(file, "heroes", lambda hero: hero.number), key=lambda hero: hero.number)
        need(heroes, "it has no hero")
        plans = {each.hex: each.saved for each in _distinct(file, "plans", lambda each: each.hex)}
        places = {each.hex: each.saved for each in _distinct(file, "places", lambda each: each.hex)}
        if old:
            state, things, notes, entries = _upgraded(file, world, state, heroes, between)
        else:
            kept = _distinct(file, "things", lambda each: each.ref, _check_thing)
            things = [each.saved for each in kept]
        save = Save(saves.FORMAT, world, heroes[-1].sheet, state, places, plans, tuple(things))
        game = playable(save)
        need(heroes[-1].number == saves.hero_number(game), "its last hero does not follow its forebears")
        if not old:
            notes = _distinct(file, "notes", lambda note: note.ref, lambda note: _check_note(world, note))
    if not old:
        entries = [each.packed() for each in file.each("entries", lambda entry: _check_entry(world, entry))]
    file.finish()
    game.names = {Ref(note.ref): note.name for note in notes if note.name}
    return Archive(title, save, game, heroes, notes, entries)


def _upgraded(
    file: Document, world: World, state: dict[str, Any], heroes: list[Sheet], between: Callable[[], None]
) -> tuple[State, list[Thing], list[Note], list[PackedEntry]]:
    notes = _distinct(
        file, "notes", lambda note: (note.about, note.name), lambda note: _check_old_note(world, note)
    )
    renamings = {each.old: each.new for each in _distinct(file, "renamings", lambda each: each.old)}
    entries = [each.packed() for each in file.each("entries", lambda entry: _check_entry(world, entry))]
    meetings = [Meeting(e.turn, e.day, e.hex, e.kind, e.text) for e in entries if e.kind in TAGS]
    longest = contents.LONGEST_NAME
    need(all(len(each.text) <= longest for each in meetings), f"a name has over {longest} characters")
    names = {hero.number: hero.sheet.name for hero in heroes}
    try:
        story = Story(world, state, names, meetings, notes, renamings)
        converted = json.dumps(story.state(state))
    except (AttributeError, KeyError, TypeError, ValueError):
        raise BadSave("its state is not one that SCRAWL saved") from None
    for at, entry in enumerate(entries):
        between()
        new = story.entry(entry.kind, entry.text, entry.earlier is not None, entry.events)
        entries[at] = entry._replace(**new | {key: as_json(new[key]) for key in ("mentions", "about")})
    return saves.load(State, converted), story.things, story.notes, entries


def summarise(archive: Archive) -> Summary:
    game = archive.game
    skipped = tuple(game.stack) != archive.save.state.stack
    return Summary(
        title=archive.title,
        world=game.world.name,
        hero=game.named(game.hero_name),
        calling=game.hero.calling.name,
        day=game.hero.day,
        place=game.place_name,
        scene=prompt(game).title,
        heroes=len(archive.heroes),
        hexes_seen=len(game.campaign.seen),
        dungeons=len(archive.save.plans),
        entries=len(archive.entries),
        written_entries=sum(entry.kind == "writing" for entry in archive.entries),
        notes=len(archive.notes),
        renamings=len(game.names),
        own_monsters=len(game.campaign.residents),
        own_dungeons=len(game.campaign.annexes),
        warnings=("It was saved in a scene that this version does not have, which is skipped.",) * skipped,
    )


def _open(data: bytes, between: Callable[[], None]) -> tuple[Document, bool]:
    """And whether it is in format 1."""
    text = decoded(data)
    if not claims_to_be_campaign(data):
        raise ReadError(_FOREIGN)
    # Looked for first, wherever it stands: to this version, a newer one's records would look like faults.
    if (stated := _VERSION.search(data)) and int(stated[1]) > saves.FORMAT:
        raise ReadError(str(saves.NewerSave(int(stated[1]))))
    old = bool(stated and int(stated[1]) == 1)
    file = Document(text, _OLD_PARTS if old else _PARTS, between)
    if file.one("format") != CAMPAIGN_FORMAT:
        raise ReadError(_FOREIGN)
    if not 1 <= (version := file.one("version")) <= saves.FORMAT:
        raise ReadError(f"there is no version {version} of the campaign format.")
    return file, old


@contextmanager
def _impossible() -> Iterator[None]:
    try:
        yield
    except BadSave as fault:
        raise ReadError(f"this campaign could not be played: {brief(fault)}") from None


def _distinct(
    file: Document, key: str, subject: Callable[[Any], Hashable], check: Callable[[Any], None] | None = None
) -> list[Any]:
    found = {}
    for record in file.each(key, check):
        need(subject(record) not in found, f"two of its {key} are for the same thing")
        found[subject(record)] = record
    return list(found.values())


def _check_thing(kept: _Kept) -> None:
    need(kept.ref == kept.saved.ref, "a thing is filed under another's reference")


def _check_note(world: World, note: Note) -> None:
    on_map(world, "a note", [note.hex, hex_of(note.ref) or None])


def _check_old_note(world: World, note: OldNote) -> None:
    on_map(world, "a note", [note.hex])
    if note.about == "hex":
        spot = int(note.name) if re.fullmatch("[0-9]{4}", note.name) else 0
        need(spot in world.terrain, f"there is no hex {note.name} on the map")


def _check_entry(world: World, entry: Entry) -> None:
    on_map(world, "an entry", [entry.hex or None])
    check_events(entry.events)
