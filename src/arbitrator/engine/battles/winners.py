"""Reporting and putting right a result that is only a winner or a draw."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from .. import state as engine
from ..actions import Action, Choice, Field, Kind
from ..events import Namer, Public
from ..limits import Label, Reason
from ..refusal import Refusal, ensure
from ..seats import SeatId, Viewer
from ..turn import Turn
from ..words import capitalised
from . import corrections, reports
from .commands import AboutBattle, AboutResult
from .results import DRAW
from .state import AnyBattle, BattleState, G


class WinnableBattle(AnyBattle, Protocol):
    @property
    def winner(self) -> SeatId | None: ...


W = TypeVar("W", bound=WinnableBattle)


class ResultRecorded(Public[BattleState[Any]], frozen=True, tag="result_recorded"):
    """A report, its confirmation or an amendment. The result counts once it is `fought`."""

    battle: str
    stage: str
    winner: SeatId | None
    reporter: SeatId | None
    words: str

    def apply(self, state: BattleState[Any]) -> BattleState[Any]:
        result = {"stage": self.stage, "winner": self.winner, "reporter": self.reporter}
        return state.with_battle(self.battle, **result, dispute=None)

    def describe(self, name: Namer) -> str:
        return self.words


class Correction(engine.Correction, frozen=True):
    result: str
    """As an amendment names it."""


class CorrectionProposed(corrections.CorrectionProposed, frozen=True, tag="correction_proposed"):
    correction: Correction


def outcome_in_words(title: str, winner: SeatId | None, name: Namer) -> str:
    return f"{name(winner)} won {title}." if winner else f"{capitalised(title)} was a draw."


def winner_named(battle: AnyBattle, winner: str) -> SeatId | None:
    if winner != DRAW and winner not in battle.sides:
        raise Refusal("not_a_side", "The winner must be one of the battle's sides, or “draw”.")
    return None if winner == DRAW else SeatId(winner)


def _reporters(state: engine.State, battle: AnyBattle) -> list[SeatId]:
    return [seat for seat in battle.sides if seat != battle.reporter and state.is_active(seat)]


def awaited(state: engine.State, open_battles: Iterable[AnyBattle]) -> dict[SeatId, str]:
    """Those who owe a report or a confirmation, and which."""
    waits: dict[SeatId, str] = {}
    for battle in open_battles:
        what = "to confirm a result" if battle.stage == "reported" else "to fight and report"
        waits = dict.fromkeys(_reporters(state, battle), what) | waits
    return waits


def _kind(state: engine.State, viewer: Viewer, battle: AnyBattle) -> Kind:
    """It falls to the arbitrator once no side is left to do it."""
    reporters = _reporters(state, battle)
    due = viewer.seat in reporters if viewer.seat else not reporters
    return "due" if due else "tool"


class AboutWinner(AboutBattle[G, W], frozen=True):
    """What the commands below ask of a game. To change an answer, mix a subclass into them."""

    @classmethod
    def at_stake(cls, battle: W, winner: SeatId | None) -> str:
        """What comes of this result, as a note beside the choice."""
        return ""

    @classmethod
    def in_words(cls, state: G, battle: W, winner: SeatId | None) -> str:
        return outcome_in_words(state.title(battle), winner, state.name_of)

    @classmethod
    def record(cls, turn: Turn[G], battle: W, winner: SeatId | None, by: SeatId | None) -> None:
        words = cls.in_words(turn.state, battle, winner)
        turn.emit(ResultRecorded(battle.id, "fought", winner, by, words))

    @classmethod
    def results(cls, state: G, battle: W) -> list[Choice]:
        wins = [
            Choice(side, f"{state.name_of(side)} won", cls.at_stake(battle, side), side)
            for side in battle.sides
        ]
        return [*wins, Choice(DRAW, "A draw", cls.at_stake(battle, None))]

    @classmethod
    def other_results(cls, state: G, battle: W) -> list[Choice]:
        return [c for c in cls.results(state, battle) if c.value != (battle.winner or DRAW)]

    @classmethod
    def correction_fields(cls, state: G, battle: W) -> list[Field]:
        results = cls.other_results(state, battle)
        return [Field("winner", "The right result", results, example=results[0].value)]

    @classmethod
    def corrected_in_words(cls, state: G, battle: W, result: str) -> str:
        """One of the `other_results`, as a sentence. Any other is refused."""
        if (winner := winner_named(battle, result)) == battle.winner:
            raise Refusal("no_change", "That is the result already.")
        return cls.in_words(state, battle, winner)

    @classmethod
    def amend(cls, turn: Turn[G], battle: W, result: str, reason: str, who: str) -> None:
        was = cls.in_words(turn.state, battle, battle.winner)
        now = cls.corrected_in_words(turn.state, battle, result)
        words = f"{who} amended a result (reason: {reason}). Before: {was} Now: {now}"
        turn.emit(ResultRecorded(battle.id, "fought", winner_named(battle, result), None, words))
        corrections.close_proposal(turn, battle.id)


class ReportBattle(AboutWinner[G, W], frozen=True):
    by = "either"

    winner: Label
    """A side, or "draw"."""

    @classmethod
    def offers_for(cls, state: G, viewer: Viewer, battle: W) -> Iterable[Action]:
        results = cls.results(state, battle)
        winner = Field("winner", "Result", results, example=results[0].value)
        kind, label = _kind(state, viewer, battle), f"Report {state.title(battle)}"
        warning = "" if reports.needs_confirming(state, viewer) else cls.warning(state, battle)
        yield Action(cls, kind, label, {"battle": battle.id}, [winner], warning=warning)

    def decide_for(self, turn: Turn[G], battle: W) -> None:
        winner = winner_named(battle, self.winner)
        if reports.needs_confirming(turn.state, turn.actor):
            self.claim(turn, battle, winner)
        else:
            self.record(turn, battle, winner, turn.actor.seat)

    def claim(self, turn: Turn[G], battle: W, winner: SeatId | None) -> None:
        result = self.in_words(turn.state, battle, winner)
        words = f"{turn.state.name_of(turn.seat)} reported, to be confirmed: {result}"
        turn.emit(ResultRecorded(battle.id, "reported", winner, turn.seat, words))


class ConfirmResult(AboutWinner[G, W], reports.ConfirmResult[G, W], frozen=True):
    winner: Label | None = None
    """The result that was shown, so that a page left open cannot confirm another."""

    @classmethod
    def offers_for(cls, state: G, viewer: Viewer, battle: W) -> Iterable[Action]:
        label = f"Confirm: {cls.in_words(state, battle, battle.winner)}".removesuffix(".")
        fixed = {"battle": battle.id, "winner": battle.winner or DRAW}
        kind = _kind(state, viewer, battle)
        yield Action(cls, kind, label, fixed, warning=cls.warning(state, battle))

    def decide_for(self, turn: Turn[G], battle: W) -> None:
        ensure(reports.reported_again(self.winner, battle.winner or DRAW))
        self.record(turn, battle, battle.winner, battle.reporter)


class ProposeCorrection(AboutWinner[G, W], corrections.ProposeCorrection[G, W], frozen=True):
    winner: Label
    reason: Reason

    def decide_for(self, turn: Turn[G], battle: W) -> None:
        words = [self.corrected_in_words(turn.state, battle, self.winner)]
        correction = corrections.proposal(
            Correction, turn, battle.sides, self.reason, words, result=self.winner
        )
        turn.emit(CorrectionProposed(battle.id, correction))


class AmendResult(AboutWinner[G, W], AboutResult[G, W], frozen=True):
    by = "arbitrator"
    previewed = True

    winner: Label
    reason: Reason

    @classmethod
    def offers_for(cls, state: G, viewer: Viewer, battle: W) -> Iterable[Action]:
        reason = Field("reason", "Reason", example="Reported wrongly")
        fields = [*cls.correction_fields(state, battle), reason]
        yield Action(cls, "tool", f"Amend {state.title(battle)}", {"battle": battle.id}, fields)

    def decide_for(self, turn: Turn[G], battle: W) -> None:
        self.amend(turn, battle, self.winner, self.reason, "The arbitrator")


class AnswerCorrection(corrections.AnswerCorrection[G, W], frozen=True):
    def correct(self, turn: Turn[G], battle: W, correction: Correction) -> None:
        AmendResult.amend(turn, battle, correction.result, correction.reason, "The players")
