"""Finding a campaign's row, and holding it."""

from django.db import connection

from arbitrator.engine.refusal import Refusal

from .models import CampaignRow


def row_of(campaign_id: str) -> CampaignRow:
    return _found(campaign_id)


def locked(campaign_id: str) -> CampaignRow:
    """The campaign's row, held until the transaction ends. SQLite has locked the file already."""
    return _found(campaign_id, " FOR UPDATE" if connection.features.has_select_for_update else "")


def _found(campaign_id: str, lock: str = "") -> CampaignRow:
    # Every request asks this, and the ORM takes longer to write the query than to run it.
    rows = CampaignRow.objects.raw(f"SELECT * FROM campaign WHERE id = %s{lock}", [campaign_id])
    if campaign_id.isprintable():  # PostgreSQL refuses even to look for a NUL.
        for row in rows:
            return row
    raise Refusal("not_found", f"There is no campaign “{campaign_id[:80]}”.")
