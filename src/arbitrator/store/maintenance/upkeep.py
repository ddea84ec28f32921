"""Connecting to the database, migrating it, and checking it for damage."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from django.db import OperationalError, connection
from msgspec import Struct

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.storage.engine_upgrades import ENGINE_VERSION
from arbitrator.engine.storage.upgrades import written_by_newer

from ..catalogue.campaigns import newest_first
from ..journal import cache
from ..journal.entries import damaged
from ..models import CampaignRow, EntryRow
from . import backups
from .faults import explained
from .schema import Schema, exclusive_transaction

_TRIES: Final = 20


class Finding(Struct, frozen=True):
    id: str | None
    """A campaign's, or None for the database as a whole."""
    code: str
    detail: str


def connect() -> None:
    if connection.vendor == "sqlite":
        # When two servers switch a new file to WAL at once, SQLite refuses one without waiting.
        for _ in range(_TRIES):
            with suppress(OperationalError):
                return connection.ensure_connection()
            time.sleep(0.05)
        return connection.ensure_connection()
    try:
        return connection.ensure_connection()
    except OperationalError as error:
        why = str(error).partition("\n")[0]
        raise Refusal("unavailable", f"The database in DATABASE_URL is not open: {why}") from None


def migrate(data: Path) -> Path | None:
    """Bring the tables up to date, wholly or not at all. Return the backup made first, if any."""
    schema, kept = Schema(), None
    schema.refuse_newer("The data")
    if schema.behind:
        # SQLite cannot alter tables in a transaction that began with its checks on.
        with connection.constraint_checks_disabled(), exclusive_transaction():
            schema = Schema()  # Another server may have been starting too.
            if schema.ours and schema.behind and connection.vendor == "sqlite":
                kept = backups.save_before("migration", data)
            schema.migrate()
    return kept


def refuse_newer_events() -> None:
    """Refuse data whose latest entry is from a newer version. Others are checked as they load."""
    latest = EntryRow.objects.order_by("pk").values_list("format", flat=True).last()
    if latest and latest > ENGINE_VERSION:
        raise written_by_newer("The data")


def check() -> Iterator[Finding]:
    """Whatever is wrong with the file, or stops a campaign from being replayed and shown."""
    if connection.vendor == "sqlite":
        for flaw in backups.flaws(connection.connection):
            yield Finding(None, "damaged", f"The database file is damaged: {flaw}.")
    for row in newest_first():
        try:
            with explained():
                _check_campaign(row)
        except Refusal as refusal:
            if refusal.code != "not_found":  # It was deleted meanwhile.
                yield Finding(row.id, refusal.code, refusal.detail)


def _check_campaign(row: CampaignRow) -> None:
    campaign = cache.replayed(row)
    try:
        campaign.check_showable()
    except Exception as error:
        raise damaged(row, "it replays, but cannot be shown") from error
