"""Who holds the keys to each seat. Every change is in the log, since keys open secrets (C11)."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import transaction

from arbitrator.engine.input.reading import read
from arbitrator.engine.limits import Name
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.roster import AddPlayer
from arbitrator.engine.seats import ARBITRATOR, SeatId
from arbitrator.engine.tools.notices import Note, SeatClaimed, SeatFreed

from ..catalogue.rows import locked
from ..journal import cache
from ..models import KeyRow
from ..moves import play, was_played
from . import keys
from .keys import Submission, request_reused


class Links(NamedTuple):
    """Who holds a key of their own to a campaign now."""

    taken: set[SeatId]
    arbitrators: Mapping[str, str]
    """Their labels, by their digests."""


def links(campaign_id: str) -> Links:
    rows = KeyRow.objects.filter(campaign=campaign_id, revoked=False).order_by("created")
    return Links(
        taken={SeatId(row.seat) for row in rows if row.seat and row.used},
        arbitrators={row.digest: row.label for row in rows if row.role == "arbitrator"},
    )


def taken(campaign_id: str) -> set[SeatId]:
    return links(campaign_id).taken


@transaction.atomic
def claim(campaign_id: str, seat: SeatId | AddPlayer[Any], submission: Submission) -> str:
    """The key to a free seat, or to a new one, for somebody who holds the invitation."""
    state = cache.load(locked(campaign_id)).state
    key = submission.derive("claim", campaign_id)
    if claimed := keys.grants([key]):  # This submission is a repeat.
        same = isinstance(seat, AddPlayer) and was_played(campaign_id, ARBITRATOR, seat, submission)
        if not same and seat != claimed[0].seat:
            raise request_reused()
        return key
    if isinstance(seat, AddPlayer):
        play(campaign_id, ARBITRATOR, seat, submission)
        seat = list(cache.load(locked(campaign_id)).state.seats)[-1]
    elif seat in taken(campaign_id) or state.seat(seat).presence == "retired":
        ask = "If it is yours, ask the arbitrator to free it."
        raise Refusal("seat_taken", f"The seat of {state.name_of(seat)} is not free. {ask}")
    keys.mark_used(*keys.grants([reissue(campaign_id, seat, key)]))
    return key


@transaction.atomic
def reissue(campaign_id: str, seat: SeatId, key: str) -> str:
    """Make `key` the only key to a seat."""
    cache.load(locked(campaign_id)).state.seat(seat)
    if not keys.grants([key]):
        again = KeyRow.objects.filter(campaign=campaign_id, seat=seat, used=True).exists()
        play(campaign_id, ARBITRATOR, Note(SeatClaimed(seat, again)))
        keys.revoke(keys.live(campaign_id, "player").filter(seat=seat))
        keys.issue(key, "player", campaign_id, seat)
    return key


@transaction.atomic
def free(campaign_id: str, seat: SeatId, submission: Submission) -> None:
    """Stop a seat's keys, for a lost phone or a new player. It can then be claimed."""
    locked(campaign_id)
    notice = Note(SeatFreed(seat))
    # A repeat must not stop a key that was claimed after the first time.
    if not was_played(campaign_id, ARBITRATOR, notice, submission):
        play(campaign_id, ARBITRATOR, notice, submission)
        keys.revoke(keys.live(campaign_id, "player").filter(seat=seat))


def appoint(campaign_id: str, name: str, key: str) -> str:
    """Issue `key` as the arbitrator's key of a deputy with this name."""
    return keys.issue(key, "arbitrator", campaign_id, label=read(name, Name, place="Name").strip())
