"""A change to the tables such as a later version might make."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("store", "0002_game_format"),)
    operations = (
        migrations.CreateModel("Trophy", [("name", models.TextField(primary_key=True))]),
        migrations.AddField("CampaignRow", "motto", models.TextField(null=True)),
    )
