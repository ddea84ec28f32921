"""Upgrades: how what one version stored is read by the next.

An upgrade works on plain JSON and names things as they were stored. It imports none of today's
types, so it never changes once it is released.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..refusal import Refusal

Json = dict[str, Any]

Notes = dict[str, Any]
"""What an upgrade remembers of a journal's earlier events. Replace a value, and never change one
in place: an undo puts the earlier values back."""

Rewrite = Callable[[Json, Notes], list[Json]]
"""Takes a stored event, which it may change, and gives the events that stand in its place."""


class Version(NamedTuple):
    """A version of stored data. The engine and each game count their own, independently."""

    engine: int
    game: int


def _keep(values: Json) -> None:
    """Leave the values as they are."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Upgrade:
    """One step, from a version to the next."""

    entry: Callable[[list[Json]], list[Json]] = list
    """Takes all the events of one move, before `events` do, and gives those that stand for them."""
    events: Sequence[tuple[str, Rewrite]] = ()
    """Each rewrite with the stored `type` that it is for. They run in this order."""
    settings: Callable[[Json], None] = _keep
    tables: Callable[[Json], None] = _keep
    """These two change values in place, in events and in rule packs. Any name may be missing."""

    def rewrite(self, event: Json, notes: Notes) -> list[Json]:
        """The events that stand for this one in the next version."""
        self._rewrite_rules(event)
        events, stored_as = [event], event["type"]
        for rewrite in self._rewrites.get(stored_as, ()):
            rewritten = (rewrite(e, notes) if e["type"] == stored_as else [e] for e in events)
            events = [new for some in rewritten for new in some]
        return events

    @cached_property
    def _rewrites(self) -> dict[str, list[Rewrite]]:
        by_type: dict[str, list[Rewrite]] = {}
        for stored_as, rewrite in self.events:
            by_type.setdefault(stored_as, []).append(rewrite)
        return by_type

    def _rewrite_rules(self, event: Json) -> None:
        match event["type"]:
            case "founded":
                self.settings(event["settings"])
                self.tables(event["tables"])
            case "settings_changed":
                self.settings(event["changes"])
            case "tables_changed":
                self.tables(event["changes"])


def rename(values: Json, old: str, new: str) -> None:
    """Give a stored value another name, if it is there.

    >>> settings = {"cycle_days": 7}
    >>> rename(settings, "cycle_days", "days")
    >>> settings
    {'days': 7}
    """
    if old in values:
        values[new] = values.pop(old)


def written_by_newer(what: str, program: str = "Arbitrator") -> Refusal:
    advice = f"Upgrade {program} to open it. Nothing has been changed."
    return Refusal("newer_version", f"{what} was written by a newer {program}. {advice}")
