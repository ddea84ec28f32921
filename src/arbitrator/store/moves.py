"""The one write path: pages, the API and the command line all play through `play`."""

from datetime import datetime
from functools import partial
from random import SystemRandom
from typing import Any, Final

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.commands import Command
from arbitrator.engine.dice import Dice
from arbitrator.engine.input.terms import Terms
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import Viewer

from . import previews
from .access.keys import Submission, digest, request_reused
from .catalogue.rows import locked as locked
from .hooks import hooks_of
from .journal import cache
from .journal.entries import check_size, entry_row, size_of
from .models import CampaignRow, EntryRow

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
    campaign_id: str,
    actor: Viewer,
    command: Command[Any],
    submission: Submission | None = None,
    *,
    terms: Terms | None = None,
    confirms: str | None = None,
) -> Receipt:
    """Decide a command on the newest state and store it, or raise a `Refusal` and store nothing.

    It must still have any `terms` that are stated, and the outcome of a preview that it `confirms`.
    """
    row = locked(campaign_id)
    body = _body(command)
    marks = repeat_marks(submission, (actor, body)) if submission else {}
    if marks and (first := earlier_entry(campaign_id, marks)):
        return msgspec.json.decode(first.receipt, type=Receipt)

    now = timezone.now()
    if submission and now.timestamp() > submission.expires:
        raise Refusal("expired", "That took too long to arrive, so nothing was saved.")
    before = cache.load(row)
    if terms:
        ensure(terms.objection(before, actor, command))
    dice = previews.dice_for(campaign_id, before, command) if command.previewed else LIVE_DICE
    after = before.play(actor, command, now, dice)
    if confirms is not None:
        ensure(previews.outcome(after, actor, command).differs_from(confirms))

    receipt = _receipt(before, after, actor)
    answer = msgspec.json.encode(receipt).decode()
    entry = entry_row(row, after.latest, command=body, receipt=answer, **marks)
    size = row.size + size_of(entry)
    check_size(row, size)
    entry.save(force_insert=True)
    progress = {"head": entry.stamp, "size": size, "status": after.state.status}
    CampaignRow.objects.filter(id=campaign_id).update(**progress)
    if after_move := hooks_of(row.ruleset).after_move:
        after_move(row, before, after)
    played.send(CampaignRow, row=row, before=before, after=after)
    folded = cache.Folded(after, entry.stamp, size)
    transaction.on_commit(partial(cache.remember, campaign_id, folded))
    return receipt


def was_played(
    campaign_id: str, actor: Viewer, command: Command[Any], submission: Submission
) -> bool:
    """Whether this submission has already played this command."""
    return bool(earlier_entry(campaign_id, repeat_marks(submission, (actor, _body(command)))))


def was_sent(campaign_id: str, submission: Submission) -> bool:
    """Whether this submission has made an entry, whatever its command was."""
    return _entries_of(campaign_id, _repeat_key(submission)).exists()


def repeat_marks(submission: Submission, content: object) -> dict[str, str]:
    """The columns by which an entry recognises a repeat of its submission."""
    fingerprint = digest(msgspec.json.encode(content, order="deterministic").decode())
    return {"repeat_key": _repeat_key(submission), "fingerprint": fingerprint}


def earlier_entry(campaign_id: str, marks: dict[str, str]) -> EntryRow | None:
    """The entry that this submission has already made, if any. Other content is refused."""
    for first in _entries_of(campaign_id, marks["repeat_key"]).only("fingerprint", "receipt"):
        if first.fingerprint != marks["fingerprint"]:
            raise request_reused()
        return first
    return None


def _repeat_key(submission: Submission) -> str:
    return digest(submission.derive("repeat"))


def _entries_of(campaign_id: str, repeat_key: str) -> QuerySet[EntryRow]:
    return EntryRow.objects.filter(campaign=campaign_id, repeat_key=repeat_key)


def _body(command: Command[Any]) -> str:
    return msgspec.json.encode(command, order="deterministic").decode()


def _receipt(before: Campaign[Any], after: Campaign[Any], actor: Viewer) -> Receipt:
    line = next(after.log(actor), None)
    if line and line.id > before.journal.version(actor):
        return Receipt(line.id, line.at, line.text)
    return Receipt(None, after.latest.at, "")
