"""Taking over a campaign that began on paper or in another tool."""

from datetime import timedelta
from itertools import islice

from msgspec.structs import replace

from arbitrator.engine.calendar import periods_to_come
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.state import Period
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted

from .state import NecromundaState


class CyclesSkipped(Public[NecromundaState], frozen=True):
    periods: tuple[Period, ...]
    phase: str
    phase_cycle: int

    def apply(self, state: NecromundaState) -> NecromundaState:
        played = len(self.periods)
        gangs = {
            gang.id: replace(gang, figures={**gang.figures, "rated_in_cycle": played})
            for gang in state.gangs.values()
        }
        return replace(
            state,
            round=played,
            periods=self.periods,
            phase=self.phase,
            phase_cycle=self.phase_cycle,
            gangs=gangs,
        )

    def describe(self, name: Namer) -> str:
        return f"The club had already played {counted(len(self.periods), 'cycle')}."


def skip_cycles(turn: Turn[NecromundaState], played: int, phase: str, phase_cycle: int) -> None:
    """Before the start, stand as if `played` cycles had closed, `phase_cycle` of them in `phase`.

    They run from the campaign's first day, or are dated back if that leaves them no time.
    """
    settings, today = turn.state.settings, turn.today
    first = settings.start_date or today
    first = min(first, max(first, today) - timedelta(played * settings.cycle_days))
    periods = periods_to_come(turn.state, replace(settings, start_date=None), first)
    turn.emit(CyclesSkipped(tuple(islice(periods, played)), phase, phase_cycle))
