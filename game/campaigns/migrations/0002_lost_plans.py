import json
from contextlib import suppress
from typing import Any

from django.apps.registry import Apps
from django.core.exceptions import ObjectDoesNotExist
from django.db import migrations
from django.db.models import Exists, OuterRef

from rules import saves
from rules.saves import BadSave
from rules.upgrade.shapes import reshaped
from rules.world.dungeons import build_plan
from rules.world.map import World

# The rooms a level that release 1 dug, by tier.
SIZES = ((6, 9), (9, 12), (10, 13), (9, 15))


def store_lost_plans(apps: Apps, editor: object) -> None:
    """After a restore, release 1 could play in a plan that only its cache held.

    The seed gives its rooms and doors again. They are stocked afresh, so the traps that were marked are gone.
    """
    plans, maps = (apps.get_model("campaigns", name).objects for name in ("Dungeon", "HexMap"))
    planned = Exists(plans.filter(campaign=OuterRef("campaign"), hex=OuterRef("hex")))
    delved = apps.get_model("campaigns", "Place").objects.filter(~planned, saved__contains='"delve":{')
    for place in delved:
        # A damaged campaign is dealt with when the formats change, and must not stop the rest here.
        with suppress(ValueError, LookupError, TypeError, AttributeError, BadSave, ObjectDoesNotExist):
            _store_plan(plans, maps, place)


def _store_plan(plans: Any, maps: Any, place: Any) -> None:
    old_world = json.loads(maps.get(campaign_id=place.campaign_id).world)
    world = saves.load(World, json.dumps(reshaped("world", old_world)))
    if json.loads(place.saved)["delve"] and (site := world.site_at.get(place.hex)) and site.theme:
        plan = saves.dump(build_plan(world, site, sizes=SIZES))
        plans.create(campaign_id=place.campaign_id, hex=place.hex, saved=plan)
        saved = json.loads(place.saved)
        saved["delve"]["marked"] = []
        place.saved = json.dumps(saved, separators=(",", ":"))
        place.save()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]
    operations = [migrations.RunPython(store_lost_plans, migrations.RunPython.noop)]
