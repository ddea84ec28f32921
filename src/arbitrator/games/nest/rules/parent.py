"""A game that is a battle of a campaign (S12). `games.nest.hooks` passes its result on."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted, listed

from .ending import GameFinished
from .state import NestState, Parent, Toll
from .steps import Step, kind_of

_CAPTIVE_SLOTS: Final = ("Captive's name", "Another captive")


class ParentUpdated(Public[NestState], frozen=True, tag="parent_updated"):
    """The game's link to its campaign changed. The campaign acts on that, so there is no undo."""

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


class TableWarned(Public[NestState], frozen=True, tag="table_warned"):
    """The campaign no longer waits for this game's result, or waits for it again."""

    undoable = Undoable.ASIDE

    campaign: str
    warning: str

    def apply(self, state: NestState) -> NestState:
        return replace(state, warning=self.warning)

    def describe(self, name: Namer) -> str:
        if self.warning:
            return f"{self.campaign} will pay nothing for this game. {self.warning}"
        return f"{self.campaign} is waiting for this game's result again."


class TollsCounted(Public[NestState], frozen=True, tag="tolls_counted"):
    tolls: Mapping[SeatId, Toll]

    def apply(self, state: NestState) -> NestState:
        return replace(state, tolls=self.tolls)

    def describe(self, name: Namer) -> str:
        return " ".join(f"{name(gang)} {in_words(toll)}." for gang, toll in self.tolls.items())


def in_words(toll: Toll) -> str:
    """
    >>> in_words(Toll(1))
    'took 1 enemy Out of Action'
    """
    words = f"took {counted(toll.out_of_action, 'enemy', 'enemies')} Out of Action"
    if toll.captives:
        return f"{words}, and captured {listed(captive.name for captive in toll.captives)}"
    return words


class UpdateParent(Command[NestState], frozen=True):
    """Records the game's campaign and its answer. Only the server sends it: it is not listed."""

    by = "arbitrator"
    during = ("setup", "finished")

    parent: Parent

    def decide(self, turn: Turn[NestState]) -> None:
        turn.emit(ParentUpdated(self.parent))


class WarnTable(Command[NestState], frozen=True):
    """Tells the table of a change to its battle. Only the server sends it: it is not listed."""

    by = "arbitrator"
    during = ("setup", "running")

    campaign: str
    warning: str
    """Why the campaign would not take a result, or "" if it would."""

    def decide(self, turn: Turn[NestState]) -> None:
        turn.emit(TableWarned(self.campaign, self.warning))


class FileResult(Step, frozen=True):
    """Sends a scored game's result to its campaign. A game with none finishes as it is scored."""

    phases = ("rewards",)

    sides: Mapping[SeatId, Toll] = {}
    """What each gang did to the others, which the table screen does not follow."""
    unpaid: bool = False
    """Whether it was offered while the campaign would pay nothing."""

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if not state.parent:
            return
        kind, campaign = kind_of(cls, state, viewer), state.parent.name
        if state.warning:
            label = "End the game, with nothing paid"
            warning = f"This closes the game for good, and {campaign} pays nothing for it."
            yield Action(cls, kind, label, {"unpaid": True}, warning=warning)
        else:
            label = f"File the result with {campaign}"
            hint = "Check the sheet first: this cannot be undone here."
            warning = f"This closes the game for good, and sends its rewards to {campaign}."
            fields = list(_toll_fields(state))
            yield Action(cls, kind, label, fields=fields, hint=hint, warning=warning)

    def decide(self, turn: Turn[NestState]) -> None:
        assert turn.state.parent, "a game on its own finishes when it is scored"
        if self.unpaid and not turn.state.warning:
            raise Refusal("stale", f"{turn.state.parent.name} is waiting for this result again.")
        tolls = {turn.state.gang(gang).id: toll for gang, toll in self.sides.items()}
        turn.emit(ParentUpdated(replace(turn.state.parent, filed=True)))
        if tolls:
            turn.emit(TollsCounted(tolls))
        turn.emit(GameFinished())


def _toll_fields(state: NestState) -> Iterator[Field]:
    """The fields for what each gang did to the others. A gang that plays alone gets none."""
    if len(state.gangs) < 2:
        return
    for gang in state.gangs:
        label = f"Enemies that {state.name_of(gang)} took Out of Action"
        yield Field(f"sides.{gang}.out_of_action", label, hint="Fighters, and not monsters.")
    for gang in state.gangs:
        yield from _captive_fields(state, gang)


def _captive_fields(state: NestState, captor: SeatId) -> Iterator[Field]:
    enemies = [gang for gang in state.gangs if gang != captor]
    names = [fighter.name for gang in enemies for fighter in state.crew(gang) if fighter.listed_as]
    group = f"Captives taken by {state.name_of(captor)}"
    for slot, label in enumerate(_CAPTIVE_SLOTS):
        path = f"sides.{captor}.captives[{slot}]"
        yield Field(f"{path}.name", label, group=group, suggestions=names)
        yield Field(f"{path}.cost", "Their cost", hint="Empty: from their list.", group=group)
        if len(enemies) > 1:
            yield Field(f"{path}.owner", "Their gang", seat_choices(state, enemies), group=group)
