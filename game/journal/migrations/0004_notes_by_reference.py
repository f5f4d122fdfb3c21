from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0003_format_2")]

    operations = [
        migrations.DeleteModel("Renaming"),
        migrations.RemoveField("note", "about"),
        migrations.AddConstraint(
            "note", models.UniqueConstraint(fields=("campaign", "ref"), name="one_note_a_ref")
        ),
    ]
