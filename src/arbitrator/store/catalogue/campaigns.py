"""Storing new campaigns, with their games and first keys, and listing them."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Annotated, Any, Final

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Meta, Struct

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.input.reading import read
from arbitrator.engine.limits import Name
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import SeatId

from ..access import keys
from ..access.keys import Submission, digest
from ..journal.entries import check_size, entry_row, size_of
from ..models import CampaignRow, EntryRow
from ..moves import LIVE_DICE, earlier_entry, repeat_marks
from .rows import row_of as row_of

_ID_LENGTH: Final = 12
_BATCH: Final = 500
_StorableId = Annotated[str, Meta(max_length=32, pattern=r"^\w+$")]
"""A seat id that both databases can store. An imported campaign could hold any text."""


class Keys(Struct, frozen=True):
    arbitrator: str
    invitation: str
    spectator: str
    players: dict[SeatId, str]


class Founding(Struct, frozen=True):
    id: str
    keys: Keys


def found(ruleset: str, charter: Charter, submission: Submission, *, player_keys: bool) -> Founding:
    campaign = Campaign.found(rule_set(ruleset), charter, timezone.now(), LIVE_DICE)
    return adopt(campaign, submission, (ruleset, charter), player_keys=player_keys)


def adopt(
    campaign: Campaign[Any],
    submission: Submission,
    content: object = None,
    *,
    player_keys: bool,
    games: Mapping[str, Campaign[Any]] = MappingProxyType({}),
) -> Founding:
    """Store a campaign, however far it has got, and the games of its battles, under new keys.

    Its id and keys follow from the submission, so a repeat with the same `content` makes no second
    campaign and gets the same answer.
    """
    seats: Iterable[SeatId] = campaign.state.seats if player_keys else ()
    made = Keys(
        submission.derive("arbitrator"),
        submission.derive("invitation"),
        submission.derive("spectator"),
        {seat: submission.derive("player", seat) for seat in seats},
    )
    founding = Founding(new_id(submission), made)
    marks = repeat_marks(submission, content)
    try:
        with transaction.atomic():
            _save(founding.id, campaign, marks)
            for battle, game in games.items():
                save_game(founding.id, battle, game)
            _issue_keys(founding)
    except IntegrityError:
        if not earlier_entry(founding.id, marks):
            raise
    return founding


def new_id(submission: Submission) -> str:
    return digest(submission.derive("campaign"))[:_ID_LENGTH]


def save_game(campaign_id: str, battle: str, game: Campaign[Any]) -> None:
    """Store the game that is played for a battle. Call it inside a transaction."""
    game_id = f"{campaign_id}-{battle}"  # So that a script can find it.
    _save(game_id, game, parent_id=campaign_id, parent_battle=battle)


def games_of(campaign_id: str) -> dict[str, CampaignRow]:
    """The games that were set up for a campaign's battles, by the battle's id."""
    games = CampaignRow.objects.filter(parent=campaign_id).order_by("created", "id")
    return {game.parent_battle: game for game in games}


def _save(
    campaign_id: str, campaign: Campaign[Any], marks: dict[str, str] | None = None, **parent: Any
) -> None:
    """Write a new campaign's row and its whole journal. Call it inside a transaction."""
    # The row comes first, so that a repeated submission stops here.
    row = CampaignRow.objects.create(
        id=campaign_id,
        ruleset=campaign.rules.id,
        name=read(campaign.state.name, Name, place="The campaign's name"),
        status=campaign.state.status,
        created=timezone.now(),
        size=0,
        **parent,
    )
    entries = list(campaign.journal.newest_first())[::-1]
    for seat in {*campaign.state.seats, *(entry.actor.seat for entry in entries)} - {None}:
        read(seat, _StorableId, place="A player's id")
    for start in range(0, len(entries), _BATCH):
        batch = []
        for entry in entries[start : start + _BATCH]:
            details = marks if marks and entry.number == 1 else {}
            batch.append(entry_row(row, entry, **details))
            row.head, row.size = batch[-1].stamp, row.size + size_of(batch[-1])
        check_size(row, row.size)
        EntryRow.objects.bulk_create(batch)
    row.save(update_fields=["head", "size"])


def newest_first() -> QuerySet[CampaignRow]:
    return CampaignRow.objects.order_by("-created")


def _issue_keys(founding: Founding) -> None:
    keys.issue(founding.keys.arbitrator, "arbitrator", founding.id, label="The founder")
    keys.share(founding.id, "invitation", founding.keys.invitation)
    keys.share(founding.id, "spectator", founding.keys.spectator)
    for seat, key in founding.keys.players.items():
        keys.issue(key, "player", founding.id, seat)
