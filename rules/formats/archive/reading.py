"""The one reader of campaign files, for the import page and for `scrawl inspect`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rules import saves
from rules.authoring.checking import accepted
from rules.authoring.limits import MOST_MODULES
from rules.campaign.atlas import Place
from rules.campaign.things import Thing
from rules.content.modules import ContentError
from rules.formats.archive import contents, old_file
from rules.formats.archive.checks import check_entry, playable
from rules.formats.archive.contents import Archive, CampaignSummary, FileEntry, FileHero, FileNote
from rules.formats.archive.document import Document, Many
from rules.formats.archive.faults import LARGEST, brief, named, need, on_map
from rules.formats.homebrew.reading import CAMPAIGN_FORMAT, MAX_CAMPAIGN_BYTES, check_bytes, decoded
from rules.formats.homebrew.text import ReadError
from rules.formats.homebrew.textmapper import MAX_SIDE
from rules.prompts import prompt
from rules.rulesets import own_modules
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
    "modules": Many(str, MOST_MODULES),
    "state": State,
    "world": World,
    "heroes": Many(FileHero, LARGEST),
    "plans": Many(_PlanInHex, MAX_SIDE**2),
    "places": Many(_PlaceInHex, MAX_SIDE**2),
    "things": Many(_Kept, LARGEST),
    # An old renaming became a note of its own, on top of those that the player was allowed.
    "notes": Many(FileNote, contents.MOST_NOTES + contents.MOST_RENAMINGS),
    "entries": Many(FileEntry, LARGEST),
}
_OLD_PARTS = {key: part for key, part in _PARTS.items() if key != "things"} | old_file.PARTS


def claims_to_be_campaign(data: bytes) -> bool:
    return bool(_LABEL.search(data))


def read_archive(data: bytes, between: Callable[[], None] = lambda: None, limit: int = 0) -> Archive:
    """A campaign that can be stored and played, or a ReadError. `between` is called after each small step.

    `limit` is in bytes, and takes the place of the usual one.
    """
    check_bytes(data, limit or MAX_CAMPAIGN_BYTES)
    file, old = _open(data, between)
    title, state, world = file.one("title"), file.one("state"), file.one("world")
    with _impossible():
        named("the campaign", [title])
        heroes = sorted(file.distinct("heroes", lambda hero: hero.number), key=lambda hero: hero.number)
        need(heroes, "it has no hero")
        plans = {each.hex: each.saved for each in file.distinct("plans", lambda each: each.hex)}
        places = {each.hex: each.saved for each in file.distinct("places", lambda each: each.hex)}
        if old:
            state, things, notes, entries = old_file.read_story(file, world, plans, state, heroes, between)
        else:
            kept = file.distinct("things", lambda each: each.ref, _check_thing)
            things = [each.saved for each in kept]
        save = Save(
            saves.FORMAT,
            world,
            heroes[-1].sheet,
            state,
            places,
            plans,
            tuple(things),
            own_modules(file.ruleset),
        )
        if old:
            save = old_file.with_last_move(save)
            heroes[-1] = FileHero(heroes[-1].number, save.hero)
        game = playable(save)
        need(heroes[-1].number == saves.hero_number(game), "its last hero does not follow its forebears")
        if not old:
            notes = file.distinct("notes", lambda note: note.ref, lambda note: _check_note(world, note))
    if not old:
        entries = [each.packed() for each in file.each("entries", lambda entry: check_entry(world, entry))]
    file.finish()
    game.names = {Ref(note.ref): note.name for note in notes if note.name}
    return Archive(title, save, game, heroes, notes, entries)


def summarise(archive: Archive) -> CampaignSummary:
    game = archive.game
    skipped = tuple(game.stack) != archive.save.state.stack
    return CampaignSummary(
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
        own_dungeons=sum(site.kind == "dungeon" for site in game.campaign.annexes),
        modules=tuple(module.title for module in game.ruleset.added),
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
    file = (
        Document(text, _OLD_PARTS, between, prepare=old_file.prepared)
        if old
        else Document(text, _PARTS, between)
    )
    if not old and (modules := file.early("modules")):
        try:
            file.ruleset = accepted(modules)
        except ContentError as fault:
            raise ReadError(f"this campaign's modules could not be played: {fault}") from None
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


def _check_thing(kept: _Kept) -> None:
    need(kept.ref == kept.saved.ref, "a thing is filed under another's reference")


def _check_note(world: World, note: FileNote) -> None:
    on_map(world, "a note", [note.hex, hex_of(note.ref) or None])
