"""Founding a campaign, starting it and ending it."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from .actions import Action
from .commands import Command
from .events import Namer, Public, Undoable
from .refusal import Refusal, ensure
from .seats import Viewer
from .state import S, State
from .turn import Turn
from .words import counted


class Founded(Public[State], frozen=True, tag="founded"):
    """The first event of every journal. It holds the campaign's own copy of the rules."""

    undoable = Undoable.NEVER

    name: str
    settings: dict[str, Any]
    tables: dict[str, Any]

    def describe(self, name: Namer) -> str:
        return f"{self.name} was founded."


class Started(Public[State], frozen=True, tag="started"):
    """Set-up has ended. Games react to this by opening their first round."""

    undoable = Undoable.BY_ARBITRATOR

    def apply(self, state: State) -> State:
        return replace(state, status="running")

    def describe(self, name: Namer) -> str:
        return "The campaign began."


class Finished(Public[State], frozen=True, tag="finished"):
    def apply(self, state: State) -> State:
        return replace(state, status="finished")

    def describe(self, name: Namer) -> str:
        return "The campaign is over."


class Start(Command[S], frozen=True):
    """Ends set-up. A game subclasses it to ask for more, or fewer, than two players."""

    by = "arbitrator"
    during = ("setup",)

    @classmethod
    def fewest_players(cls) -> int:
        return 2

    @classmethod
    def objection(cls, state: State) -> Refusal | None:
        if len(state.active) < cls.fewest_players():
            needed = counted(cls.fewest_players(), "player")
            return Refusal("too_few_players", f"It takes at least {needed} to start.")
        return None

    @classmethod
    def offers(cls, state: S, viewer: Viewer) -> Iterable[Action]:
        if not cls.objection(state):
            yield Action(cls, "due", f"Start with {counted(len(state.active), 'player')}")

    def decide(self, turn: Turn[S]) -> None:
        ensure(self.objection(turn.state))
        turn.emit(Started())
