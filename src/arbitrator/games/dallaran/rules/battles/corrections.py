"""The sides of a battle correct its result between themselves (C3)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine import state as engine
from arbitrator.engine.actions import Action, Field
from arbitrator.engine.battles import corrections
from arbitrator.engine.limits import Label, Reason
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn

from ..board.pieces import Battle, BattleId
from ..state import DallaranState
from .access import AboutBattle
from .amendments import (
    ResultAmended,
    amend,
    amended_to,
    amendment_warning,
    needs_a_choice,
    other_results,
)
from .fighting import result_in_words
from .reports import ResultDisputed


class Correction(engine.Correction, frozen=True):
    result: str
    """As an amendment names it."""


class CorrectionProposed(corrections.CorrectionProposed, frozen=True, tag="correction_proposed"):
    correction: Correction


class ProposeCorrection(AboutBattle, frozen=True):
    during = ("running", "finished")
    tool = True
    stages = ("fought",)

    winner: Label
    """A side, "draw" or "ceded"."""
    reason: Reason

    @classmethod
    def objection(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Refusal | None:
        if refusal := super().objection(state, viewer, battle):
            return refusal
        return corrections.nobody_to_agree(state, battle.sides, viewer.mover)

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        results = other_results(state, battle)
        winner = Field("winner", "The right result", results, example=results[0].value)
        fields = [winner, corrections.REASON]
        yield Action(
            cls, "tool", corrections.LABEL, {"battle": battle.id}, fields, corrections.HINT
        )

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        words = [result_in_words(amended_to(battle, self.winner), turn.state.name_of)]
        correction = corrections.proposal(
            Correction, turn, battle.sides, self.reason, words, result=self.winner
        )
        turn.emit(CorrectionProposed(battle.id, correction))


class AnswerCorrection(corrections.AnswerCorrection[DallaranState], frozen=True):
    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        for action in super().offers(state, viewer):
            battle = state.battle(action.fixed["battle"])
            warning = amendment_warning(state, battle) if action.fixed["agree"] else ""
            yield replace(action, warning=warning)

    @classmethod
    def obstacle(cls, state: DallaranState, battle: str, correction: Correction) -> str | None:
        if state.joker:
            return "The wrap-up is waiting for the Joker, so the arbitrator must rule."
        right = amended_to(state.battle(BattleId(battle)), correction.result)
        # An amendment would call off a battle that is under way for the same planet.
        fought_over = right.planet and state.now.open_battle_for(right.planet.id)
        if fought_over or needs_a_choice(state, right):
            return "Later play has touched the planet, so the arbitrator must rule."
        return None

    def correct(self, turn: Turn[DallaranState], correction: Correction) -> None:
        wrong = turn.state.battle(BattleId(self.battle))
        right = amended_to(wrong, correction.result)
        amend(turn, ResultAmended(wrong, right, correction.reason, agreed=True))

    def refer(self, turn: Turn[DallaranState], correction: Correction) -> None:
        battle = turn.state.battle(BattleId(self.battle))
        title = battle.title(turn.state.name_of)
        turn.emit(ResultDisputed(battle.id, title, corrections.as_dispute(correction)))
