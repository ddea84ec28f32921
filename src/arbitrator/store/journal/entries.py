"""A journal's entries as rows: writing them, reading them back, and noticing damage."""

from collections.abc import Generator
from contextlib import closing
from datetime import datetime
from hashlib import blake2b
from typing import Any, Final, cast

import msgspec

from arbitrator.engine.history.journal import Entry
from arbitrator.engine.limits import MAX_JOURNAL
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.registry import rule_set
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import Viewer
from arbitrator.engine.storage.decoder import Decoder
from arbitrator.engine.storage.upgrades import Version
from arbitrator.store.catalogue.rows import size_of_relatives
from arbitrator.store.models import CampaignRow, EntryRow

_COLUMNS: Final = ("format", "game_format", "stamp", "at", "by_arbitrator", "seat", "events")


def entry_row(row: CampaignRow, entry: Entry, **details: str | None) -> EntryRow:
    """The row of the entry that follows a campaign's head."""
    version = rules_of(row).version
    events = msgspec.json.encode(entry.events).decode()
    return EntryRow(
        campaign_id=row.id,
        number=entry.number,
        stamp=_stamp(row.head, entry.number, entry.at, entry.actor, events),
        format=version.engine,
        game_format=version.game,
        at=entry.at,
        by_arbitrator=entry.actor.arbitrator,
        seat=entry.actor.seat,
        events=events,
        **details,
    )


def size_of(row: EntryRow) -> int:
    return len(row.events.encode())


def check_size(row: CampaignRow, size: int) -> None:
    """Refuse a journal of this size. A campaign and its games count as one, as in their export."""
    if size + size_of_relatives(row) > MAX_JOURNAL:
        raise Refusal("too_long", f"A campaign holds at most {MAX_JOURNAL // 10**6} MB of events.")


def damaged(row: CampaignRow, fault: str) -> Refusal:
    remedy = "Other campaigns are not affected. The host can restore it from a backup."
    return Refusal("damaged", f"The record of “{row.name}” is damaged: {fault}. {remedy}")


def _stamp(after: str, number: int, at: datetime, actor: Viewer, events: str) -> str:
    """Hash an entry with the stamp before it. The chain shows both a restore and damage."""
    content = f"{after} {number} {at.timestamp():.6f} {actor.arbitrator} {actor.seat} {events}"
    return blake2b(content.encode(), digest_size=16).hexdigest()


def rules_of(row: CampaignRow) -> RuleSet[Any]:
    try:
        return rule_set(row.ruleset)
    except Refusal:
        why = f"“{row.name}” is a game of “{row.ruleset}”, which is not installed on this server."
        raise Refusal("game_missing", why) from None


def read_after(row: CampaignRow, rules: RuleSet[Any], have: int, stamp: str) -> list[Entry]:
    """The entries after the first `have`, which end in `stamp`, as far as the row's head."""
    later = EntryRow.objects.filter(campaign=row.id, number__gt=have).order_by("number")
    columns = later.values_list(*_COLUMNS, named=True)
    decoder, entries = Decoder(rules), []
    # On SQLite, a cursor left open would keep this thread reading an old snapshot.
    with closing(cast("Generator[Any]", columns.iterator(chunk_size=500))) as rows:
        for number, stored in enumerate(rows, have + 1):
            version = Version(stored.format, stored.game_format)
            ensure(rules.too_new(version, f"“{row.name}”"))
            actor = Viewer(stored.by_arbitrator, stored.seat)
            stamp = _stamp(stamp, number, stored.at, actor, stored.events)
            if stamp != stored.stamp:
                raise damaged(row, f"entry {number} is missing or has changed")
            events = decoder.decode(number, stored.events, version)
            entries.append(Entry(number, stored.at, actor, events))
            if stamp == row.head:
                return entries
    raise damaged(row, f"entry {have + len(entries) + 1} is missing")
