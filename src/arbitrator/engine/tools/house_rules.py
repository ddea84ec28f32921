"""Changing a campaign's settings and tables. A change affects only what follows (C12)."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, cast

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from ..actions import Action, Field
from ..commands import Command
from ..events import Namer, Public
from ..input.reading import check, read
from ..input.shapes import shape_of
from ..refusal import Refusal
from ..seats import Viewer
from ..state import Settings, State
from ..storage.unbounded import restored
from ..turn import Turn
from ..words import listed


class SettingsChanged(Public[State], frozen=True, tag="settings_changed"):
    changes: dict[str, Any]
    words: tuple[str, ...]
    """Each change as the log tells it."""

    def apply(self, state: State) -> State:
        values = plain(state.settings) | self.changes
        return replace(state, settings=restored(values, type(state.settings)))

    def describe(self, name: Namer) -> str:
        return f"The arbitrator set {listed(self.words)}."


class TablesChanged(Public[State], frozen=True, tag="tables_changed"):
    """Tables were replaced. A game's reaction refuses it if something in play would vanish."""

    changes: dict[str, Any]

    def apply(self, state: State) -> State:
        values = plain(state.tables) | self.changes
        return replace(state, tables=restored(values, type(state.tables)))

    def describe(self, name: Namer) -> str:
        tables = listed(table.replace("_", " ") for table in self.changes)
        return f"The arbitrator changed the campaign's {tables}."


def change_settings(turn: Turn[State], wanted: Mapping[str, Any]) -> None:
    if changes := _differences(turn.state.settings, wanted, "Settings"):
        shape = type(turn.state.settings)
        for key, remedy in shape.set_up_only.items():
            if key in changes and turn.state.status != "setup":
                why = f"Play has begun, so “{_title(shape, key)}” cannot change."
                raise Refusal("already_started", f"{why} {remedy} instead.")
        words = tuple(f"“{_title(shape, key)}” to {shown(to)}" for key, to in changes.items())
        turn.emit(SettingsChanged(changes, words))


def change_tables(turn: Turn[State], wanted: Mapping[str, Any]) -> None:
    if changes := _differences(turn.state.tables, wanted, "Tables"):
        turn.emit(TablesChanged(changes))


def setting_fields(settings: Settings) -> list[Field]:
    """A field for each setting, filled in. Those that every game has come last."""
    shape, values = type(settings), plain(settings)
    return [
        Field(key, _title(shape, key), default=values[key], hint=_about(shape, key, "description"))
        for key in sorted(values, key=Settings.__struct_fields__.__contains__)
    ]


class ChangeSettings(Command[State], frozen=True):
    """Changes the settings given. `of` makes each rule set a subclass with a field for each."""

    by = "arbitrator"
    during = ("setup", "running")
    tool = True
    timeless = True

    @staticmethod
    @cache
    def of(settings: type[Settings]) -> "type[ChangeSettings]":
        fields = _optional_fields(settings)
        command = msgspec.defstruct("ChangeSettings", fields, bases=(ChangeSettings,), frozen=True)
        return cast("type[ChangeSettings]", command)

    @classmethod
    def offers(cls, state: State, viewer: Viewer) -> Iterable[Action]:
        hint = "A change is logged, and affects only what follows."
        yield Action(cls, "tool", "Save the settings", {}, setting_fields(state.settings), hint)

    def decide(self, turn: Turn[State]) -> None:
        change_settings(turn, {key: to for key, to in plain(self).items() if key != "type"})


class ChangeTables(Command[State], frozen=True):
    """Replaces whole tables, by name. With `settings` too, it applies a rule pack (C13)."""

    by = "arbitrator"
    during = ("setup", "running")
    tool = True

    tables: Mapping[str, Any]
    settings: Mapping[str, Any] = {}

    @classmethod
    def offers(cls, state: State, viewer: Viewer) -> Iterable[Action]:
        hint = f"Any of: {', '.join(state.tables.__struct_fields__)}."
        tables = Field("tables", "Tables", example={}, hint=hint)
        yield Action(cls, "tool", "Change the tables", fields=[tables])

    def decide(self, turn: Turn[State]) -> None:
        change_tables(turn, self.tables)
        change_settings(turn, self.settings)


def plain(value: msgspec.Struct) -> dict[str, Any]:
    """A value as it is stored, so that it compares equal after a restart."""
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value)


def _differences(current: msgspec.Struct, wanted: Mapping[str, Any], place: str) -> dict[str, Any]:
    """The values that differ. They must be within their bounds, and fit with the others."""
    before, shape = plain(current), type(current)
    given = {key: value for key, value in wanted.items() if before.get(key, UNSET) != value}
    after = plain(read(given, _partial_type(shape), place=place, from_text=True))
    check(restored(before | after, shape), place)
    return {key: value for key, value in after.items() if value != before[key]}


def _partial_type(shape: type[msgspec.Struct]) -> type[msgspec.Struct]:
    """A type that holds any of another's fields."""
    return msgspec.defstruct("Changes", _optional_fields(shape), forbid_unknown_fields=True)


def _optional_fields(shape: type[msgspec.Struct]) -> list[tuple[str, Any, Any]]:
    return [
        (field.name, field.type, msgspec.field(default=UNSET, name=field.encode_name))
        for field in msgspec.structs.fields(shape)
    ]


def _about(shape: type[Settings], key: str, what: str) -> str:
    return str(shape_of(shape, key).schema.get(what, ""))


def _title(shape: type[Settings], key: str) -> str:
    return _about(shape, key, "title") or key.replace("_", " ").capitalize()
