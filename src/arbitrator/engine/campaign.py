"""A campaign: a journal and the state that it folds to. Immutable; a move gives a new one."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import zip_longest
from typing import Any, Generic, Self

import msgspec

from .actions import Action, Subject
from .commands import Command
from .dice import Dice
from .history import undo
from .history.journal import Entry, Journal
from .history.log import LogEntry, read_log
from .input.reading import read
from .lifecycle import Founded
from .limits import MAX_EVENTS, Name
from .refusal import Refusal, ensure
from .ruleset import RuleSet
from .seats import ARBITRATOR, SPECTATOR, SeatId, Viewer
from .state import S
from .turn import Turn
from .views import View


class Charter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a campaign is founded from. The rule set checks the parts that are its own."""

    name: str
    players: Sequence[Mapping[str, Any]] = ()
    settings: Mapping[str, Any] = {}
    tables: Mapping[str, Any] = {}
    """Tables to use in place of the standard ones of the same names."""
    seats: Sequence[SeatId] = ()
    """The players' ids in another campaign, which they keep, and so their colours and keys."""


class Campaign(msgspec.Struct, Generic[S], frozen=True):
    rules: RuleSet[S]
    journal: Journal
    state: S

    @classmethod
    def found(cls, rules: RuleSet[S], charter: Charter, now: datetime, dice: Dice) -> Self:
        name = read(charter.name, Name, place="The campaign's name").strip()
        settings = read(charter.settings, rules.settings_type, place="Settings", from_text=True)
        tables = {**rules.standard_tables, **charter.tables}
        typed = rules.read_tables(tables) if charter.tables else rules.usual_tables
        state = rules.state(name=name, settings=settings, tables=typed)
        turn = Turn(rules, state, ARBITRATOR, now, dice)
        turn.emit(Founded(name, msgspec.to_builtins(settings), tables))
        for number, (player, seat) in enumerate(zip_longest(charter.players, charter.seats), 1):
            read(player, rules.join, place=f"Player {number}", from_text=True).take_seat(turn, seat)
        rules.settle(turn)
        return cls(rules, Journal().add(Entry(1, now, ARBITRATOR, tuple(turn.events))), turn.state)

    @classmethod
    def replay(cls, rules: RuleSet[S], entries: Iterable[Entry]) -> Self:
        journal = _extended(Journal(), entries)
        return cls(rules, journal, _fold(rules, journal))

    def caught_up(self, entries: Sequence[Entry]) -> Self:
        """This campaign after entries that were decided elsewhere."""
        journal = _extended(self.journal, entries)
        if len(journal.undone) != len(self.journal.undone):
            return type(self)(self.rules, journal, _fold(self.rules, journal))
        return type(self)(self.rules, journal, _applied(self.state, entries))

    @property
    def latest(self) -> Entry:
        return next(self.journal.newest_first())

    def play(self, actor: Viewer, command: Command[Any], now: datetime, dice: Dice) -> Self:
        """The campaign after one more command, or a `Refusal`."""
        ensure(command.barred(self.state, actor))
        number = len(self.journal) + 1
        if isinstance(command, undo.Undo):
            entry = self._undone_by(actor, command)
            marker = command.marker(entry, self.state, actor, open_to_all=self._open_to_all(entry))
            return self.caught_up([Entry(number, now, actor, (marker,))])._within_limit()
        turn = Turn(self.rules, self.state, actor, now, dice)
        turn.spare = self.journal.spare
        command.decide(turn)
        self.rules.settle(turn)
        journal = self.journal.add(Entry(number, now, actor, tuple(turn.events)))
        return type(self)(self.rules, journal, turn.state)._within_limit()

    def actions(
        self,
        viewer: Viewer,
        *,
        tools: bool = True,
        about: Subject | None = None,
        types: Collection[str] = (),
    ) -> list[Action]:
        """What this viewer may do now: everything, or only what is `about` one thing.

        Naming some `types` saves working out the others. One that the game lacks is never offered.
        """
        actions: list[Action] = []
        state = self.state
        for command in _commands_to_ask(self.rules, viewer.seat is not None, tools, tuple(types)):
            if not command.barred(state, viewer):
                if about:
                    actions += command.offers_about(state, viewer, about)
                else:
                    actions += command.offers(state, viewer)
        if not tools:
            return [action for action in actions if action.kind != "tool"]
        if not about and (not types or "undo" in types) and (offer := self.undo_offer(viewer)):
            actions.append(offer)
        return actions

    def undo_offer(self, viewer: Viewer) -> Action | None:
        entry = undo.latest_move(self.journal)
        barred = undo.Undo.barred(self.state, viewer)
        if barred or self.rules.undo_objection(self.state, viewer, entry):
            return None
        open_to_all = self._open_to_all(entry)
        return undo.offer(self.journal, entry, self.state, viewer, open_to_all=open_to_all)

    def view(self, viewer: Viewer) -> View:
        return self.rules.view(self.state, viewer)

    def log(self, viewer: Viewer, before: int | None = None) -> Iterator[LogEntry]:
        return read_log(self.journal, self.state, viewer, before)

    def log_entry(self, viewer: Viewer, entry_id: int | None) -> LogEntry | None:
        entry = next(self.log(viewer, entry_id + 1), None) if entry_id else None
        return entry if entry and entry.id == entry_id else None

    def check_showable(self) -> None:
        """Work out every view, offer and log sentence, so that a damaged journal fails here."""
        for viewer in (ARBITRATOR, *(Viewer(seat=seat) for seat in self.state.seats)):
            self.view(viewer)
            self.actions(viewer)
        for entry in self.journal.newest_first():
            for event in entry.events:
                event.describe(self.state.name_of)

    def _undone_by(self, actor: Viewer, command: undo.Undo) -> Entry:
        entry = undo.latest_move(self.journal)
        ensure(self.rules.undo_objection(self.state, actor, entry))
        current = range(undo.version_offered(self.journal, actor), self.journal.version(actor) + 1)
        if command.version is not None and command.version not in current:
            raise Refusal("stale", "Something else has happened since. Check the log first.")
        return entry

    def _open_to_all(self, entry: Entry) -> bool:
        """Whether the game lets anyone undo this entry, even a spectator."""
        return not self.rules.undo_objection(self.state, SPECTATOR, entry)

    def _within_limit(self) -> Self:
        if self.journal.events > MAX_EVENTS:
            raise Refusal("too_long", f"A campaign holds at most {MAX_EVENTS:,} events.")
        return self


@lru_cache(maxsize=1024)
def _commands_to_ask(
    rules: RuleSet[Any], seated: bool, tools: bool, tags: tuple[str, ...]
) -> Sequence[type[Command[Any]]]:
    """The command types to ask for offers. An arbitrator in a seat gets that seat's, not theirs."""
    known = {command.tag(): command for command in rules.offered}
    wanted = [known[tag] for tag in tags or known if tag in known]
    others = "arbitrator" if seated else "player"
    return [command for command in wanted if command.by != others and (tools or not command.tool)]


def _extended(journal: Journal, entries: Iterable[Entry]) -> Journal:
    for entry in entries:
        journal = journal.add(entry)
    return journal


def _fold(rules: RuleSet[S], journal: Journal) -> S:
    entries = journal.history()
    return _applied(rules.first_state(entries[0]), entries)


def _applied(state: S, entries: Iterable[Entry]) -> S:
    for entry in entries:
        for event in entry.events:
            state = event.apply(state)
    return state
