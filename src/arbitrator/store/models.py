"""The tables. The journal is the record; a campaign's row only says how far it has got."""

from typing import ClassVar

from django.db import models


class CampaignRow(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    ruleset = models.CharField(max_length=80)
    name = models.TextField()
    status = models.CharField(max_length=16)
    created = models.DateTimeField()
    head = models.CharField(max_length=32)
    """The stamp of its latest entry."""
    size = models.PositiveBigIntegerField()
    """The bytes of all its events."""

    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="games")
    """The campaign for whose battle this game is played. Its keys open the game too."""
    parent_battle = models.CharField(max_length=32, default="")

    class Meta:
        db_table = "campaign"


class EntryRow(models.Model):
    campaign = models.ForeignKey(CampaignRow, models.CASCADE, db_index=False)
    number = models.PositiveIntegerField()
    stamp = models.CharField(max_length=32)
    """A hash of this entry and of the stamp before it."""
    format = models.PositiveSmallIntegerField()
    game_format = models.PositiveSmallIntegerField(default=1)
    """The engine's version and the game's, as they were when `events` was written."""
    at = models.DateTimeField()
    by_arbitrator = models.BooleanField()
    seat = models.CharField(max_length=32, null=True)
    command = models.TextField(default="")
    """JSON, for audit only."""
    events = models.TextField()

    repeat_key = models.CharField(max_length=64, null=True)
    fingerprint = models.CharField(max_length=64, default="")
    receipt = models.TextField(default="")

    class Meta:
        db_table = "entry"
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(fields=["campaign", "repeat_key"], name="one_entry_a_request"),
        ]


class KeyRow(models.Model):
    digest = models.CharField(primary_key=True, max_length=64)
    role = models.CharField(max_length=16)
    campaign = models.ForeignKey(CampaignRow, models.CASCADE, null=True)
    seat = models.CharField(max_length=32, null=True)
    label = models.TextField(default="")
    key = models.CharField(max_length=64, default="")
    """The key itself, only for the roles whose keys can be shown again."""
    created = models.DateTimeField(auto_now_add=True)
    used = models.BooleanField(default=False)
    revoked = models.BooleanField(default=False)

    class Meta:
        db_table = "access_key"


class WebhookRow(models.Model):
    campaign = models.OneToOneField(CampaignRow, models.CASCADE)
    address = models.TextField()
    """The webhook's URL. It lets anyone post, so it is never shown, logged or exported."""
    not_before = models.DateTimeField()
    """When it may next be tried: the end of a sender's lease, or of a back-off."""
    failures = models.PositiveIntegerField(default=0)
    trouble = models.TextField(default="")
    stopped = models.BooleanField(default=False)

    class Meta:
        db_table = "webhook"


class PostRow(models.Model):
    webhook = models.ForeignKey(WebhookRow, models.CASCADE, related_name="posts")
    content = models.TextField()

    class Meta:
        db_table = "outbox"
