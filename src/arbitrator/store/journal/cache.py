"""The folded state of each campaign. It is only a cache, and catches up from the journal."""

from threading import Lock
from typing import Any, Final

import msgspec
from cachetools import LRUCache
from django.db import Error as DatabaseFault

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.refusal import Refusal

from ..catalogue.rows import row_of
from ..models import CampaignRow
from .entries import damaged, read_after, rules_of

CACHE_BYTES: Final = 32_000_000
_BYTES_PER_CAMPAIGN: Final = 50_000
_BYTES_PER_STORED_BYTE: Final = 4


class Folded(msgspec.Struct, frozen=True):
    campaign: Campaign[Any]
    stamp: str
    size: int

    def weight(self) -> int:
        """Its rough size in memory, capped so that a huge campaign fits and leaves others room."""
        return min(_BYTES_PER_CAMPAIGN + self.size * _BYTES_PER_STORED_BYTE, CACHE_BYTES // 2)


_cache: LRUCache[str, Folded] = LRUCache(CACHE_BYTES, Folded.weight)
_cache_lock = Lock()


def load(row: CampaignRow) -> Campaign[Any]:
    """The campaign, at least as new as its row."""
    with _cache_lock:
        known = _cache.get(row.id)
    if known and known.stamp == row.head:
        return known.campaign
    return remember(row.id, _newest(row, known)).campaign


def replayed(row: CampaignRow) -> Campaign[Any]:
    """The campaign replayed from the database, without the cache."""
    return _newest(row, None).campaign


def remember(campaign_id: str, folded: Folded) -> Folded:
    with _cache_lock:
        _cache[campaign_id] = folded
    return folded


def _newest(row: CampaignRow, known: Folded | None) -> Folded:
    while True:
        try:
            return _caught_up(row, known)
        except Refusal:
            # The row may have been read just before a move, a restore or a deletion.
            if (now := row_of(row.id)).head != row.head:
                row = now
            elif known:
                known = None
            else:
                raise


def _caught_up(row: CampaignRow, known: Folded | None) -> Folded:
    rules = rules_of(row)
    if known and known.stamp == row.head:
        return known
    try:
        if known:
            entries = read_after(row, rules, len(known.campaign.journal), known.stamp)
            return Folded(known.campaign.caught_up(entries), row.head, row.size)
        return Folded(Campaign.replay(rules, read_after(row, rules, 0, "")), row.head, row.size)
    except (Refusal, DatabaseFault, MemoryError):
        raise
    except Exception as error:  # `apply` trusts its events, so a wrong one can fail in any way.
        raise damaged(row, "its entries cannot be replayed") from error
