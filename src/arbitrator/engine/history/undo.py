"""Taking back the latest move (C4). Games write no inverses; they only say who may.

A game may leave a step open to all. Undoing it then overrules nobody, so it takes no reason; and
its dice are kept for when it is repeated, so that undo is never a way to roll again.
"""

from itertools import takewhile

from ..actions import Action, Field
from ..commands import Command
from ..events import DiceRolled, Undoable
from ..limits import Reason
from ..refusal import Forbidden, Refusal
from ..seats import SPECTATOR, Viewer
from ..state import State
from .journal import Entry, Journal, Undone
from .log import told


class Undo(Command[State], frozen=True):
    """Takes back the latest move. It acts on the journal, so `Campaign` offers and decides it."""

    by = "either"
    during = ("setup", "running", "finished")

    reason: Reason | None = None
    version: int | None = None
    """The viewer's version when it was offered. A stale form must not undo somebody else's move."""

    def marker(self, entry: Entry, state: State, actor: Viewer, *, open_to_all: bool) -> Undone:
        if actor.arbitrator and not self.reason and not open_to_all:
            raise Refusal("reason_needed", "Give a reason: the whole club sees it in the log.")
        spare = tuple(e for e in entry.events if open_to_all and type(e) is DiceRolled)
        what = _headline(entry, state)
        return Undone(entry.number, actor.own_seat, what, self.reason or "", spare)


def latest_move(journal: Journal) -> Entry:
    """The entry that undo would take back. The founding entry ends the search."""
    return next(entry for entry in journal.standing() if entry.undoable != Undoable.ASIDE)


def version_offered(journal: Journal, viewer: Viewer) -> int:
    """The viewer's version at the latest move or undo. Asides since then change nothing here."""
    asides = takewhile(_is_aside, journal.newest_first())
    return journal.version(viewer) - sum(bool(entry.seen_by(viewer)) for entry in asides)


def _is_aside(entry: Entry) -> bool:
    return entry.undoable == Undoable.ASIDE and not any(type(e) is Undone for e in entry.events)


def usual_objection(state: State, viewer: Viewer, entry: Entry) -> Refusal | None:
    """A player may undo their own move if it rolled nothing; the arbitrator may undo more."""
    if entry.undoable == Undoable.NEVER:
        return Refusal("cannot_undo", "The latest step cannot be undone.")
    if viewer.arbitrator:
        return None
    if entry.actor != viewer:
        return Forbidden("The latest move is not yours. Ask the arbitrator to undo it.")
    if entry.undoable != Undoable.FREELY:
        return Forbidden("That move rolled or revealed something. Ask the arbitrator to undo it.")
    return None


def offer(
    journal: Journal, entry: Entry, state: State, viewer: Viewer, *, open_to_all: bool
) -> Action:
    overrules = viewer.arbitrator and not open_to_all
    fields = [Field("reason", "Reason", example="Entered by mistake")] if overrules else []
    fixed = {"version": version_offered(journal, viewer)}
    return Action(Undo, "tool", "Undo", fixed, fields, hint=_whose_and_what(entry, state))


def _whose_and_what(entry: Entry, state: State) -> str:
    if entry.audience() is not None:
        return "A secret move."
    seat = entry.actor.own_seat
    return f"{state.name_of(seat) if seat else 'The arbitrator'}: {_headline(entry, state)}"


def _headline(entry: Entry, state: State) -> str:
    story, _ = told(entry, state, SPECTATOR)
    return story[0][1] if story else "a move"
