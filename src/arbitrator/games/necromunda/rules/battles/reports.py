"""Reporting a result, confirming it, disputing it (C3) and telling its story (C14)."""

from collections.abc import Iterable
from typing import Generic

from arbitrator.engine.actions import Action, Kind
from arbitrator.engine.battles import reports
from arbitrator.engine.battles.results import Remark
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..captives.taking import still_freeable
from ..state import N, NecromundaState
from .battle import Battle, BattleId, R, Result
from .report_form import WithResult
from .results import fight, outcome_in_words
from .summary import result_in_words


class ResultClaimed(Public[NecromundaState], Generic[R], frozen=True, tag="result_claimed"):
    battle: BattleId
    sides: tuple[SeatId, ...]
    result: Result[R]
    reporter: SeatId

    def apply(self, state: NecromundaState) -> NecromundaState:
        claims = state.open[self.battle].claims + 1
        return state.with_battle(
            self.battle, stage="reported", result=self.result, reporter=self.reporter, claims=claims
        )

    def describe(self, name: Namer) -> str:
        outcome = outcome_in_words(self.sides, self.result, name)
        return f"{name(self.reporter)} reported, to be confirmed: {outcome}"


class ResultDisputed(Public[NecromundaState], frozen=True, tag="result_disputed"):
    battle: BattleId
    sides: tuple[SeatId, ...]
    dispute: Remark

    def apply(self, state: NecromundaState) -> NecromundaState:
        if self.battle in state.open:  # Nothing has been applied, so it can be reported afresh.
            state = state.with_battle(self.battle, stage="accepted", result=None, reporter=None)
        return state.with_battle(self.battle, dispute=self.dispute)

    def describe(self, name: Namer) -> str:
        by, why = self.dispute.by, self.dispute.text
        return f"{name(by)} disputed the result of {_their_battle(by, self.sides, name)}: {why}"


class ResultUpheld(Public[NecromundaState], frozen=True, tag="result_upheld"):
    battle: BattleId

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, dispute=None)

    def describe(self, name: Namer) -> str:
        return f"The arbitrator ruled that the result of battle {self.battle} stands."


class StoryTold(Public[NecromundaState], frozen=True, tag="story_told"):
    battle: BattleId
    sides: tuple[SeatId, ...]
    story: Remark

    def apply(self, state: NecromundaState) -> NecromundaState:
        stories = {**state.closed[self.battle].stories, self.story.by: self.story.text}
        return state.with_battle(self.battle, stories=stories)

    def describe(self, name: Namer) -> str:
        by = self.story.by
        return f"{name(by)} wrote a report of {_their_battle(by, self.sides, name)}."


def _their_battle(gang: SeatId, sides: tuple[SeatId, ...], name: Namer) -> str:
    enemies = listed(name(side) for side in sides if side != gang)
    return f"their battle with {enemies}" if enemies else "their battle"


class ReportBattle(WithResult[N], frozen=True):
    by = "either"
    stages = ("accepted",)

    @classmethod
    def offers_for(cls, state: N, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        fields = cls.result_fields(state, battle)
        kind: Kind = "due" if viewer.seat else "tool"
        hint = f"The scenario is {battle.scenario}."  # It sets the rewards, and can be changed.
        yield Action(cls, kind, "Report the result", {"battle": battle.id}, fields, hint)

    def decide_for(self, turn: Turn[N], battle: Battle) -> None:
        result = self.result(turn.state, battle)
        if reports.needs_confirming(turn.state, turn.actor) and len(battle.sides) > 1:
            turn.emit(ResultClaimed(battle.id, battle.sides, result, turn.seat))
        else:
            fight(turn, battle, result, turn.actor.seat)


def confirm(turn: Turn[NecromundaState], battle: Battle) -> None:
    assert battle.result, "a reported battle has a result"
    fight(turn, battle, still_freeable(turn.state, battle, battle.result), battle.reporter)


class ConfirmResult(reports.ConfirmResult[NecromundaState, Battle], frozen=True):
    claim: int | None = None
    """The report meant, so that a page left open cannot confirm a later one unseen."""

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        assert battle.result, "a reported battle has a result"
        kind: Kind = "due" if viewer.seat else "tool"
        hint = "\n".join(result_in_words(state, battle, battle.result))
        fixed = {"battle": battle.id, "claim": battle.claims}
        yield Action(cls, kind, "Confirm the result", fixed, hint=hint)

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        ensure(reports.reported_again(self.claim, battle.claims))
        confirm(turn, battle)


class DisputeResult(reports.DisputeResult[NecromundaState, Battle], frozen=True):
    example = "The wrong gang is named"

    @classmethod
    def event(cls, state: NecromundaState, battle: Battle, dispute: Remark) -> ResultDisputed:
        return ResultDisputed(battle.id, battle.sides, dispute)


class UpholdResult(reports.UpholdResult[NecromundaState, Battle], frozen=True):
    label = "The result stands"

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        turn.emit(ResultUpheld(battle.id))


class TellStory(reports.TellStory[NecromundaState, Battle], frozen=True):
    label = "{verb} your battle report"
    text_label = "Your battle report"

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        turn.emit(StoryTold(battle.id, battle.sides, Remark(turn.seat, self.text)))
