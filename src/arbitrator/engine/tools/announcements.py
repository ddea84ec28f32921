"""Announcements that the arbitrator posts to the club (C14)."""

from collections.abc import Iterable
from typing import ClassVar, Final

from msgspec.structs import replace

from ..actions import Action, Field
from ..commands import Command
from ..events import Namer, Public, Undoable
from ..limits import Text
from ..seats import Viewer
from ..state import Announcement, State
from ..turn import Turn

_IN_THE_LOG: Final = 200
"""How many characters of it the log shows."""


class Announced(Public[State], frozen=True, tag="announced"):
    announcement: Announcement
    aside: bool = False

    def how_undoable(self) -> Undoable:
        return Undoable.ASIDE if self.aside else Undoable.FREELY

    def apply(self, state: State) -> State:
        return replace(state, announcements=(self.announcement, *state.announcements))

    def describe(self, name: Namer) -> str:
        text = self.announcement.text
        opening = " ".join(text[:_IN_THE_LOG].split())
        return f"The arbitrator announced: {opening}{'…' if len(text) > _IN_THE_LOG else ''}"


class Announce(Command[State], frozen=True):
    by = "arbitrator"
    during = ("setup", "running", "finished")
    tool = True
    timeless = True
    aside: ClassVar[bool] = False
    """Whether undo reaches past the announcement, and so cannot take it back."""

    text: Text

    @classmethod
    def offers(cls, state: State, viewer: Viewer) -> Iterable[Action]:
        text = Field("text", "Announcement", example="See you at the club.", hint="Markdown works.")
        yield Action(cls, "tool", "Post an announcement", fields=[text])

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Announced(Announcement(turn.today, self.text.strip()), self.aside))
