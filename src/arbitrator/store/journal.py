"""Entries as rows, and the folded state of each campaign, which is only ever a cache."""

import secrets
from collections.abc import Iterable
from threading import Lock
from typing import Any, Final

import msgspec
from cachetools import LRUCache

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.journal import Entry
from arbitrator.engine.registry import rule_set
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import SeatId, Viewer

from .models import CampaignRow, EntryRow

FORMAT: Final = 1
"""The version of the shapes of stored events."""

_CACHED_EVENTS: Final = 250_000
_WEIGHT_OF_TABLES: Final = 1_000
"""A campaign's own copy of its tables takes about as much memory as this many events."""


class _Folded(msgspec.Struct, frozen=True):
    stamp: str
    campaign: Campaign[Any]


_cache: LRUCache[str, _Folded] = LRUCache(
    _CACHED_EVENTS, lambda folded: folded.campaign.journal.events + _WEIGHT_OF_TABLES
)
_cache_lock = Lock()


def load(row: CampaignRow) -> Campaign[Any]:
    """The campaign, at least as new as its row."""
    with _cache_lock:
        known = _cache.get(row.id)
    if known and known.stamp == row.head:
        return known.campaign
    rules = rule_set(row.ruleset)
    stamps, entries = _read(row.id, rules, len(known.campaign.journal)) if known else ([], [])
    if known and stamps[:1] == [known.stamp]:
        campaign = known.campaign.caught_up(entries[1:])
    else:  # Never seen, or the database has been restored since.
        stamps, entries = _read(row.id, rules, 1)
        campaign = Campaign.replay(rules, entries)
    remember(row.id, stamps[-1], campaign)
    return campaign


def remember(campaign_id: str, stamp: str, campaign: Campaign[Any]) -> None:
    with _cache_lock:
        _cache[campaign_id] = _Folded(stamp, campaign)


def entry_row(campaign_id: str, entry: Entry, **details: str | None) -> EntryRow:
    return EntryRow(
        campaign_id=campaign_id,
        number=entry.number,
        stamp=secrets.token_hex(8),
        format=FORMAT,
        at=entry.at,
        by_arbitrator=entry.actor.arbitrator,
        seat=entry.actor.seat,
        events=msgspec.json.encode(entry.events).decode(),
        **details,
    )


def size_of(row: EntryRow) -> int:
    return len(row.events.encode())


def _read(campaign_id: str, rules: RuleSet[Any], first: int) -> tuple[list[str], list[Entry]]:
    rows: Iterable[tuple[Any, ...]] = (
        EntryRow.objects.filter(campaign=campaign_id, number__gte=first)
        .order_by("number")
        .values_list("stamp", "number", "at", "by_arbitrator", "seat", "events")
    )
    stamps, entries = [], []
    for stamp, number, at, by_arbitrator, seat, events in rows:
        actor = Viewer(by_arbitrator, seat and SeatId(seat))
        stamps.append(stamp)
        entries.append(Entry(number, at, actor, rules.event_decoder.decode(events)))
    return stamps, entries
