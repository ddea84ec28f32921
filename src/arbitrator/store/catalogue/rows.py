"""Fetching a campaign's row, with or without a lock."""

from typing import Final

from django.db import connection

from arbitrator.engine.refusal import Refusal

from ..models import CampaignRow

_COLUMNS: Final = ("id", "ruleset", "name", "status", "head", "size", "parent_id", "parent_battle")
"""The columns fetched, in the model's order. Django fetches `created` if it is ever asked for."""


def row_of(campaign_id: str) -> CampaignRow:
    return _select(campaign_id)


def locked(campaign_id: str) -> CampaignRow:
    """The campaign's row, held until the transaction ends. SQLite has locked the file already."""
    if not connection.features.has_select_for_update:
        return _select(campaign_id)
    # A move in a game can reach its campaign, and the reverse. So that two cannot wait for each
    # other, the campaign is always held first.
    if parent := _select(campaign_id).parent_id:
        _select(parent, " FOR UPDATE")
    return _select(campaign_id, " FOR UPDATE")


def size_of_relatives(row: CampaignRow) -> int:
    """The bytes of the other journals in its export: its games', or its campaign's and theirs."""
    campaign_id = row.parent_id or row.id
    query = "SELECT SUM(size) FROM campaign WHERE (id = %s OR parent_id = %s) AND id <> %s"
    with connection.cursor() as cursor:
        (size,) = cursor.execute(query, [campaign_id, campaign_id, row.id]).fetchone()
    return int(size or 0)


def _select(campaign_id: str, lock: str = "") -> CampaignRow:
    # Every request asks this, and the ORM takes longer to write the query than to run it.
    if campaign_id.isprintable():  # PostgreSQL refuses even to look for a NUL.
        with connection.cursor() as cursor:
            query = f"SELECT {', '.join(_COLUMNS)} FROM campaign WHERE id = %s{lock}"
            for values in cursor.execute(query, [campaign_id]).fetchall():
                return CampaignRow.from_db(connection.alias, _COLUMNS, values)
    raise Refusal("not_found", f"There is no campaign “{campaign_id[:80]}”.")
