import django.db.models.deletion
from django.db import migrations, models

KINDS = [(kind, kind.title()) for kind in ("line", "detail", "tag", "writing", "oracle", "table", "dice")]


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_things"), ("journal", "0001_initial")]

    operations = [
        migrations.RemoveIndex("entry", "meetings"),
        migrations.AlterField("entry", "kind", models.CharField(choices=KINDS, max_length=13)),
        migrations.AddField("entry", "mentions", models.JSONField(blank=True, null=True)),
        migrations.AddField("entry", "code", models.TextField(blank=True, default="")),
        migrations.AddField("entry", "facts", models.JSONField(blank=True, null=True)),
        migrations.AddField("entry", "about", models.JSONField(blank=True, null=True)),
        migrations.RemoveConstraint("note", "one_note_a_subject"),
        migrations.AlterField("note", "name", models.CharField(blank=True, max_length=200)),
        migrations.AddField(
            "note", "ref", models.CharField(default="", max_length=110), preserve_default=False
        ),
        migrations.AddField("note", "original", models.CharField(blank=True, default="", max_length=200)),
        migrations.AddField("note", "mentions", models.JSONField(blank=True, null=True)),
        migrations.CreateModel(
            "Reference",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.CharField(max_length=110)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="references",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="references",
                        to="journal.entry",
                    ),
                ),
            ],
            options={"indexes": [models.Index(fields=["campaign", "ref", "entry"], name="history")]},
        ),
    ]
