import json
import logging
from collections.abc import Iterable
from typing import Any

from django.apps.registry import Apps
from django.db import InterfaceError, OperationalError, migrations, transaction
from django.db.migrations.exceptions import IrreversibleError

from rules import saves
from rules.campaign.atlas import Atlas, Place
from rules.campaign.game import Game
from rules.formats.archive.contents import indexed_under
from rules.hero.hero import Hero
from rules.upgrade.last_move import translated
from rules.upgrade.shapes import Part, reshaped
from rules.upgrade.story import TAGS, OldNote, OldStory, OldTag
from rules.world.hexes import Hex
from rules.world.map import World
from rules.world.plan import Plan

AT_ONCE = 500
# Each list in release 1's campaign file: its rows, their columns, and the one that is JSON already.
FILE = {
    "heroes": ("characters", "number", "sheet"),
    "plans": ("dungeon_set", "hex", "saved"),
    "places": ("place_set", "hex", "saved"),
    "notes": ("notes", "about name hex text closed", ""),
    "renamings": ("renamings", "old new", ""),
    "entries": ("entries", "turn rank day hex kind hidden text earlier", "events"),
}

log = logging.getLogger(__name__)
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def upgrade(apps: Apps, editor: object) -> None:
    old = apps.get_model("campaigns", "Campaign").objects.filter(format=1)
    # One with no owner is what an import or a deletion left half done.
    old.filter(owner=None).delete()
    for pk in list(old.order_by("pk").values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                _upgrade(old.get(pk=pk))
        except (OperationalError, InterfaceError, MemoryError):
            # The fault is not this campaign's, so nothing is given up on.
            raise
        except Exception as fault:
            campaign = old.get(pk=pk)
            log.warning(
                "Campaign %s, %r, cannot be upgraded and is kept as a file: %r", pk, campaign.title, fault
            )
            _keep_as_file(campaign)


def _keep_as_file(campaign: Any) -> None:
    """Its state becomes the file that release 1 would export, for the archive's migration to collect."""
    world = getattr(getattr(campaign, "hex_map", None), "world", "null")
    parts = [
        f'"format":"scrawl-campaign",\n"version":1,\n"title":{_encode(campaign.title)}',
        f'"state":{campaign.state},\n"world":{world}',
    ]
    for name, (relation, columns, nested) in FILE.items():
        order = ("turn", "rank", "pk") if name == "entries" else ("pk",)
        records = []
        for row in getattr(campaign, relation).order_by(*order):
            flat = _encode({column: getattr(row, column) for column in columns.split()})
            records.append(f'{flat[:-1]},"{nested}":{getattr(row, nested) or "[]"}}}' if nested else flat)
        parts.append(f'"{name}":[\n' + ",\n".join(records) + "\n]")
    campaign.state = "{" + ",\n".join(parts) + "}\n"
    campaign.save(update_fields=["state"])
    # With no references, they would break the next migration's constraint.
    campaign.notes.all().delete()


def _upgrade(campaign: Any) -> None:
    _reshape([campaign.hex_map], "world", "world")
    _reshape(campaign.characters.all(), "sheet", "hero")
    _reshape(campaign.dungeon_set.all(), "saved", "plan")
    _reshape(campaign.place_set.all(), "saved", "place")
    world = saves.load(World, campaign.hex_map.world)
    plans = {each.hex: saves.load(Plan, each.saved) for each in campaign.dungeon_set.all()}
    story = OldStory(
        world,
        plans,
        json.loads(campaign.state),
        {each.number: json.loads(each.sheet)["name"] for each in campaign.characters.all()},
        map(OldTag._make, campaign.entries.filter(kind__in=TAGS).values_list(*OldTag._fields)),
        [
            OldNote(*each)
            for each in campaign.notes.order_by("pk").values_list("about", "name", "hex", "text", "closed")
        ],
        dict(campaign.renamings.values_list("old", "new")),
    )
    _upgrade_states(campaign, world, plans, story)
    for thing in story.things:
        campaign.things.create(ref=thing.ref, saved=saves.dump(thing))
    campaign.notes.all().delete()
    for note in story.notes:
        campaign.notes.create(**note)
    ids = list(campaign.entries.values_list("pk", flat=True))
    for start in range(0, len(ids), AT_ONCE):
        _upgrade_entries(campaign, story, ids[start : start + AT_ONCE])


def _reshape(rows: Iterable[Any], column: str, part: Part) -> None:
    for row in rows:
        setattr(row, column, _reshaped(part, getattr(row, column)))
        row.save(update_fields=[column])


def _reshaped(part: Part, saved: str) -> str:
    return _encode(reshaped(part, json.loads(saved)))


def _upgrade_states(campaign: Any, world: World, plans: dict[Hex, Plan], story: OldStory) -> None:
    """The present one, and then each that undo could go back to, among the places as they were then."""
    character = campaign.characters.latest("number")
    places = dict(campaign.place_set.values_list("hex", "saved"))
    things = {thing.ref: thing for thing in story.things}

    def place(spot: Hex) -> Place | None:
        return saves.load(Place, places[spot]) if spot in places else None

    def opened(state: str, sheet: str) -> Game:
        converted = saves.load(saves.State, json.dumps(story.state(json.loads(state))))
        atlas = Atlas(place, plans.get, lambda refs: things)
        return translated(saves.assemble(world, saves.load(Hero, sheet), converted, atlas))

    was_paused = bool((json.loads(campaign.state).get("rewind") or {}).get("question"))
    game = opened(campaign.state, character.sheet)
    paused = bool(game.rewind and game.rewind.question)
    if was_paused and not paused:
        character.sheet = saves.dump(game.hero)
        character.save()
        for spot in game.atlas.earlier:
            places[spot] = saves.dump(game.atlas.place(spot))
            campaign.place_set.update_or_create(hex=spot, defaults={"saved": places[spot]})
        campaign.undoable = max(0, campaign.undoable - 1)
    campaign.format, campaign.state = 2, saves.dump(saves.state_of(game))
    # A page left open may offer moves that are gone.
    campaign.revision += 1
    campaign.save()

    undos = {json.loads(each.state)["campaign"]["turn"]: each for each in campaign.undo_set.all()}
    latest = game.campaign.turn - (not paused)
    for turn in sorted(undos, reverse=True):
        undo = undos[turn]
        if not latest - campaign.undoable < turn <= latest:
            # Its move was undone, or is out of reach.
            undo.delete()
            continue
        undo.sheet = _reshaped("hero", undo.sheet)
        undo.places = {spot: _reshaped("place", saved) for spot, saved in undo.places.items()}
        places |= {int(spot): saved for spot, saved in undo.places.items()}
        undo.state = saves.dump(saves.state_of(opened(undo.state, undo.sheet)))
        undo.save()


def _upgrade_entries(campaign: Any, story: OldStory, ids: list[int]) -> None:
    entry_model, reference_model = campaign.entries.model, campaign.references.model
    entries = list(entry_model.objects.filter(pk__in=ids))
    for entry in entries:
        changes = story.entry(entry.kind, entry.text, entry.earlier is not None, entry.events)
        vars(entry).update(changes)
    # Much quicker than `bulk_update`, which builds a CASE for every column of every row.
    entry_model.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["id"], update_fields=list(changes)
    )
    reference_model.objects.bulk_create(
        reference_model(campaign_id=campaign.pk, entry_id=entry.pk, ref=ref)
        for entry in entries
        if entry.kind in ("line", "writing")
        for ref in indexed_under(entry.hex, entry.about)
    )


def refuse_to_go_back(apps: Apps, editor: object) -> None:
    if apps.get_model("campaigns", "Campaign").objects.exists():
        raise IrreversibleError("Campaigns cannot go back to format 1. Restore a backup instead.")


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_references")]
    operations = [migrations.RunPython(upgrade, refuse_to_go_back)]
