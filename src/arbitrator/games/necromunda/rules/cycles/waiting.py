"""Whom the cycle is waiting for, and to do what."""

from arbitrator.engine.seats import SeatId

from ..challenges.order import on_turn
from ..gangs.figures import owing_final_figures
from ..state import NecromundaState


def awaited(state: NecromundaState) -> dict[SeatId, str]:
    if state.status != "running":
        return {}
    waits = dict.fromkeys(on_turn(state), "to challenge")
    for battle in state.open.values():
        if battle.stage == "issued":
            waits.setdefault(battle.defender, "to answer a challenge")
        else:
            what = "to fight and report" if battle.stage == "accepted" else "to confirm a result"
            for gang in battle.sides:
                if gang != battle.reporter:
                    waits.setdefault(gang, what)
    for gang, what in state.other_waits().items():
        waits.setdefault(gang, what)
    for gang in owing_final_figures(state):
        waits.setdefault(gang, "to confirm their final figures")
    return waits
