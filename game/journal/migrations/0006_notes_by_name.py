from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0005_the_book")]

    operations = [
        migrations.AddIndex(
            model_name="note", index=models.Index(fields=["campaign", "name"], name="renamings")
        ),
        migrations.AddIndex(
            model_name="note", index=models.Index(fields=["campaign", "original"], name="notes_by_name")
        ),
    ]
