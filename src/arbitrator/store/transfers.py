"""Campaigns arriving from a file, and leaving as one."""

import os
from collections.abc import Iterator
from hashlib import file_digest
from pathlib import Path
from typing import IO

from django.db import transaction
from django.utils import timezone

from arbitrator.engine.notices import Exported, Note
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.exports import archive
from arbitrator.imports.arrivals import Choices, campaign_from, read_arrival, warnings_of

from . import backups, campaigns, journal
from .campaigns import Founding
from .keys import Request
from .models import CampaignRow
from .moves import LIVE_DICE, play
from .rows import locked, row_of


class Imported(Founding, frozen=True):
    warnings: list[str]


def bring_in(file: IO[bytes], choices: Choices, request: Request, *, player_keys: bool) -> Imported:
    """Store the campaign that a file holds or starts, under a new id and new keys."""
    content = (file_digest(file, "sha256").hexdigest(), choices)  # type: ignore[call-overload]
    file.seek(0)
    arrival = read_arrival(file)
    campaign = campaign_from(arrival, choices, timezone.now(), LIVE_DICE)
    made = campaigns.adopt(campaign, request, content, player_keys=player_keys)
    return Imported(made.id, made.keys, warnings_of(arrival))


def send_out(campaign_id: str) -> Iterator[bytes]:
    """The whole campaign. It holds everyone's secrets, so the log says that it was taken (C11)."""
    try:
        play(campaign_id, ARBITRATOR, Note(Exported()))
    except Refusal as refusal:
        if refusal.code != "too_long":  # A full journal takes no more moves, and must still leave.
            raise
    return archive.lines(journal.load(row_of(campaign_id)))


@transaction.atomic
def delete(campaign_id: str, data: Path) -> Path:
    """Delete a campaign and its games, once a copy of each is safely in the data folder."""
    row = locked(campaign_id)
    folder = data / "deleted"
    games = CampaignRow.objects.filter(parent=row).select_for_update()
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        saved, *_ = [_save_copy(each, folder) for each in (row, *games)]
    except Refusal:  # It cannot be read, so it cannot be exported. Its rows can still be kept.
        saved = backups.save_before("deletion", data)
    except OSError as error:
        why = f"A copy could not be saved ({error.strerror}), so nothing was deleted."
        raise Refusal("not_saved", why) from error
    row.delete()
    return saved


def _save_copy(row: CampaignRow, folder: Path) -> Path:
    path = folder / f"{row.id}-{timezone.now():%Y%m%d-%H%M%S}.jsonl"
    lines = archive.lines(journal.load(row))
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        file.writelines(lines)
        file.flush()
        os.fsync(file.fileno())
    return unfinished.replace(path)
