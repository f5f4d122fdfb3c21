from django.apps.registry import Apps
from django.db import migrations, models

from rules.saves import BadSave, load_thing


def index_names(apps: Apps, editor: object) -> None:
    things = apps.get_model("campaigns", "Thing").objects
    for pk, saved in list(things.values_list("pk", "saved")):
        try:
            name = load_thing(saved).name
        except BadSave:
            # One damaged campaign must not stop a server's upgrade.
            continue
        things.filter(pk=pk).update(name=name.casefold()[:100])


class Migration(migrations.Migration):
    # The journal's migration makes the things of release 1's campaigns.
    dependencies = [("campaigns", "0005_recall_campaigns"), ("journal", "0003_format_2")]

    operations = [
        migrations.AddField(
            model_name="thing",
            name="name",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
        migrations.AddIndex(
            model_name="thing", index=models.Index(fields=["campaign", "name"], name="things_by_name")
        ),
        migrations.RunPython(index_names, migrations.RunPython.noop),
    ]
