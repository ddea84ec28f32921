"""The one reader of stored events: the database's, a backup's and an export's."""

from contextlib import suppress
from typing import Any

import msgspec

from ..events import Event
from ..ruleset import RuleSet
from .unbounded import restored
from .upgrades import Json, Notes, Upgrade, Version


class Decoder:
    """Reads one journal, oldest entry first. What is stored is never rewritten."""

    def __init__(self, rules: RuleSet[Any]) -> None:
        self._rules = rules
        self._steps = {upgrade: _Step(upgrade) for upgrade in rules.upgrades_from(Version(1, 1))}

    def decode(self, number: int, text: str | bytes, version: Version) -> tuple[Event[Any], ...]:
        """The events of an entry that was stored in this version, as today's types."""
        if version == self._rules.version:
            with suppress(msgspec.ValidationError):  # A bound may have been tightened since.
                return self._rules.event_decoder.decode(text)
        events = self.upgraded(number, msgspec.json.decode(text, type=list[Json]), version)
        return tuple(restored(event, self._rules.stored_types[event["type"]]) for event in events)

    def upgraded(self, number: int, events: list[Json], version: Version) -> list[Json]:
        """An entry's events as today's version would have stored them."""
        for upgrade in self._rules.upgrades_from(version):
            events = self._steps[upgrade].upgraded(number, events)
        return events


class _Step:
    """Applies one upgrade to one journal, entry by entry, and keeps the upgrade's notes."""

    def __init__(self, upgrade: Upgrade) -> None:
        self._upgrade = upgrade
        self._notes: list[Notes] = [{}]
        """As they stood after each entry, by its number."""

    def upgraded(self, number: int, events: list[Json]) -> list[Json]:
        if number != len(self._notes):
            raise ValueError("an upgrade must see a journal from its first entry")
        before = self._notes[-1]
        for event in events:
            if event["type"] == "undone":
                before = self._notes[event["number"] - 1]
        notes = dict(before)
        upgrade = self._upgrade
        upgraded = [new for event in upgrade.entry(events) for new in upgrade.rewrite(event, notes)]
        self._notes.append(before if notes == before else notes)  # Most entries share one copy.
        return upgraded
