"""Seats coming and going: joining, renaming, pausing and dropping out (C9, C10)."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from .actions import Action, Field, seat_choices
from .commands import Command
from .events import Namer, Public, Undoable
from .input.names import folded, unused_name
from .limits import MAX_SEATS, Label, Name
from .mappings import without
from .refusal import Refusal, ensure
from .seats import Presence, Seat, SeatId, Viewer
from .state import S, State
from .turn import Turn

_JOINS_FOR_GOOD: Final = "They join for good: after the start, nobody can be taken off the list."


class SeatAdded(Public[State], frozen=True, tag="seat_added"):
    undoable = Undoable.NEVER  # A key may already open it.

    seat: Seat

    def apply(self, state: State) -> State:
        return replace(_with_seat(state, self.seat), seats_made=state.seats_made + 1)

    def describe(self, name: Namer) -> str:
        return f"{self.seat.name} joined."


class SeatRemoved(Public[State], frozen=True, tag="seat_removed"):
    undoable = Undoable.NEVER

    seat: SeatId
    name: str

    def apply(self, state: State) -> State:
        return replace(state, seats=without(state.seats, self.seat))

    def describe(self, name: Namer) -> str:
        return f"{self.name} was taken off the list."


class SeatRenamed(Public[State], frozen=True, tag="seat_renamed"):
    seat: SeatId
    was: str
    name: str
    player: str

    def apply(self, state: State) -> State:
        seat = replace(state.seats[self.seat], name=self.name, player=self.player)
        return _with_seat(state, seat)

    def describe(self, name: Namer) -> str:
        called = f" is now called {self.name}" if self.name != self.was else " keeps its name"
        return f"{self.was}{called}" + (f", played by {self.player}." if self.player else ".")


class PresenceChanged(Public[State], frozen=True, tag="presence_changed"):
    """A seat paused, came back or retired. Games react to a retirement by freeing its holdings."""

    seat: SeatId
    presence: Presence

    def apply(self, state: State) -> State:
        return _with_seat(state, replace(state.seats[self.seat], presence=self.presence))

    def describe(self, name: Namer) -> str:
        news = {"active": "is back", "paused": "is sitting out", "retired": "left the campaign"}
        return f"{name(self.seat)} {news[self.presence]}."


class AddPlayer(Command[S], frozen=True):
    """Adds a seat. A game subclasses it to ask for more, and to `enrol` the newcomer."""

    by = "arbitrator"
    during = ("setup", "running")
    tool = True

    name: Name
    player: Label = ""
    faction: Label = ""

    @classmethod
    def most_players(cls, state: S) -> int:
        return MAX_SEATS

    @classmethod
    def fields(cls, state: S) -> Sequence[Field]:
        """What a newcomer is asked, after their name."""
        return [Field("player", "Player", hint="Who plays it."), Field("faction", "Faction")]

    @classmethod
    def objection(cls, state: S) -> Refusal | None:
        most = cls.most_players(state)
        if len(state.seats) >= most:
            return Refusal("campaign_full", f"There is room for at most {most} players.")
        return None

    @classmethod
    def offers(cls, state: S, viewer: Viewer) -> Iterable[Action]:
        if not cls.objection(state):
            unused = unused_name("Newcomer", (seat.name for seat in state.seats.values()))
            name = Field("name", "Name", example=unused, hint="Of the gang or army.")
            fields = [name, *cls.fields(state)]
            warning = "" if state.status == "setup" else _JOINS_FOR_GOOD
            yield Action(cls, "tool", "Add a player", fields=fields, warning=warning)

    def decide(self, turn: Turn[S]) -> None:
        self.take_seat(turn, None)

    def take_seat(self, turn: Turn[S], known_as: SeatId | None) -> None:
        ensure(self.objection(turn.state) or _taken(turn.state, self.name))
        seat_id = known_as or SeatId(str(turn.state.seats_made + 1))
        seat = Seat(seat_id, self.name.strip(), self.player.strip(), self.faction.strip())
        turn.emit(SeatAdded(seat))
        self.enrol(turn, seat_id)

    def enrol(self, turn: Turn[S], seat: SeatId) -> None:
        """Give the new seat whatever the game starts it with."""


class RemovePlayer(Command[S], frozen=True):
    by = "arbitrator"
    during = ("setup",)
    tool = True

    player: SeatId

    @classmethod
    def offers(cls, state: S, viewer: Viewer) -> Iterable[Action]:
        if choices := seat_choices(state, state.seats):
            who = Field("player", "Who", choices, example=choices[-1].value)
            warning = "They are removed for good, with all that has been entered for them."
            yield Action(cls, "tool", "Remove a player", fields=[who], warning=warning)

    def decide(self, turn: Turn[S]) -> None:
        turn.emit(SeatRemoved(self.player, turn.state.seat(self.player).name))


class Rename(Command[State], frozen=True):
    during = ("setup", "running")
    tool = True
    timeless = True

    name: Name
    player: Label | UnsetType | None = UNSET

    @classmethod
    def offers(cls, state: State, viewer: Viewer) -> Iterable[Action]:
        seat = state.seats[viewer.mover]
        name = Field("name", "Name", default=seat.name)
        player = Field("player", "Player", default=seat.player)
        yield Action(cls, "tool", "Rename", fields=[name, player])

    def decide(self, turn: Turn[State]) -> None:
        ensure(_taken(turn.state, self.name, but=turn.seat))
        was = turn.state.seats[turn.seat]
        now = replace(was, **self.edits("name", "player"))
        turn.emit(SeatRenamed(turn.seat, was.name, now.name, now.player))


class SetPresence(Command[S], frozen=True):
    by = "arbitrator"
    tool = True

    player: SeatId
    presence: Presence

    @classmethod
    def offers(cls, state: S, viewer: Viewer) -> Iterable[Action]:
        paused = [seat.id for seat in state.seats.values() if seat.presence == "paused"]
        for presence, label, seats, hint in (
            ("paused", "Pause a player", state.active, "They sit out, and keep what they hold."),
            ("active", "Bring a player back", paused, f"From the next {state.round_word}."),
            ("retired", "Retire a player", state.active + paused, "What they hold is freed."),
        ):
            if seats:
                who = Field("player", "Who", seat_choices(state, seats), example=seats[-1])
                yield Action(cls, "tool", label, {"presence": presence}, [who], hint)

    def decide(self, turn: Turn[S]) -> None:
        seat = turn.state.seat(self.player)
        if seat.presence in (self.presence, "retired"):
            raise Refusal("no_change", f"{seat.name} is already {seat.presence}.")
        turn.emit(PresenceChanged(self.player, self.presence))


def _with_seat(state: State, seat: Seat) -> State:
    return replace(state, seats={**state.seats, seat.id: seat})


def _taken(state: State, name: str, but: SeatId | None = None) -> Refusal | None:
    wanted = folded(name)
    for seat in state.seats.values():
        if seat.id != but and folded(seat.name) == wanted:
            return Refusal("duplicate_name", f"The name “{seat.name}” is already taken.")
    return None
