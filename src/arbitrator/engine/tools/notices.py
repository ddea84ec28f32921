"""Public lines in the log that change nothing in the game."""

from ..commands import Command
from ..events import Namer, Public, Undoable
from ..seats import SeatId
from ..state import State
from ..turn import Turn


class SeatClaimed(Public[State], frozen=True, tag="seat_claimed"):
    """Somebody was given a key to a seat. The club sees it, since keys open secrets (C11)."""

    undoable = Undoable.ASIDE

    seat: SeatId
    again: bool

    def describe(self, name: Namer) -> str:
        if self.again:
            return f"{name(self.seat)} was claimed with a new link. Its earlier links stopped."
        return f"{name(self.seat)} took their seat."


class SeatFreed(Public[State], frozen=True, tag="seat_freed"):
    undoable = Undoable.ASIDE

    seat: SeatId

    def describe(self, name: Namer) -> str:
        return f"The arbitrator stopped the links of {name(self.seat)}. The seat can be claimed."


class Exported(Public[State], frozen=True, tag="exported"):
    undoable = Undoable.ASIDE

    def describe(self, name: Namer) -> str:
        return "A full copy of the campaign, with its secrets, was downloaded."


class Note(Command[State], frozen=True):
    """Puts a notice in the log. Only the server sends it: no rule set lists it."""

    by = "arbitrator"
    during = ("setup", "running", "finished")

    notice: SeatClaimed | SeatFreed | Exported

    def decide(self, turn: Turn[State]) -> None:
        if not isinstance(self.notice, Exported):
            turn.state.seat(self.notice.seat)
        turn.emit(self.notice)
