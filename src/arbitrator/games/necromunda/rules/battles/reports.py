"""Reporting a result, confirming it and disputing it (C3)."""

from collections.abc import Iterable

from arbitrator.engine.actions import Action, Field, Kind
from arbitrator.engine.battles.results import (
    Remark,
    already_disputed,
    dispute_words,
    not_disputed,
    own_report,
    reported_again,
)
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Reason, Text
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..captives.taking import still_freeable
from ..state import N, NecromundaState
from .access import AboutAnyBattle, battles_at, not_at
from .battle import Battle, BattleId, Result
from .report_form import WithResult
from .results import fight, outcome_in_words
from .summary import result_in_words


class ResultClaimed(Public[NecromundaState], frozen=True, tag="result_claimed"):
    battle: BattleId
    sides: tuple[SeatId, ...]
    result: Result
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

    @classmethod
    def offers(cls, state: N, viewer: Viewer) -> Iterable[Action]:
        for battle in battles_at(state, viewer, "accepted"):
            fields = cls.result_fields(state, battle)
            kind: Kind = "due" if viewer.seat else "tool"
            hint = f"The scenario is {battle.scenario}."  # It sets the rewards, and can be changed.
            yield Action(cls, kind, "Report the result", {"battle": battle.id}, fields, hint)

    def decide(self, turn: Turn[N]) -> None:
        state, actor = turn.state, turn.actor
        battle = state.battle(self.battle)
        ensure(not_at(state, actor, battle, "accepted"))
        result = self.result(state, battle)
        if state.settings.confirm_results and not actor.arbitrator and len(battle.sides) > 1:
            turn.emit(ResultClaimed(battle.id, battle.sides, result, turn.seat))
        else:
            fight(turn, battle, result, actor.seat)


def confirm(turn: Turn[NecromundaState], battle: Battle) -> None:
    assert battle.result, "a reported battle has a result"
    fight(turn, battle, still_freeable(turn.state, battle, battle.result), battle.reporter)


class ConfirmResult(Command[NecromundaState], frozen=True):
    by = "either"

    battle: BattleId
    claim: int | None = None
    """The report meant, so that a page left open cannot confirm a later one unseen."""

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for battle in battles_at(state, viewer, "reported"):
            if battle.result and not own_report(viewer, battle.reporter):
                kind: Kind = "due" if viewer.seat else "tool"
                hint = "\n".join(result_in_words(state, battle, battle.result))
                fixed = {"battle": battle.id, "claim": battle.claims}
                yield Action(cls, kind, "Confirm the result", fixed, hint=hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        battle = turn.state.battle(self.battle)
        ensure(not_at(turn.state, turn.actor, battle, "reported"))
        ensure(own_report(turn.actor, battle.reporter) or reported_again(self.claim, battle.claims))
        confirm(turn, battle)


class DisputeResult(AboutAnyBattle[NecromundaState], frozen=True):
    reason: Reason

    @staticmethod
    def objection(state: NecromundaState, viewer: Viewer, battle: Battle) -> Refusal | None:
        return already_disputed(battle.stage, battle.dispute) or not_at(
            state, viewer, battle, "reported", "fought"
        )

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        if not cls.objection(state, viewer, battle):
            reason = Field("reason", "What is wrong?", example="The wrong gang is named")
            label, hint = dispute_words(viewer, battle.stage, battle.reporter)
            yield Action(cls, "tool", label, {"battle": battle.id}, [reason], hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        battle = turn.state.battle(self.battle)
        ensure(self.objection(turn.state, turn.actor, battle))
        turn.emit(ResultDisputed(battle.id, battle.sides, Remark(turn.seat, self.reason)))


class UpholdResult(AboutAnyBattle[NecromundaState], frozen=True):
    by = "arbitrator"

    @staticmethod
    def objection(battle: Battle) -> Refusal | None:
        return not_disputed(battle.dispute if battle.stage == "fought" else None)

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        if not cls.objection(battle):
            yield Action(cls, "tool", "The result stands", {"battle": battle.id})

    def decide(self, turn: Turn[NecromundaState]) -> None:
        battle = turn.state.battle(self.battle)
        ensure(self.objection(battle))
        turn.emit(ResultUpheld(battle.id))


class TellStory(AboutAnyBattle[NecromundaState], frozen=True):
    """A side's written account of its battle (C14)."""

    text: Text

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        if battle.stage == "fought":
            told = battle.stories.get(viewer.mover)
            text = Field(
                "text", "Your battle report", (), told, told or "We fought.", "Markdown works."
            )
            label = "Edit your battle report" if told else "Write your battle report"
            yield Action(cls, "tool", label, {"battle": battle.id}, [text])

    def decide(self, turn: Turn[NecromundaState]) -> None:
        battle = turn.state.battle(self.battle)
        ensure(not_at(turn.state, turn.actor, battle, "fought"))
        turn.emit(StoryTold(battle.id, battle.sides, Remark(turn.seat, self.text)))
