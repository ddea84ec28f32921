"""Taking over a campaign that began on paper or in another tool."""

from msgspec.structs import replace

from arbitrator.engine.calendar import RoundsSkipped, periods_played
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.turn import Turn

from .state import NecromundaState


class PhaseResumed(Public[NecromundaState], frozen=True, tag="phase_resumed"):
    """The ratings entered in set-up count as given in the last cycle played."""

    phase: str
    phase_cycle: int

    def apply(self, state: NecromundaState) -> NecromundaState:
        gangs = {
            gang.id: replace(gang, figures={**gang.figures, "rated_in_cycle": state.round})
            for gang in state.gangs.values()
        }
        return replace(state, phase=self.phase, phase_cycle=self.phase_cycle, gangs=gangs)

    def describe(self, name: Namer) -> str:
        return ""


def skip_cycles(turn: Turn[NecromundaState], played: int, phase: str, phase_cycle: int) -> None:
    """In set-up, stand as if `played` cycles had closed, `phase_cycle` of them in `phase`."""
    periods = periods_played(turn, turn.state.settings, played)
    turn.emit(RoundsSkipped(periods, turn.state.round_word))
    turn.emit(PhaseResumed(phase, phase_cycle))
