"""Where a campaign stood when somebody read it, and what has become of that history since."""

from datetime import datetime
from typing import Any, Literal, Self

from msgspec import Struct

from ..campaign import Campaign
from ..events import Undoable
from ..refusal import Malformed
from ..seats import Viewer
from .journal import Entry, Journal, Undone

Fate = Literal["continued", "rewritten", "lost"]
"""What became of a bookmarked history: it only grew; part was undone and other moves followed; or
it is gone, as after a restore. In the last two cases, an id may now name something else."""


class Bookmark(Struct, frozen=True):
    """A point in a campaign's history as one viewer saw it. It holds nothing secret from them."""

    version: int
    round: int
    moment: int
    """The microsecond of the latest public entry, which tells two histories of one length apart."""

    @classmethod
    def of(cls, campaign: Campaign[Any], viewer: Viewer) -> Self:
        latest = next(filter(_is_public, campaign.journal.newest_first()))
        return cls(campaign.journal.version(viewer), campaign.state.round, _moment(latest.at))

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            version, round_, moment = (int(part, 16) for part in text.split("."))
        except ValueError:
            raise Malformed("The terms were not given as they were offered.") from None
        return cls(version, round_, moment)

    def __str__(self) -> str:
        return f"{self.version:x}.{self.round:x}.{self.moment:x}"

    def fate(self, journal: Journal) -> Fate:
        later: list[Entry] = []
        for entry in journal.newest_first():
            if _moment(entry.at) == self.moment and _is_public(entry):
                return "rewritten" if _rewrites(later, entry) else "continued"
            later.append(entry)
        return "lost"


def _rewrites(later: list[Entry], marked: Entry) -> bool:
    """Whether these entries, newest first, undo one up to `marked` and then play on."""
    played_on = False
    for entry in filter(_is_public, later):
        undone = (event.number for event in entry.events if isinstance(event, Undone))
        if played_on and any(number <= marked.number for number in undone):
            return True
        played_on = played_on or entry.undoable != Undoable.ASIDE
    return False


def _is_public(entry: Entry) -> bool:
    return entry.audience() is None


def _moment(at: datetime) -> int:
    return round(at.timestamp() * 1_000_000)
