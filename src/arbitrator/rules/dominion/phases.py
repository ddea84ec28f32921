"""Dominion's calendar: Occupation, Downtime, Takeover."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat

from arbitrator.engine.actions import Action
from arbitrator.engine.commands import Command
from arbitrator.engine.house_rules import change_settings
from arbitrator.engine.lifecycle import Started
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn

from ..necromunda import cycles
from .state import DominionState
from .tables import MAX_CYCLES


def phases_to_come(state: DominionState) -> Iterator[str]:
    """The phase of each cycle that has not opened yet."""
    left = dict(state.settings.lengths)
    if state.phase in left:
        for phase in list(left)[: list(left).index(state.phase)]:
            del left[phase]
        left[state.phase] -= state.phase_cycle
    return chain.from_iterable(repeat(phase, number) for phase, number in left.items())


def begin(turn: Turn[DominionState], started: Started) -> None:
    cycles.open_cycle(turn, "occupation")


class CloseCycle(cycles.CloseCycle[DominionState], frozen=True):
    @classmethod
    def usual_next_phase(cls, state: DominionState) -> str | None:
        return next(phases_to_come(state), None)


class AddCycle(Command[DominionState], frozen=True):
    by = "arbitrator"
    tool = True

    @classmethod
    def offers(cls, state: DominionState, viewer: Viewer) -> Iterable[Action]:
        if cls._longer(state) <= MAX_CYCLES:
            yield Action(cls, "tool", f"Add a cycle to {state.phase.capitalize()}")

    @staticmethod
    def _longer(state: DominionState) -> int:
        return max(state.settings.lengths[state.phase], state.phase_cycle) + 1

    def decide(self, turn: Turn[DominionState]) -> None:
        change_settings(turn, {f"{turn.state.phase}_cycles": self._longer(turn.state)})
