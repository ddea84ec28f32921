"""A whole campaign as one file of JSON Lines: its journal, those of its games, and a seal.

Each journal is a header and then its entries. The file holds every secret of the game, and no key
or webhook address.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Raw, Struct

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.seats import SeatId

FORMAT: Final = "arbitrator-campaign"


class Archive(Struct, frozen=True):
    campaign: Campaign[Any]
    games: Mapping[str, Campaign[Any]] = {}
    """Those that were played for its battles, by the battle's id."""


class Stamp(Struct, frozen=True):
    """What the first line holds in every version."""

    format: str
    version: Annotated[int, Meta(ge=1)]


class Header(Stamp, frozen=True):
    """The first line of a journal. The defaults are for version 1, which lacked those fields."""

    ruleset: str
    name: str
    entries: int
    game_version: Annotated[int, Meta(ge=1)] = 1
    games: Annotated[int, Meta(ge=0)] = 0
    """How many more journals follow the campaign's."""
    battle: Annotated[str, Meta(pattern=r"^[\w-]{0,16}\Z")] = ""
    """For one of those: the battle that it was played for."""


class Line(Struct, frozen=True):
    at: Annotated[datetime, Meta(tz=True)]
    by_arbitrator: bool
    seat: SeatId | None
    events: Raw


class Seal(Struct, frozen=True):
    sha256: str
    """The hash of the lines above, without their line ends. Replay alone would not show damage."""


def lines(archive: Archive) -> Iterator[bytes]:
    digest = sha256()
    for record in _records(archive):
        line = msgspec.json.encode(record)
        digest.update(line)
        yield line + b"\n"
    yield msgspec.json.encode(Seal(digest.hexdigest())) + b"\n"


def _records(archive: Archive) -> Iterator[Header | Line]:
    yield from _journal(archive.campaign, games=len(archive.games))
    for battle, game in archive.games.items():
        yield from _journal(game, battle=battle)


def _journal(campaign: Campaign[Any], games: int = 0, battle: str = "") -> Iterator[Header | Line]:
    rules, entries = campaign.rules, list(campaign.journal.newest_first())
    engine, game = rules.version
    yield Header(FORMAT, engine, rules.id, campaign.state.name, len(entries), game, games, battle)
    for entry in reversed(entries):
        events = Raw(msgspec.json.encode(entry.events))
        yield Line(entry.at, entry.actor.arbitrator, entry.actor.seat, events)
