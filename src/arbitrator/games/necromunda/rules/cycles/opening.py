"""Opening a cycle, and what happens as Downtime begins."""

from typing import Final

from msgspec.structs import replace

from arbitrator.engine.calendar import open_round
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.turn import Turn

from ..captives.fates import send_home_for_downtime
from ..challenges.order import fix_order
from ..gangs.fighters import FighterListed
from ..state import NecromundaState

DOWNTIME_CREDITS: Final = 250


class DowntimeBegan(Public[NecromundaState], frozen=True, tag="downtime_began"):
    credits: int

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, last_downtime=state.round)

    def describe(self, name: Namer) -> str:
        return f"Fighters recover, and each gang has {self.credits} credits to spend at once."


def open_cycle(turn: Turn[NecromundaState], phase: str) -> None:
    state = turn.state
    phase_cycle = state.phase_cycle + 1 if phase == state.phase else 1
    open_round(turn, state.settings, phase, f"Cycle {state.round + 1} ({phase.capitalize()})")
    fix_order(turn, phase_cycle)
    if turn.state.downtime and phase_cycle == 1:
        _begin_downtime(turn)


def _begin_downtime(turn: Turn[NecromundaState]) -> None:
    turn.emit(DowntimeBegan(DOWNTIME_CREDITS))
    for captive in turn.state.captives.values():
        send_home_for_downtime(turn, captive)
    for gang in turn.state.gangs.values():
        for fighter in gang.fighters:
            if fighter.condition == "recovering":
                turn.emit(FighterListed(gang.id, replace(fighter, condition="ready"), quietly=True))
