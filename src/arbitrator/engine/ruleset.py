"""The plug-in protocol: everything that the engine needs to know about one game."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from importlib.resources.abc import Traversable
from operator import or_
from typing import Any, Generic, get_origin, get_type_hints

import msgspec

from . import calendar, lifecycle, roster
from .commands import Command
from .events import DiceRolled, Event, events_in
from .history import undo
from .history.explanations import COMMON_RULES, Rule, read_rules
from .history.journal import Entry, Undone
from .input.reading import read
from .refusal import Malformed, Refusal
from .seats import SeatId, Viewer
from .state import S, Settings, Tables
from .storage import engine_upgrades
from .storage.unbounded import restored
from .storage.upgrades import Upgrade, Version, written_by_newer
from .tools import announcements, house_rules, notices
from .turn import Turn
from .views import View

Reaction = tuple[type[Event[Any]], Callable[[Turn[Any], Any], None]]
"""An event type, and what a game does next whenever a command emits one."""

_ENGINE_EVENTS = events_in(announcements, calendar, house_rules, lifecycle, notices, roster)
_ENGINE_COMMANDS = (
    roster.Rename,
    roster.RemovePlayer,
    announcements.Announce,
    house_rules.ChangeTables,
)


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet(Generic[S]):
    id: str
    name: str
    summary: str
    state: type[S]
    """Its `settings` and `tables` annotations name those types; all else has a default."""
    tables: Traversable
    """The TOML file that a new campaign's tables are copied from."""
    join: type[roster.AddPlayer[Any]]
    commands: Sequence[type[Command[Any]]]
    """In the order in which they are offered."""
    events: Sequence[type[Event[Any]]]
    view: Callable[[S, Viewer], View]
    awaited: Callable[[S], Mapping[SeatId, str]]
    """The seats that have a due action, without the cost of listing everyone's actions."""
    reactions: Sequence[Reaction] = ()
    explanations: Sequence[Traversable] = ()
    """TOML files that give the rule behind each kind of event. See `history.explanations.Rule`."""
    settle: Callable[[Turn[S]], None] = lambda turn: None
    """Runs after every command, for whatever follows by itself once its conditions hold."""
    undo_objection: Callable[[S, Viewer, Entry], Refusal | None] = undo.usual_objection
    upgrades: Sequence[Upgrade] = ()
    """One step for each version of the game's stored data after its first, oldest first."""

    @cached_property
    def version(self) -> Version:
        """The version in which its events and packs are written."""
        return Version(engine_upgrades.ENGINE_VERSION, len(self.upgrades) + 1)

    def too_new(self, stored: Version, what: str) -> Refusal | None:
        """Why `what`, which was stored in that version, cannot be read."""
        if stored.engine > self.version.engine:
            return written_by_newer(what)
        if stored.game > self.version.game:
            return written_by_newer(what, self.name)
        return None

    def upgrades_from(self, stored: Version) -> list[Upgrade]:
        """The steps that bring what was stored in that version up to date."""
        return [*engine_upgrades.UPGRADES[stored.engine - 1 :], *self.upgrades[stored.game - 1 :]]

    @cached_property
    def settings_type(self) -> type[Settings]:
        declared: type[Settings] = get_type_hints(self.state)["settings"]
        return declared

    @cached_property
    def tables_type(self) -> type[Tables]:
        declared: type[Tables] = get_type_hints(self.state)["tables"]
        return declared

    @cached_property
    def standard_tables(self) -> dict[str, Any]:
        return tomllib.loads(self.tables.read_text(encoding="utf-8"))

    @cached_property
    def usual_tables(self) -> Tables:
        """The standard tables, parsed once: a forecast founds thousands of campaigns on them."""
        return self.read_tables(self.standard_tables)

    def read_tables(self, tables: Mapping[str, Any]) -> Tables:
        return read(tables, self.tables_type, place="Tables")

    @cached_property
    def rulebook(self) -> Sequence[Rule]:
        return read_rules(*self.explanations, COMMON_RULES)

    @cached_property
    def offered(self) -> tuple[type[Command[Any]], ...]:
        """Every command type but undo. A game's own replaces the engine's of the same tag."""
        own = (*self.commands, self.join)
        usual = (*_ENGINE_COMMANDS, house_rules.ChangeSettings.of(self.settings_type))
        tags = {command.tag() for command in own}
        return (*own, *(command for command in usual if command.tag() not in tags))

    @cached_property
    def command_types(self) -> Mapping[str, type[Command[Any]]]:
        return {command.tag(): command for command in self.offered} | {"undo": undo.Undo}

    @cached_property
    def reactions_to(self) -> Mapping[type, list[Callable[[Turn[Any], Any], None]]]:
        events = {event for event, _ in self.reactions}
        return {event: [react for e, react in self.reactions if e is event] for event in events}

    @cached_property
    def event_types(self) -> tuple[type[Event[Any]], ...]:
        return tuple(get_origin(event) or event for event in self.stored_types.values())

    @cached_property
    def stored_types(self) -> Mapping[str, type[Event[Any]]]:
        """What each tag is read as. A generic event is listed with its parameters."""
        events: Sequence[type[Event[Any]]] = (DiceRolled, Undone, *_ENGINE_EVENTS, *self.events)
        return {event.tag(): event for event in events}

    @cached_property
    def event_decoder(self) -> msgspec.json.Decoder[tuple[Event[Any], ...]]:
        """Decodes events of this version only. `storage.decoder.Decoder` reads any version."""
        any_event: Any = reduce(or_, self.stored_types.values())
        return msgspec.json.Decoder(tuple[any_event, ...])

    def first_state(self, founding: Entry) -> S:
        """The state before any event. A table that the game has since gained is as standard."""
        founded = founding.events[0]
        assert isinstance(founded, lifecycle.Founded), "every journal starts with its founding"
        return self.state(
            name=founded.name,
            settings=restored(founded.settings, self.settings_type),
            tables=restored(self.standard_tables | founded.tables, self.tables_type),
        )

    def command_type(self, body: object) -> type[Command[Any]]:
        tag = body.get("type") if isinstance(body, dict) else None
        if not isinstance(tag, str):
            raise Malformed("A command is an object with a “type”.")
        if tag not in self.command_types:
            raise Malformed(f"{self.name} has no command called “{tag[:80]}”.")
        return self.command_types[tag]

    def read_command(self, body: object, *, from_text: bool = False) -> Command[Any]:
        return read(body, self.command_type(body), from_text=from_text)
