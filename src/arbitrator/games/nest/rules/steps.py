"""What every step at the table shares: anyone there may record it, and anyone may undo it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Final

from msgspec import Meta

from arbitrator.engine.actions import Kind
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.history.journal import Entry
from arbitrator.engine.history.undo import usual_objection
from arbitrator.engine.lifecycle import Started
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.tools.announcements import Announced
from arbitrator.engine.tools.house_rules import SettingsChanged, TablesChanged

from .cards import CardChanged
from .state import NestState

Number = Annotated[int, Meta(ge=1, le=1000)]
"""The number on a blip, which its monster or casket keeps."""

IN_PLAY: Final = ("action", "end")
OWN_DICE: Final = "Your own dice"
EACH_FACE: Final = "Each face in turn, with nothing between them."

_RULINGS: Final = (Started, SettingsChanged, TablesChanged, Announced, CardChanged)
_WRONG_PHASE: Final = {
    "setup": "The game has not started yet.",
    "action": "The round is still being played.",
    "end": "The blips have already moved in this round.",
    "tally": "Play is over. Undo if it should not be.",
    "rewards": "The game has been scored. Undo if it should not be.",
}


class Step(Command[NestState], frozen=True):
    """A command at the table. Anyone may send it for any gang, since one phone may serve all."""

    by = "either"
    phases: ClassVar[tuple[str, ...]] = IN_PLAY

    @classmethod
    def barred(cls, state: NestState, viewer: Viewer) -> Refusal | None:
        if refusal := super().barred(state, viewer):
            return refusal
        if state.phase not in cls.phases:
            return Refusal("wrong_phase", _WRONG_PHASE[state.phase])
        return None


class Tick(Public[NestState], frozen=True):
    """Bookkeeping, which the log leaves out.

    Undo reaches past it, so `apply` must do nothing if the step beneath it has been undone.
    """

    undoable = Undoable.ASIDE

    def describe(self, name: Namer) -> str:
        return ""


def next_step(state: NestState) -> tuple[str, str]:
    """The command that moves the game on, and the same in words."""
    if state.phase == "rewards":
        return "file_result", "to file the result"
    if state.phase == "tally":
        return "score_game", "to score the game"
    if state.empty_pile:
        return "choose_pile", "to pick a pile"
    if state.phase == "end":
        return "next_round", "to move the blips"
    if state.blips:
        return "reveal_blip", "to hunt down the blips"
    if state.monsters:
        return "kill_monster", "to kill the monsters"
    return "end_round", "to end the round"


def awaited(state: NestState) -> Mapping[SeatId, str]:
    if state.status != "running":
        return {}
    gangs = state.present if state.phase in IN_PLAY else list(state.gangs)
    if state.empty_pile and state.empty_pile.revealer in gangs:
        gangs = [state.empty_pile.revealer]
    return dict.fromkeys(gangs, next_step(state)[1])


def kind_of(step: type[Step], state: NestState, viewer: Viewer) -> Kind:
    waited_for = viewer.seat is None or viewer.seat in awaited(state)
    return "due" if waited_for and step.tag() == next_step(state)[0] else "optional"


def undo_objection(state: NestState, viewer: Viewer, entry: Entry) -> Refusal | None:
    """Why the viewer may not undo. Anyone may undo a step (S9), but not set-up or a ruling."""
    ruling = any(isinstance(event, _RULINGS) for event in entry.events)
    if ruling or state.status == "setup" or entry.undoable == Undoable.NEVER:
        return usual_objection(state, viewer, entry)
    return None
