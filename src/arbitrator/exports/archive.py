"""A whole campaign as one file of JSON Lines: a header, the journal's entries, and a seal.

It holds every secret of the game, and no key or webhook address.
"""

from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256
from itertools import chain
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Raw, Struct

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.journal import Entry
from arbitrator.engine.seats import SeatId

FORMAT: Final = "arbitrator-campaign"
VERSION: Final = 1


class Stamp(Struct, frozen=True):
    """What the header holds in every version."""

    format: str
    version: int


class Header(Stamp, frozen=True):
    ruleset: str
    name: str
    entries: int


class Line(Struct, frozen=True):
    at: Annotated[datetime, Meta(tz=True)]
    by_arbitrator: bool
    seat: SeatId | None
    events: Raw


class Seal(Struct, frozen=True):
    sha256: str
    """Of the lines above without their ends. Events are not decided again, so damage must show."""


def lines(campaign: Campaign[Any]) -> Iterator[bytes]:
    entries = list(campaign.journal.newest_first())
    header = Header(FORMAT, VERSION, campaign.rules.id, campaign.state.name, len(entries))
    digest = sha256()
    for record in chain([header], map(_line, reversed(entries))):
        digest.update(line := msgspec.json.encode(record))
        yield line + b"\n"
    yield msgspec.json.encode(Seal(digest.hexdigest())) + b"\n"


def _line(entry: Entry) -> Line:
    events = Raw(msgspec.json.encode(entry.events))
    return Line(entry.at, entry.actor.arbitrator, entry.actor.seat, events)
