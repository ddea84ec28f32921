"""Taking a gang that pauses or retires out of all that is under way (C10)."""

from arbitrator.engine.battles.results import CONFIRM, VOID
from arbitrator.engine.roster import PresenceChanged
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn

from ..battles.endings import EndBattle
from ..captives.fates import end_captivity
from ..challenges.order import TurnLapsed
from ..gangs.income import collect
from ..gangs.trades import TradeEnded
from ..state import NecromundaState


def withdraw_gang(turn: Turn[NecromundaState], change: PresenceChanged) -> None:
    """Its turn lapses and its battles end. Retiring also settles income, captives and trades."""
    gang = change.seat
    if change.presence == "active":
        return
    if gang in turn.state.queue.waiting:
        turn.emit(TurnLapsed(gang))
    for battle in turn.state.open_for(gang):
        EndBattle.end(turn, battle, CONFIRM if battle.stage == "reported" else VOID)
    if change.presence == "retired":
        _settle_affairs(turn, gang)


def _settle_affairs(turn: Turn[NecromundaState], gang: SeatId) -> None:
    for payout in turn.state.payouts:
        if payout.gang == gang:
            collect(turn, payout, {})
    for captive in turn.state.captives.values():
        if gang in (captive.owner, captive.captor):
            end_captivity(turn, captive, "sent home")
    for trade in turn.state.trades.values():
        if gang in (trade.proposer, trade.partner):
            turn.emit(TradeEnded(trade, agreed=False))
