"""Playing through a calendar in which each phase has a set number of cycles."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from arbitrator.engine import lifecycle
from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn

from ..cycles import closing, opening
from ..under_way import skip_cycles
from .state import TerritoryState


def begin(turn: Turn[TerritoryState], started: lifecycle.Started) -> None:
    opening.open_cycle(turn, next(turn.state.phases_to_come()))


class StartUnderWay(Command[TerritoryState], frozen=True):
    """Starts a campaign that began elsewhere at the cycle that it has reached."""

    by = "arbitrator"
    during = ("setup",)
    tool = True

    cycle: Annotated[int, Meta(ge=1)]

    @classmethod
    def offers(cls, state: TerritoryState, viewer: Viewer) -> Iterable[Action]:
        if not lifecycle.Start.objection(state):
            numbered = enumerate(state.phases_to_come(), 1)
            choices = [Choice(n, f"Cycle {n}", phase.capitalize()) for n, phase in numbered]
            cycle = Field("cycle", "The cycle to open now", choices, example=choices[:2][-1].value)
            hint = "Enter the holdings and each gang's figures first."
            yield Action(cls, "tool", "Start part-way through", fields=[cycle], hint=hint)

    def decide(self, turn: Turn[TerritoryState]) -> None:
        phases = list(turn.state.phases_to_come())
        if self.cycle > len(phases):
            why = f"The campaign ends with cycle {len(phases)}. Make a phase longer first."
            raise Refusal("past_the_end", why)
        if played := phases[: self.cycle - 1]:
            skip_cycles(turn, len(played), played[-1], played.count(played[-1]))
        lifecycle.Start[TerritoryState]().decide(turn)


class CloseCycle(closing.CloseCycle[TerritoryState], frozen=True):
    @classmethod
    def usual_next_phase(cls, state: TerritoryState) -> str | None:
        return next(state.phases_to_come(), None)
