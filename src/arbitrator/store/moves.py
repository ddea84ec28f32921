"""The one write path: pages, the API and the command line all play through `play`."""

from datetime import datetime
from functools import partial
from random import SystemRandom
from typing import Any, Final

import msgspec
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.commands import Command
from arbitrator.engine.dice import Dice
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer

from . import journal
from .keys import Request, digest, request_reused
from .models import CampaignRow, EntryRow
from .rows import locked as locked

AMENDMENT: Final = "amend_result"
LIVE_DICE: Final = Dice(SystemRandom())

played: Final = Signal()
"""Sent inside the transaction of each accepted command, with `row`, `before` and `after`."""


class Receipt(msgspec.Struct, frozen=True):
    """The answer to a command: its line in the actor's log, if it made one."""

    id: int | None
    at: datetime
    text: str


@transaction.atomic
def play(
    campaign_id: str, actor: Viewer, command: Command[Any], request: Request | None = None
) -> Receipt:
    """Decide a command on the newest state and store it, or raise a `Refusal` and store nothing."""
    row = locked(campaign_id)
    body = _body(command)
    marks = repeat_marks(request, (actor, body)) if request else {}
    if marks and (first := first_time(campaign_id, marks)):
        return msgspec.json.decode(first.receipt, type=Receipt)

    before = journal.load(row)
    after = before.play(actor, command, timezone.now(), LIVE_DICE)
    receipt = _receipt(before, after, actor)
    answer = msgspec.json.encode(receipt).decode()
    entry = journal.entry_row(row, after.latest, command=body, receipt=answer, **marks)
    journal.check_size(row, size := row.size + journal.size_of(entry))
    entry.save(force_insert=True)
    progress = {"head": entry.stamp, "size": size, "status": after.state.status}
    CampaignRow.objects.filter(id=campaign_id).update(**progress)
    played.send(CampaignRow, row=row, before=before, after=after)
    folded = journal.Folded(after, entry.stamp, size)
    transaction.on_commit(partial(journal.remember, campaign_id, folded))
    return receipt


def was_played(campaign_id: str, actor: Viewer, command: Command[Any], request: Request) -> bool:
    """Whether this request is a repeat, for a caller who has more to do the first time."""
    return bool(first_time(campaign_id, repeat_marks(request, (actor, _body(command)))))


def preview(campaign: Campaign[Any], actor: Viewer, command: Command[Any]) -> list[str]:
    """What an amendment would change (C5). Any other command could show dice or secrets early."""
    if command.tag() != AMENDMENT:
        raise Refusal("no_preview", "Only an amendment can be previewed.")
    return next(campaign.play(actor, command, timezone.now(), LIVE_DICE).log(actor)).sentences


def repeat_marks(request: Request, content: object) -> dict[str, str]:
    """What an entry keeps of its request, so as to know it again."""
    fingerprint = digest(msgspec.json.encode(content, order="deterministic").decode())
    return {"repeat_key": digest(request.derive("repeat")), "fingerprint": fingerprint}


def first_time(campaign_id: str, marks: dict[str, str]) -> EntryRow | None:
    """The entry that this same request has already made."""
    same = EntryRow.objects.filter(campaign=campaign_id, repeat_key=marks["repeat_key"])
    for first in same.only("fingerprint", "receipt"):
        if first.fingerprint != marks["fingerprint"]:
            raise request_reused()
        return first
    return None


def _body(command: Command[Any]) -> str:
    return msgspec.json.encode(command, order="deterministic").decode()


def _receipt(before: Campaign[Any], after: Campaign[Any], actor: Viewer) -> Receipt:
    line = next(after.log(actor), None)
    if line and line.id > before.journal.version(actor):
        return Receipt(line.id, line.at, line.text)
    return Receipt(None, after.latest.at, "")
