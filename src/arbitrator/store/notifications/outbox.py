"""Messages for a campaign's Discord channel. They are stored with the move that caused them.

Nothing here touches the network, so Discord can neither delay a move nor undo one.
"""

import os
import re
from threading import Event
from typing import Any, Final, Literal

from django.db import connection, transaction
from django.dispatch import receiver
from django.utils import timezone
from msgspec import Struct

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.seats import SPECTATOR
from arbitrator.formats.publishing import discord, news

from ..catalogue.rows import locked
from ..journal import cache
from ..models import CampaignRow, PostRow, WebhookRow
from ..moves import played

OTHER_ORIGINS: Final = "ARBITRATOR_WEBHOOK_ORIGINS"
"""The variable in which the host lists any other servers that webhooks may be on."""

_DISCORD: Final = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?"
    r"(?P<path>/webhooks/\d+/[\w-]+)/?(?P<query>\?(?:&?(?:thread_id=\d+|wait=true))*)?",
    re.ASCII,
)
_MAX_ADDRESS: Final = 500

queued: Final = Event()
"""Set when this process has stored a message, so that its sender need not wait to look."""


class Channel(Struct, frozen=True):
    """How a campaign's webhook is doing, for its arbitrator."""

    state: Literal["none", "working", "stopped"]
    waiting: int = 0
    trouble: str = ""


def is_allowed(address: str) -> bool:
    if len(address) > _MAX_ADDRESS or not re.fullmatch(r"[!-~]+", address):
        return False
    origins = os.environ.get(OTHER_ORIGINS, "").replace(",", " ").split()
    others = tuple(f"{origin.rstrip('/')}/" for origin in origins)
    return bool(_DISCORD.fullmatch(address)) or address.startswith(others)


def versioned(address: str) -> str:
    """A Discord address pointed at version 10 of the API. One with no version goes to version 6,
    which is deprecated and gives the length of a rate limit in milliseconds.

    >>> versioned("https://discordapp.com/api/webhooks/1/abc/?thread_id=2")
    'https://discord.com/api/v10/webhooks/1/abc?thread_id=2'
    """
    match = _DISCORD.fullmatch(address)
    return match.expand(r"https://discord.com/api/v10\g<path>\g<query>") if match else address


@transaction.atomic
def connect(campaign_id: str, address: str) -> None:
    """Post to `address` from now on. Giving the one in use again changes nothing."""
    if not is_allowed(address := address.strip()):
        raise Malformed(
            "That is not a Discord webhook. Its address starts with "
            "https://discord.com/api/webhooks/ and comes from the channel's Integrations."
        )
    row = locked(campaign_id)
    if not WebhookRow.objects.filter(campaign=row, address=address, stopped=False).exists():
        disconnect(campaign_id)
        now = timezone.now()
        webhook = WebhookRow.objects.create(campaign=row, address=address, not_before=now)
        _queue(webhook.pk, [discord.greeting(cache.load(row).view(SPECTATOR))])


@transaction.atomic
def disconnect(campaign_id: str) -> None:
    locked(campaign_id)  # A move that has found the webhook must finish queueing first.
    WebhookRow.objects.filter(campaign=campaign_id).delete()


def channel(campaign_id: str) -> Channel:
    # The desk asks each time that it is drawn, and the ORM would take a quarter of its time.
    waiting = "SELECT COUNT(*) FROM outbox WHERE webhook_id = webhook.id"
    query = f"SELECT stopped, ({waiting}), trouble FROM webhook WHERE campaign_id = %s"
    with connection.cursor() as cursor:
        for stopped, *rest in cursor.execute(query, [campaign_id]).fetchall():
            return Channel("stopped" if stopped else "working", *rest)
    return Channel("none")


@receiver(played)
def _announce(row: CampaignRow, before: Campaign[Any], after: Campaign[Any], **_: Any) -> None:
    if not (entry := news.latest(before.log(SPECTATOR), after.log(SPECTATOR))):
        return
    working = WebhookRow.objects.filter(campaign=row, stopped=False)
    for webhook in working.values_list("pk", flat=True):
        _queue(webhook, discord.messages(after.view(SPECTATOR), entry))


def _queue(webhook: int, messages: list[str]) -> None:
    PostRow.objects.bulk_create(PostRow(webhook_id=webhook, content=each) for each in messages)
    transaction.on_commit(queued.set)
