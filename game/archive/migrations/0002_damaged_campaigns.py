import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def collect(apps: Apps, editor: object) -> None:
    """The journal's migration left each one's file in place of its state."""
    old = apps.get_model("campaigns", "Campaign").objects.filter(format=1).exclude(owner=None)
    for campaign in old.order_by("pk"):
        apps.get_model("archive", "DamagedCampaign").objects.create(
            owner_id=campaign.owner_id, title=campaign.title, file=campaign.state
        )
        campaign.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0001_initial"),
        ("campaigns", "0006_things_by_name"),
        ("journal", "0006_notes_by_name"),
    ]

    operations = [
        migrations.CreateModel(
            "DamagedCampaign",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.TextField()),
                ("file", models.TextField()),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="damaged_campaigns",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunPython(collect, migrations.RunPython.noop),
    ]
