"""Earning Exploration points, and the history of each gang's."""

from collections.abc import Iterator, Mapping
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.events import Namer, Public
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda.rules.battles import amendments, corrections, report_form, reports
from arbitrator.games.necromunda.rules.battles.battle import Battle
from arbitrator.games.necromunda.rules.battles.report_form import Question
from arbitrator.games.necromunda.rules.battles.results import BattleForfeited, BattleFought
from arbitrator.games.necromunda.rules.battles.rewards import rolled
from arbitrator.games.necromunda.rules.challenges.answers import ChallengeDeclined
from arbitrator.games.necromunda.rules.cycles.closing import CycleClosed
from arbitrator.games.necromunda.rules.gangs.figures import FiguresEntered
from arbitrator.games.necromunda.rules.gangs.gang import Line, Purpose
from arbitrator.games.necromunda.rules.gangs.ledger import Booked, book

from .state import GEAR, Gain, SideReport, UnderhellsState
from .tables import POINTS

_REGION_OF: Final = {figure: region for region, figure in POINTS.items()}
_TAKEN_BACK: Final = "taken back on an amendment"


class GainsNoted(Public[UnderhellsState], frozen=True, tag="gains_noted"):
    gains: tuple[tuple[SeatId, Gain], ...]

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        gains = dict(state.gains)
        for gang, gain in self.gains:
            gains[gang] = (*gains.get(gang, ()), gain)
        return replace(state, gains=gains)

    def describe(self, name: Namer) -> str:
        return ""


def note_gains(turn: Turn[UnderhellsState], booked: Booked) -> None:
    """Copy the ledger's points into each gang's history, with grants and amendments."""
    cycle = turn.state.round
    gains = tuple(
        (line.gang, Gain(cycle, region, line.amount, line.reason or _TAKEN_BACK, booked.battle))
        for line in booked.lines
        if line.amount and (region := _REGION_OF.get(line.figure))
    )
    if gains:
        turn.emit(GainsNoted(gains))


def note_figures(turn: Turn[UnderhellsState], entered: FiguresEntered) -> None:
    """Points that the arbitrator types in, for a campaign that began elsewhere."""
    state, gang = turn.state, entered.gang
    for figure, points in entered.figures.items():
        if region := _REGION_OF.get(figure):
            noted = sum(gain.amount for gain in state.gains.get(gang, ()) if gain.region == region)
            if points != noted:
                gain = Gain(state.round, region, points - noted, "brought forward")
                turn.emit(GainsNoted(((gang, gain),)))


def after_ending(
    turn: Turn[UnderhellsState], ended: BattleFought | ChallengeDeclined | BattleForfeited
) -> None:
    """Pay the points that a battle has earned, fought or not."""
    state = turn.state
    battle = state.closed[ended.battle]
    figure = _figure_for(state, battle)
    lines = [Line(gang, figure, amount, why) for gang, amount, why in state.earned(battle)]
    book(turn, lines, battle.id)


def _figure_for(state: UnderhellsState, battle: Battle) -> str:
    """Points go to the phase in which a battle ended, however much later it is amended (U8)."""
    return POINTS[state.region_in(battle.ended_in)]


def pay_enclaves(turn: Turn[UnderhellsState], closed: CycleClosed) -> None:
    """Roll for each enclave's points and gear as a cycle closes, but not in Downtime (U2)."""
    state, lines = turn.state, []
    if state.downtime:
        return
    for gang in state.explorers:
        if enclave := state.enclave(gang):
            for figure, dice in ((POINTS[state.region], enclave.points), (GEAR, enclave.gear)):
                if dice:
                    purpose = Purpose(f"{enclave.name} enclave")
                    lines.append(rolled(turn, gang, figure, dice, purpose))
    book(turn, lines)


class WithResult(report_form.WithResult[UnderhellsState], frozen=True):
    sides: Mapping[SeatId, SideReport] = {}

    @classmethod
    def questions(cls, state: UnderhellsState, battle: Battle, gang: SeatId) -> Iterator[Question]:
        points = state.tables_for(battle).points
        if feat := state.tables_for(battle).feat_in(battle.scenario):
            yield Question("feat", f"Feat: {feat}", f"+{points.feat} EP.", pays=True)
        yield Question("genestealers", "Genestealers killed")
        yield from super().questions(state, battle, gang)
        usual = f"{points.win} for a win, {points.draw} for a draw, {points.loss} for a loss"
        hint = f"Empty: {usual}, and the feat." if feat else f"Empty: {usual}."
        yield Question("exploration", "Exploration points", hint)


class ReportBattle(WithResult, reports.ReportBattle[UnderhellsState], frozen=True):
    pass


class AmendResult(WithResult, amendments.AmendResult[UnderhellsState], frozen=True):
    pass


class ProposeCorrection(WithResult, corrections.ProposeCorrection[UnderhellsState], frozen=True):
    pass
