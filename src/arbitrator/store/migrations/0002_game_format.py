from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("store", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="entryrow",
            name="game_format",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
