"""The sides of a battle correct its result between themselves (C3)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine import state as engine
from arbitrator.engine.actions import Action
from arbitrator.engine.battles import corrections
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn

from ..captives.taking import still_freeable, taken_twice
from ..state import N, NecromundaState
from .access import not_at
from .amendments import WithAmendment, amend
from .battle import Battle, BattleId, Result
from .reports import ResultDisputed
from .summary import result_in_words


class Correction(engine.Correction, frozen=True):
    scenario: str
    result: Result


class CorrectionProposed(corrections.CorrectionProposed, frozen=True, tag="correction_proposed"):
    correction: Correction


class ProposeCorrection(WithAmendment[N], frozen=True, kw_only=True):
    """It carries the whole result again."""

    @staticmethod
    def objection(state: NecromundaState, viewer: Viewer, battle: Battle) -> Refusal | None:
        if refusal := not_at(state, viewer, battle, "fought"):
            return refusal
        return corrections.nobody_to_agree(state, battle.sides, viewer.mover)

    @classmethod
    def offers_for(cls, state: N, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        if cls.objection(state, viewer, battle):
            return
        winner, *details = cls.amendment_fields(state, battle)
        another = next(choice for choice in winner.choices if choice.value != winner.default)
        fields = [replace(winner, example=another.value), *details, corrections.REASON]
        yield Action(
            cls, "tool", corrections.LABEL, {"battle": battle.id}, fields, corrections.HINT
        )

    def decide(self, turn: Turn[N]) -> None:
        state = turn.state
        battle = state.battle(self.battle)
        ensure(self.objection(state, turn.actor, battle))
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


class AnswerCorrection(corrections.AnswerCorrection[N], frozen=True):
    """A game with stakes subclasses it to move them."""

    @classmethod
    def obstacle(cls, state: N, battle: str, correction: Correction) -> str | None:
        refusal = taken_twice(state, state.closed[BattleId(battle)], correction.result)
        return f"{refusal} So the arbitrator must rule." if refusal else None

    def move_prize(self, turn: Turn[N], before: Battle) -> None:
        """Move the stake, once the new result is recorded."""

    def correct(self, turn: Turn[N], correction: Correction) -> None:
        battle = turn.state.closed[BattleId(self.battle)]
        result = still_freeable(turn.state, battle, correction.result)
        amend(
            turn,
            battle,
            result,
            correction.scenario,
            correction.reason,
            self.move_prize,
            agreed=True,
        )

    def refer(self, turn: Turn[N], correction: Correction) -> None:
        battle = turn.state.closed[BattleId(self.battle)]
        turn.emit(ResultDisputed(battle.id, battle.sides, corrections.as_dispute(correction)))
