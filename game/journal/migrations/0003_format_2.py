import json
from dataclasses import asdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.migrations.exceptions import IrreversibleError

from rules import saves
from rules.formats.archive.contents import indexed_under
from rules.formats.archive.old_story import TAGS, Meeting, OldNote, Story
from rules.world.map import World

AT_ONCE = 500


def upgrade(apps: Apps, editor: object) -> None:
    old = apps.get_model("campaigns", "Campaign").objects.filter(format=1)
    # One with no owner is what an import or a deletion left half done.
    old.filter(owner=None).delete()
    for pk in list(old.values_list("pk", flat=True)):
        _upgrade(old.get(pk=pk))


def _upgrade(campaign: Any) -> None:
    story = Story(
        saves.load(World, campaign.hex_map.world),
        json.loads(campaign.state),
        {each.number: json.loads(each.sheet)["name"] for each in campaign.characters.all()},
        map(Meeting._make, campaign.entries.filter(kind__in=TAGS).values_list(*Meeting._fields)),
        [
            OldNote(*each)
            for each in campaign.notes.order_by("pk").values_list("about", "name", "hex", "text", "closed")
        ],
        dict(campaign.renamings.values_list("old", "new")),
    )
    campaign.format = 2
    for row in (campaign, *campaign.undo_set.all()):
        row.state = json.dumps(story.state(json.loads(row.state)), ensure_ascii=False, separators=(",", ":"))
        row.save()
    for thing in story.things:
        campaign.things.create(ref=thing.ref, saved=saves.dump(thing))
    campaign.notes.all().delete()
    for note in story.notes:
        campaign.notes.create(**asdict(note))
    ids = list(campaign.entries.values_list("pk", flat=True))
    for start in range(0, len(ids), AT_ONCE):
        _upgrade_entries(campaign, story, ids[start : start + AT_ONCE])


def _upgrade_entries(campaign: Any, story: Story, ids: list[int]) -> None:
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
