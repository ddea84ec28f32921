"""Importing, exporting and deleting whole campaigns."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest
from pathlib import Path
from typing import IO

from django.db import transaction
from django.utils import timezone

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.tools.notices import Exported, Note
from arbitrator.formats.campaigns import archive_writer
from arbitrator.formats.campaigns.archive_writer import Archive
from arbitrator.formats.campaigns.campaign_files import (
    Choices,
    campaign_from,
    read_campaign_file,
    warnings_of,
)

from ..access.keys import Submission
from ..hooks import hooks_of
from ..journal import cache
from ..maintenance import backups
from ..models import CampaignRow
from ..moves import LIVE_DICE, play
from . import campaigns
from .campaigns import Founding
from .rows import locked


class Imported(Founding, frozen=True):
    warnings: list[str]


def import_file(
    file: IO[bytes], choices: Choices, submission: Submission, *, player_keys: bool
) -> Imported:
    """Store the campaign that a file holds or starts, under a new id and new keys."""
    content = (file_digest(file, "sha256").hexdigest(), choices)  # type: ignore[call-overload]
    file.seek(0)
    parsed = read_campaign_file(file)
    campaign = campaign_from(parsed, choices, timezone.now(), LIVE_DICE)
    games = parsed.games if isinstance(parsed, Archive) else {}
    with transaction.atomic():
        made = campaigns.adopt(campaign, submission, content, player_keys=player_keys, games=games)
        after_import = hooks_of(campaign.rules.id).after_import
        if after_import and isinstance(parsed, Archive):
            with _ignoring_full_journal():
                after_import(made.id)
    return Imported(made.id, made.keys, warnings_of(parsed))


@transaction.atomic
def export_campaign(campaign_id: str) -> Iterator[bytes]:
    """The lines of a campaign's export. It holds every secret, so the log records it (C11)."""
    with _ignoring_full_journal():
        play(campaign_id, ARBITRATOR, Note(Exported()))
    return archive_writer.lines(_archive_of(locked(campaign_id), whole=False))


@transaction.atomic
def delete(campaign_id: str, data: Path) -> Path:
    """Delete a campaign and its games, once their export is safely in the data folder."""
    row = locked(campaign_id)
    try:
        saved = _save_copy(row, data / "deleted")
    except Refusal:  # It cannot be read, so it cannot be exported. Its rows can still be kept.
        saved = backups.save_before("deletion", data)
    except OSError as error:
        why = f"A copy could not be saved ({error.strerror}), so nothing was deleted."
        raise Refusal("not_saved", why) from error
    row.delete()
    return saved


@contextmanager
def _ignoring_full_journal() -> Iterator[None]:
    """Ignore a full journal's refusal of an entry, so that it can still be exported or imported."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "too_long":
            raise


def _archive_of(row: CampaignRow, *, whole: bool) -> Archive:
    """A campaign and its games. Lock the row first, so a result is in both journals or neither.

    Unless it must be `whole`, a game that is damaged is left out, and its campaign can still leave.
    """
    games = {}
    for battle, game in campaigns.games_of(row.id).items():
        try:
            games[battle] = cache.load(game)
        except Refusal as refusal:
            if whole or refusal.code != "damaged":
                raise
    return Archive(cache.load(row), games)


def _save_copy(row: CampaignRow, folder: Path) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{row.id}-{timezone.now():%Y%m%d-%H%M%S}.jsonl"
    lines = archive_writer.lines(_archive_of(row, whole=True))
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        file.writelines(lines)
        file.flush()
        os.fsync(file.fileno())
    return unfinished.replace(path)
