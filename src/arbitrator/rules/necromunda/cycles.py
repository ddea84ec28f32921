"""Opening and closing cycles, with whatever is still open (C7), and Downtime."""

from collections.abc import Iterable, Mapping
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Kind
from arbitrator.engine.calendar import open_round
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.lifecycle import Finished
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.results import VOID, unknown_ending
from arbitrator.engine.roster import PresenceChanged
from arbitrator.engine.seats import ARBITRATOR, SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from .access import battles_at, not_at
from .answers import decline
from .battle import Battle, BattleId
from .captives import end_captivity, send_home_for_downtime
from .fighters import FighterListed
from .figures import owing_final_figures, unconfirmed_wealth
from .income import collect
from .order import TurnLapsed, fix_order, on_turn
from .reports import confirm
from .results import end_unfought, forfeits
from .state import N, NecromundaState
from .trades import TradeEnded

DOWNTIME_CREDITS: Final = 250
_USUAL: Final = {"issued": "decline", "accepted": "usual", "reported": "confirm"}


class CycleClosed(Public[NecromundaState], frozen=True, tag="cycle_closed"):
    cycle: int

    def describe(self, name: Namer) -> str:
        return f"Cycle {self.cycle} closed."


class BattleCarried(Public[NecromundaState], frozen=True, tag="battle_carried"):
    battle: BattleId

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, carried=True)

    def describe(self, name: Namer) -> str:
        return f"Battle {self.battle} carries over."


class DowntimeBegan(Public[NecromundaState], frozen=True, tag="downtime_began"):
    credits: int

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, last_downtime=state.round)

    def describe(self, name: Namer) -> str:
        return f"Fighters recover, and each gang has {self.credits} credits to spend at once."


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


def withdraw_gang(turn: Turn[NecromundaState], change: PresenceChanged) -> None:
    """A gang that pauses or retires leaves nobody waiting. Retiring also frees captives (C10)."""
    gang = change.seat
    if change.presence == "active":
        return
    if gang in turn.state.queue.waiting:
        turn.emit(TurnLapsed(gang))
    for battle in turn.state.open_for(gang):
        _dispose(turn, battle, "confirm" if battle.stage == "reported" else VOID)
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


def _endings(state: NecromundaState, battle: Battle) -> list[Choice]:
    """The ways in which the arbitrator can end an open battle without a report."""
    choices = []
    if battle.stage == "issued":
        choices.append(Choice("decline", "Count it as declined"))
    if battle.stage == "reported":
        choices.append(Choice("confirm", "Confirm the result"))
    return [*choices, Choice(VOID, "Void it"), *forfeits(state, battle)]


def _dispose(turn: Turn[NecromundaState], battle: Battle, how: str) -> None:
    match how:
        case "carry":
            turn.emit(BattleCarried(battle.id))
        case "decline":
            decline(turn, battle)
        case "confirm":
            confirm(turn, battle)
        case _:
            end_unfought(turn, battle, how)


class EndBattle(Command[NecromundaState], frozen=True):
    by = "arbitrator"
    tool = True

    battle: BattleId
    how: str

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for battle in battles_at(state, viewer, "issued", "accepted", "reported"):
            how = Field("how", "How", _endings(state, battle), VOID)
            yield Action(cls, "tool", "End it without a report", {"battle": battle.id}, [how])

    def decide(self, turn: Turn[NecromundaState]) -> None:
        state = turn.state
        battle = state.battle(self.battle)
        ensure(not_at(state, ARBITRATOR, battle, "issued", "accepted", "reported"))
        ensure(unknown_ending(_endings(state, battle), self.how, state.title(battle)))
        _dispose(turn, battle, self.how)


class CloseCycle(Command[N], frozen=True):
    """Each game subclasses it to say what comes next."""

    by = "arbitrator"

    cycle: int | None = None
    """The cycle meant, so that two arbitrators cannot close two cycles by accident."""
    battles: Mapping[BattleId, str] = {}
    """What becomes of each open battle. Those left out get the usual treatment."""

    @classmethod
    def usual_next_phase(cls, state: N) -> str | None:
        """The next cycle's phase, or None if the campaign ends here."""
        raise NotImplementedError

    def next_phase(self, state: N) -> str | None:
        return self.usual_next_phase(state)

    @classmethod
    def extra_fields(cls, state: N) -> list[Field]:
        return []

    @classmethod
    def offers(cls, state: N, viewer: Viewer) -> Iterable[Action]:
        phase = cls.usual_next_phase(state)
        fields = [
            Field(f"battles.{b.id}", state.title(b), _choices(state, b, phase), _USUAL[b.stage])
            for b in state.open.values()
        ]
        hint = ""
        if phase is None:
            label = "Close the last cycle and award the Triumphs"
            if doubtful := listed(map(state.name_of, unconfirmed_wealth(state))):
                hint = f"Wealth may be out of date for {doubtful}, who gave no final figures."
        else:
            moving_on = f" and begin {phase.capitalize()}" if phase != state.phase else ""
            label = f"Close cycle {state.round}{moving_on}"
        kind: Kind = "tool" if awaited(state) else "due"
        fields += cls.extra_fields(state)
        yield Action(cls, kind, label, {"cycle": state.round}, fields, hint)

    def decide(self, turn: Turn[N]) -> None:
        state = turn.state
        ensure(state.stale(self.cycle))
        if stale := self.battles.keys() - state.open.keys():
            raise Refusal("stale", f"Battle {min(stale)[:80]} is not open. Look at the list again.")
        plans = {b.id: self.battles.get(b.id, _USUAL[b.stage]) for b in state.open.values()}
        for battle in state.open.values():
            allowed = [Choice("carry", ""), *_choices(state, battle, None)]
            ensure(unknown_ending(allowed, plans[battle.id], state.title(battle)))
        # What these earn can decide the next phase, and that decides what can carry over.
        for battle in state.open.values():
            if plans[battle.id] not in ("usual", "carry"):
                _dispose(turn, battle, plans[battle.id])
        turn.emit(CycleClosed(state.round))
        phase = self.next_phase(turn.state)
        for battle in turn.state.open.values():
            carries = phase if plans[battle.id] == "carry" else _carries(state, battle, phase)
            _dispose(turn, battle, "carry" if carries else VOID)
        if phase:
            open_cycle(turn, phase)
            return
        for payout in turn.state.payouts:
            collect(turn, payout, {})
        for trade in turn.state.trades.values():
            turn.emit(TradeEnded(trade, agreed=False))
        turn.emit(Finished())


def _carries(state: NecromundaState, battle: Battle, next_phase: str | None) -> bool:
    """An accepted battle carries over once, and never into another phase."""
    return next_phase == state.phase and not battle.carried


def _choices(state: NecromundaState, battle: Battle, next_phase: str | None) -> list[Choice]:
    choices = []
    if battle.stage == "accepted":
        why = "it has carried over once" if battle.carried else "the phase ends"
        carries = _carries(state, battle, next_phase)
        choices.append(
            Choice("usual", "Carry it over within this phase" if carries else f"Void it: {why}")
        )
    if next_phase:
        choices.append(Choice("carry", "Carry it over regardless" if choices else "Carry it over"))
    return choices + _endings(state, battle)
