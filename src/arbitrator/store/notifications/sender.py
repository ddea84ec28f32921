"""Delivering the outbox to Discord, in order, from a thread in each of the server's workers."""

import logging
from datetime import datetime, timedelta
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from threading import Thread
from typing import TYPE_CHECKING, Final, Literal

import msgspec
from django.db import connection, transaction
from django.utils import timezone

from arbitrator.formats.publishing import discord

from ..models import PostRow, WebhookRow
from .outbox import is_allowed, queued, versioned

if TYPE_CHECKING:
    import httpx

TIMEOUT: Final = 10
LEASE: Final = timedelta(minutes=2)
"""How long a sender holds a webhook. It is far longer than a request, and outlives a crash."""

_POLL_SECONDS: Final = 3
_LONGEST_BACKOFF: Final = 15 * 60
_LONGEST_WAIT: Final = 7 * 24 * 60 * 60

logger = logging.getLogger(__name__)


class Outcome(msgspec.Struct, frozen=True):
    then: Literal["next", "again", "stop"]
    wait: float = 0
    trouble: str = ""


@cache
def start() -> None:
    Thread(target=_run, name="sender", daemon=True).start()


def _run() -> None:
    while True:
        queued.wait(_POLL_SECONDS)
        queued.clear()
        try:
            while deliver():
                pass
        except Exception:  # The database may be busy or away. The outbox will keep.
            logger.exception("The outbox could not be delivered")
            connection.close()


def deliver() -> int:
    """Try the oldest message of each webhook that is free, and return how many were tried."""
    due = WebhookRow.objects.filter(stopped=False, not_before__lte=timezone.now())
    tried = 0
    for webhook in due.filter(pk__in=PostRow.objects.values("webhook")):
        lease = timezone.now() + LEASE
        # Of several senders who saw it free, the update succeeds for one.
        if due.filter(pk=webhook.pk, not_before=webhook.not_before).update(not_before=lease):
            post = webhook.posts.order_by("pk").first()
            outcome = _send(webhook, post.content) if post else Outcome("next")
            _record(webhook, post, lease, outcome)
            tried += 1
    return tried


@transaction.atomic
def _record(webhook: WebhookRow, post: PostRow | None, lease: datetime, outcome: Outcome) -> None:
    WebhookRow.objects.filter(pk=webhook.pk, not_before=lease).update(
        not_before=timezone.now() + timedelta(seconds=outcome.wait),
        failures=webhook.failures + 1 if outcome.then == "again" and outcome.trouble else 0,
        trouble=outcome.trouble,
        stopped=outcome.then == "stop",
    )
    if outcome.then == "stop":
        webhook.posts.all().delete()
    elif outcome.then == "next" and post:
        post.delete()


def _send(webhook: WebhookRow, content: str) -> Outcome:
    import httpx  # Most servers have no webhook, and start sooner without it.

    if not is_allowed(webhook.address):
        return Outcome("stop", trouble="The host no longer allows this webhook's address.")
    backoff = min(5 * 2 ** min(webhook.failures, 10), _LONGEST_BACKOFF)
    try:
        # Without `wait`, Discord reports success even for a message that it then loses.
        address = httpx.URL(versioned(webhook.address)).copy_set_param("wait", "true")
        response = _client().post(address, json=discord.payload(content), timeout=TIMEOUT)
    except httpx.InvalidURL:
        return Outcome("stop", trouble="The webhook's address is not valid.")
    except httpx.HTTPError:
        return Outcome("again", backoff, "Discord cannot be reached. Messages will keep.")
    return _outcome(response, backoff)


@cache
def _client() -> "httpx.Client":
    import httpx

    logging.getLogger("httpx").setLevel(logging.WARNING)  # Below that, it logs addresses.
    agent = f"DiscordBot (arbitrator, {version('arbitrator')})"
    return httpx.Client(headers={"User-Agent": agent}, follow_redirects=False)


def _outcome(response: "httpx.Response", backoff: float) -> Outcome:
    status, headers = response.status_code, response.headers
    if response.is_success:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        return Outcome("next", _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        asked = _seconds(_retry_after(response.content)) or _seconds(headers.get("Retry-After"))
        return Outcome("again", asked or backoff)
    if response.is_server_error or status == HTTPStatus.REQUEST_TIMEOUT:
        return Outcome("again", backoff, f"Discord is failing ({status}). Messages will keep.")
    if status == HTTPStatus.BAD_REQUEST:
        advice = "For a forum channel, add ?thread_id= and the thread's id to the address."
        return Outcome("next", trouble=f"Discord refused the latest message. {advice}")
    gone = f"Discord no longer accepts this webhook ({status}), so posting has stopped."
    return Outcome("stop", trouble=f"{gone} Make a new one and connect it.")


def _retry_after(body: bytes) -> object:
    """The `retry_after` in a 429's body, or None. A proxy's body may not be JSON."""
    try:
        return msgspec.json.decode(body, type=dict[str, object]).get("retry_after")
    except (msgspec.DecodeError, UnicodeError):
        return None


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        return 0
    return min(seconds, _LONGEST_WAIT) if seconds > 0 else 0
