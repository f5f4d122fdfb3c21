"""Accounts remember the scenes and heroes of the campaigns that they already have."""

import json

from django.apps.registry import Apps
from django.db import migrations

from rules.text.mentions import from_json


def recall(apps: Apps, editor: object) -> None:
    familiar, legend = apps.get_model("campaigns", "Familiar"), apps.get_model("campaigns", "Legend")
    for row in apps.get_model("campaigns", "Campaign").objects.exclude(owner=None).iterator():
        try:
            campaign = json.loads(row.state)["campaign"]
            met = [familiar(owner_id=row.owner_id, ref=f"scene/{key}") for key in campaign.get("played", ())]
            heroes = [
                legend(
                    owner_id=row.owner_id,
                    campaign_key=row.key,
                    number=number,
                    name=str(from_json(hero["name"])),
                    calling=hero["class_"],
                    end=hero["end"],
                    epitaph=str(from_json(hero["epitaph"])),
                    score=hero["score"],
                )
                for number, hero in enumerate(campaign.get("forebears", ()))
            ]
        except (ValueError, LookupError, TypeError, AttributeError):
            # One damaged campaign must not stop a server's upgrade.
            continue
        familiar.objects.bulk_create(met, ignore_conflicts=True)
        legend.objects.bulk_create(heroes, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_recollection")]
    operations = [migrations.RunPython(recall, migrations.RunPython.noop)]
