"""Changing a campaign's settings and tables. A change affects only what follows (C12)."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from .events import Namer, Public
from .reading import read
from .shapes import shape_of
from .state import State
from .turn import Turn
from .words import listed


class SettingsChanged(Public[State], frozen=True):
    changes: dict[str, Any]
    titles: dict[str, str]

    def apply(self, state: State) -> State:
        values = msgspec.to_builtins(state.settings) | self.changes
        return replace(state, settings=msgspec.convert(values, type(state.settings)))

    def describe(self, name: Namer) -> str:
        changes = (f"“{self.titles[key]}” to {_shown(to)}" for key, to in self.changes.items())
        return f"The arbitrator set {listed(changes)}."


def change_settings(turn: Turn[State], wanted: Mapping[str, Any]) -> None:
    """Check the settings as a whole, and record those that differ."""
    shape = type(turn.state.settings)
    before = msgspec.to_builtins(turn.state.settings)
    after = msgspec.to_builtins(read({**before, **wanted}, shape, place="Settings", from_text=True))
    if changes := {key: value for key, value in after.items() if value != before[key]}:
        titles = {key: shape_of(shape, key).schema.get("title", key) for key in changes}
        turn.emit(SettingsChanged(changes, titles))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value)
