"""A game that is a battle of a campaign (S12). The store carries its result across."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn

from .ending import GameFinished
from .state import NestState, Parent
from .steps import Step, kind_of


class ParentUpdated(Public[NestState], frozen=True, tag="parent_updated"):
    """The campaign has acted on this, so it cannot be undone."""

    undoable = Undoable.NEVER

    parent: Parent

    def apply(self, state: NestState) -> NestState:
        return replace(state, parent=self.parent)

    def describe(self, name: Namer) -> str:
        parent = self.parent
        if parent.objection:
            return f"{parent.name} paid nothing for this game. {parent.objection}"
        if parent.filed:
            return f"The result and the rewards were sent to {parent.name}."
        return f"This game is a battle of {parent.name}. {parent.terms}".strip()


class UpdateParent(Command[NestState], frozen=True):
    """How the server speaks for the campaign. It is not listed, so nobody can send it."""

    by = "arbitrator"
    during = ("setup", "finished")

    parent: Parent

    def decide(self, turn: Turn[NestState]) -> None:
        turn.emit(ParentUpdated(self.parent))


class FileResult(Step, frozen=True):
    """Only a campaign's game is still running once it has been scored."""

    phases = ("rewards",)

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if state.parent:
            label = f"File the result with {state.parent.name}"
            hint = "Check the sheet first: this cannot be undone here."
            yield Action(cls, kind_of(cls, state, viewer), label, hint=hint)

    def decide(self, turn: Turn[NestState]) -> None:
        assert turn.state.parent, "a game on its own finishes when it is scored"
        turn.emit(ParentUpdated(replace(turn.state.parent, filed=True)))
        turn.emit(GameFinished())
