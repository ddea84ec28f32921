"""The arbitrator's announcements at the table. They are not steps, so undo skips them (S9)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from arbitrator.engine.actions import Action
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.engine.tools import announcements
from arbitrator.engine.turn import Turn

from .state import NestState


class AnnouncementTakenDown(Public[NestState], frozen=True, tag="announcement_taken_down"):
    undoable = Undoable.ASIDE

    def apply(self, state: NestState) -> NestState:
        return replace(state, announcements=state.announcements[1:])

    def describe(self, name: Namer) -> str:
        return "The arbitrator took down the latest announcement."


class Announce(announcements.Announce, frozen=True):
    aside: ClassVar[bool] = True


class TakeDownAnnouncement(Command[NestState], frozen=True):
    """Removes the latest announcement, which in other games undo would do."""

    by = "arbitrator"
    during = ("setup", "running", "finished")
    tool = True

    posted: int
    """How many announcements there were when it was offered."""

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if posted := len(state.announcements):
            yield Action(cls, "tool", "Take down the latest announcement", {"posted": posted})

    def decide(self, turn: Turn[NestState]) -> None:
        if not self.posted or self.posted != len(turn.state.announcements):
            raise Refusal("stale", "The announcements have changed since. Check them first.")
        turn.emit(AnnouncementTakenDown())
