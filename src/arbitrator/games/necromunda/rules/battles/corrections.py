"""The sides of a battle correct its result between themselves (C3)."""

from typing import Generic

from msgspec.structs import replace

from arbitrator.engine import state as engine
from arbitrator.engine.actions import Field
from arbitrator.engine.battles import corrections
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.turn import Turn

from ..captives.taking import still_freeable, taken_twice
from ..state import N
from .amendments import WithAmendment, amend
from .battle import Battle, R, Result
from .reports import DisputeResult
from .summary import result_in_words


class Correction(engine.Correction, Generic[R], frozen=True):
    scenario: str
    result: Result[R]


class CorrectionProposed(
    corrections.CorrectionProposed, Generic[R], frozen=True, tag="correction_proposed"
):
    correction: Correction[R]


class ProposeCorrection(
    WithAmendment[N], corrections.ProposeCorrection[N, Battle], frozen=True, kw_only=True
):
    @classmethod
    def correction_fields(cls, state: N, battle: Battle) -> list[Field]:
        winner, *details = cls.amendment_fields(state, battle)
        another = next(choice for choice in winner.choices if choice.value != winner.default)
        return [replace(winner, example=another.value), *details]

    def decide_for(self, turn: Turn[N], battle: Battle) -> None:
        state = turn.state
        played = self.as_played(battle)
        result = self.result(state, played)
        words = result_in_words(state, played, result)
        if played.scenario != battle.scenario:
            words.append(f"The scenario was {played.scenario}.")
        elif battle.result and words == result_in_words(state, battle, battle.result):
            raise Refusal("no_change", "That is the result already. Change what was wrong.")
        correction = corrections.proposal(
            Correction,
            turn,
            battle.sides,
            self.reason,
            words,
            scenario=played.scenario,
            result=result,
        )
        turn.emit(CorrectionProposed(battle.id, correction))


class AnswerCorrection(corrections.AnswerCorrection[N, Battle], frozen=True):
    """A game with stakes subclasses it to move them."""

    dispute = DisputeResult

    @classmethod
    def obstacle(cls, state: N, battle: Battle, correction: Correction) -> str | None:
        refusal = taken_twice(state, battle, correction.result)
        return f"{refusal} So the arbitrator must rule." if refusal else None

    def move_prize(self, turn: Turn[N], before: Battle) -> None:
        """Move the stake, once the new result is recorded."""

    def correct(self, turn: Turn[N], battle: Battle, correction: Correction) -> None:
        result = still_freeable(turn.state, battle, correction.result)
        scenario, reason = correction.scenario, correction.reason
        amend(turn, battle, result, scenario, reason, self.move_prize, agreed=True)
