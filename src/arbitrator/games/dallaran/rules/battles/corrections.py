"""The sides of a battle correct its result between themselves (C3)."""

from arbitrator.engine.actions import Choice
from arbitrator.engine.battles import corrections, winners
from arbitrator.engine.battles.winners import Correction
from arbitrator.engine.turn import Turn

from ..board.pieces import Battle
from ..state import DallaranState
from . import amendments
from .amendments import ResultAmended, amended_to
from .fighting import result_in_words


class ProposeCorrection(winners.ProposeCorrection[DallaranState, Battle], frozen=True):
    """`winner` may also be "ceded"."""

    @classmethod
    def other_results(cls, state: DallaranState, battle: Battle) -> list[Choice]:
        return amendments.other_results(state, battle)

    @classmethod
    def corrected_in_words(cls, state: DallaranState, battle: Battle, result: str) -> str:
        return result_in_words(amended_to(battle, result), state.name_of)


class AnswerCorrection(corrections.AnswerCorrection[DallaranState, Battle], frozen=True):
    @classmethod
    def warning(cls, state: DallaranState, battle: Battle) -> str:
        return amendments.amendment_warning(state, battle)

    @classmethod
    def obstacle(cls, state: DallaranState, battle: Battle, correction: Correction) -> str | None:
        if state.joker:
            return "The wrap-up is waiting for the Joker, so the arbitrator must rule."
        right = amended_to(battle, correction.result)
        # An amendment would call off a battle that is under way for the same planet.
        fought_over = right.planet and state.now.open_battle_for(right.planet.id)
        if fought_over or amendments.needs_a_choice(state, right):
            return "Later play has touched the planet, so the arbitrator must rule."
        return None

    def correct(self, turn: Turn[DallaranState], battle: Battle, correction: Correction) -> None:
        right = amended_to(battle, correction.result)
        amendments.amend(turn, ResultAmended(battle, right, correction.reason, agreed=True))
