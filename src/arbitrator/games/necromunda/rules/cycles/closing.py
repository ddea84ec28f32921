"""Closing a cycle, with whatever is still open in it (C7)."""

from collections.abc import Iterable, Mapping
from typing import Final

from msgspec import Struct

from arbitrator.engine.actions import Action, Choice, Field, Kind
from arbitrator.engine.battles.endings import check_ending
from arbitrator.engine.battles.results import CONFIRM, VOID
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.lifecycle import Finished
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..battles.battle import Battle, BattleId
from ..battles.endings import DECLINE, EndBattle
from ..gangs.figures import unconfirmed_wealth
from ..gangs.income import collect
from ..gangs.trades import TradeEnded
from ..state import N, NecromundaState
from .opening import open_cycle
from .waiting import awaited

USUAL: Final = {"issued": DECLINE, "accepted": "usual", "reported": CONFIRM}
"""What becomes of an open battle at the close, by its stage, unless the arbitrator chooses."""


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


class NextPhase(Struct, frozen=True):
    """Where closing the cycle leads, as far as that can be told beforehand."""

    name: str | None
    """None if the campaign ends."""
    condition: str = ""
    """If the present phase might go on instead: what that depends on, in sentences."""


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
    def expected_phase(cls, state: N) -> NextPhase:
        """A game overrides it if what is earned at the close can end a phase."""
        return NextPhase(cls.usual_next_phase(state))

    @classmethod
    def extra_fields(cls, state: N) -> list[Field]:
        return []

    @classmethod
    def offers(cls, state: N, viewer: Viewer) -> Iterable[Action]:
        ahead = cls.expected_phase(state)
        fields = [
            Field(f"battles.{b.id}", state.title(b), _choices(state, b, ahead), USUAL[b.stage])
            for b in state.open.values()
        ]
        fields += cls.extra_fields(state)
        kind: Kind = "tool" if awaited(state) else "due"
        fixed = {"cycle": state.round}
        yield Action(cls, kind, _label(state, ahead), fixed, fields, _hint(state, ahead))

    def decide(self, turn: Turn[N]) -> None:
        state = turn.state
        ensure(state.stale(self.cycle))
        if stale := self.battles.keys() - state.open.keys():
            raise Refusal("stale", f"Battle {min(stale)[:80]} is not open. Look at the list again.")
        plans = {b.id: self.battles.get(b.id, USUAL[b.stage]) for b in state.open.values()}
        for battle in state.open.values():
            allowed = [Choice("carry", ""), *_choices(state, battle, NextPhase(None))]
            check_ending(allowed, plans[battle.id], state.title(battle))
        # Voids come last, or one could put a price on a decline that was offered as free (N3).
        voids_last = sorted(state.open.values(), key=lambda battle: plans[battle.id] == VOID)
        # What these earn can decide the next phase, and that decides what can carry over.
        for battle in voids_last:
            if plans[battle.id] not in ("usual", "carry"):
                EndBattle.end(turn, battle, plans[battle.id])
        turn.emit(CycleClosed(state.round))
        phase = self.next_phase(turn.state)
        for battle in turn.state.open.values():
            carries = phase if plans[battle.id] == "carry" else _carries(state, battle, phase)
            if carries:
                turn.emit(BattleCarried(battle.id))
            else:
                EndBattle.end(turn, battle, VOID)
        if phase:
            open_cycle(turn, phase)
        else:
            _finish(turn)


def _finish(turn: Turn[NecromundaState]) -> None:
    for payout in turn.state.payouts:
        collect(turn, payout, {})
    for trade in turn.state.trades.values():
        turn.emit(TradeEnded(trade, agreed=False))
    turn.emit(Finished())


def _carries(state: NecromundaState, battle: Battle, next_phase: str | None) -> bool:
    """An accepted battle carries over once, and never into another phase."""
    return next_phase == state.phase and not battle.carried


def _label(state: NecromundaState, ahead: NextPhase) -> str:
    close = f"Close cycle {state.round}"
    if ahead.condition:
        return f"{close}, which may end {_what_ends(state, ahead)}"
    if ahead.name is None:
        return "Close the last cycle and award the Triumphs"
    if ahead.name != state.phase:
        return f"{close} and begin {ahead.name.capitalize()}"
    return close


def _what_ends(state: NecromundaState, ahead: NextPhase) -> str:
    return state.phase.capitalize() if ahead.name else "the campaign"


def _hint(state: NecromundaState, ahead: NextPhase) -> str:
    if ahead.name or not (doubtful := unconfirmed_wealth(state)):
        return ahead.condition
    gangs = listed(map(state.name_of, doubtful))
    wealth = f"Wealth may be out of date for {gangs}, who gave no final figures."
    return f"{ahead.condition} {wealth}".strip()


def _choices(state: NecromundaState, battle: Battle, ahead: NextPhase) -> list[Choice]:
    """What can become of an open battle at the close."""
    at_risk = f"Void if {_what_ends(state, ahead)} ends" if ahead.condition else ""
    choices = []
    if battle.stage == "accepted":
        if _carries(state, battle, state.phase if ahead.condition else ahead.name):
            choices.append(Choice("usual", "Carry it over within this phase", at_risk))
        else:
            why = "it has carried over once" if battle.carried else "the phase ends"
            choices.append(Choice("usual", f"Void it: {why}"))
    if ahead.name or ahead.condition:
        label = "Carry it over regardless" if choices else "Carry it over"
        choices.append(Choice("carry", label, "" if ahead.name else at_risk))
    return choices + EndBattle.endings(state, battle)
