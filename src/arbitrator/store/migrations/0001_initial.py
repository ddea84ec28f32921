import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="CampaignRow",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("ruleset", models.CharField(max_length=80)),
                ("name", models.TextField()),
                ("status", models.CharField(max_length=16)),
                ("created", models.DateTimeField()),
                ("head", models.CharField(max_length=32)),
                ("size", models.PositiveBigIntegerField()),
                ("parent_battle", models.CharField(default="", max_length=32)),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="store.campaignrow",
                    ),
                ),
            ],
            options={
                "db_table": "campaign",
            },
        ),
        migrations.CreateModel(
            name="KeyRow",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("role", models.CharField(max_length=16)),
                ("seat", models.CharField(max_length=32, null=True)),
                ("label", models.TextField(default="")),
                ("key", models.CharField(default="", max_length=64)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("used", models.BooleanField(default=False)),
                ("revoked", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="store.campaignrow",
                    ),
                ),
            ],
            options={
                "db_table": "access_key",
            },
        ),
        migrations.CreateModel(
            name="WebhookRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.TextField()),
                ("not_before", models.DateTimeField()),
                ("failures", models.PositiveIntegerField(default=0)),
                ("trouble", models.TextField(default="")),
                ("stopped", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to="store.campaignrow"
                    ),
                ),
            ],
            options={
                "db_table": "webhook",
            },
        ),
        migrations.CreateModel(
            name="PostRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.TextField()),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="store.webhookrow",
                    ),
                ),
            ],
            options={
                "db_table": "outbox",
            },
        ),
        migrations.CreateModel(
            name="EntryRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("stamp", models.CharField(max_length=32)),
                ("format", models.PositiveSmallIntegerField()),
                ("at", models.DateTimeField()),
                ("by_arbitrator", models.BooleanField()),
                ("seat", models.CharField(max_length=32, null=True)),
                ("command", models.TextField(default="")),
                ("events", models.TextField()),
                ("repeat_key", models.CharField(max_length=64, null=True)),
                ("fingerprint", models.CharField(default="", max_length=64)),
                ("receipt", models.TextField(default="")),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="store.campaignrow",
                    ),
                ),
            ],
            options={
                "db_table": "entry",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "number"), name="one_entry_a_number"
                    ),
                    models.UniqueConstraint(
                        fields=("campaign", "repeat_key"), name="one_entry_a_request"
                    ),
                ],
            },
        ),
    ]
