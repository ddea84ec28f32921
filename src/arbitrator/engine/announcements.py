"""The arbitrator's word to the club (C14)."""

from collections.abc import Iterable
from textwrap import shorten

from msgspec.structs import replace

from .actions import Action, Field
from .commands import Command
from .events import Namer, Public
from .limits import Text
from .seats import Viewer
from .state import Announcement, State
from .turn import Turn


class Announced(Public[State], frozen=True):
    announcement: Announcement

    def apply(self, state: State) -> State:
        return replace(state, announcements=(self.announcement, *state.announcements))

    def describe(self, name: Namer) -> str:
        return f"The arbitrator announced: {shorten(self.announcement.text, 200, placeholder='…')}"


class Announce(Command[State], frozen=True):
    by = "arbitrator"
    during = ("setup", "running", "finished")
    tool = True

    text: Text

    @classmethod
    def offers(cls, state: State, viewer: Viewer) -> Iterable[Action]:
        text = Field("text", "Announcement", example="See you at the club.", hint="Markdown works.")
        yield Action(cls, "tool", "Post an announcement", fields=[text])

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Announced(Announcement(turn.today, self.text.strip())))
