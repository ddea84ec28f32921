"""Taking back the latest move (C4). Games write no inverses; they only say who may."""

from .actions import Action, Field
from .commands import Command
from .events import Undoable
from .journal import Entry, Journal, Undone
from .limits import Reason
from .log import sentences
from .refusal import Forbidden, Refusal
from .seats import SPECTATOR, Viewer
from .state import State


class Undo(Command[State], frozen=True):
    """It works on the journal and not on the state, so `Campaign` offers and decides it."""

    by = "either"
    during = ("setup", "running", "finished")

    reason: Reason | None = None
    version: int | None = None
    """The viewer's version when it was offered. A stale form must not undo somebody else's move."""

    def marker(self, entry: Entry, state: State, actor: Viewer) -> Undone:
        if actor.arbitrator and not self.reason:
            raise Refusal("reason_needed", "Give a reason: the whole club sees it in the log.")
        return Undone(entry.number, actor.confidant, _headline(entry, state), self.reason or "")


def latest_move(journal: Journal) -> Entry:
    """The entry that undo would take back. The founding entry ends the search."""
    return next(entry for entry in journal.standing() if entry.undoable != Undoable.ASIDE)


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


def offer(journal: Journal, entry: Entry, state: State, viewer: Viewer) -> Action:
    fields = [Field("reason", "Reason", example="Entered by mistake")] if viewer.arbitrator else []
    fixed = {"version": journal.version(viewer)}
    return Action(Undo, "tool", "Undo", fixed, fields, hint=_headline(entry, state))


def _headline(entry: Entry, state: State) -> str:
    story, _ = sentences(entry, state, SPECTATOR)
    return story[0] if story else "a move"
