"""What can follow any report: confirming it, disputing it (C3) and telling its story (C14)."""

from collections.abc import Iterable
from typing import Any, ClassVar

from ..actions import Action, Field
from ..events import Event, Namer, Public
from ..limits import Reason, Text
from ..refusal import Refusal
from ..seats import Viewer
from ..state import State
from ..turn import Turn
from .commands import AboutBattle, AboutResult
from .results import Remark
from .state import B, BattleState, G


class ResultDisputed(Public[BattleState[Any]], frozen=True, tag="result_disputed"):
    battle: str
    title: str
    dispute: Remark

    def apply(self, state: BattleState[Any]) -> BattleState[Any]:
        if state.battle(self.battle).stage == "reported":  # It never counted, so it starts afresh.
            state = state.with_battle(self.battle, stage="open", winner=None, reporter=None)
        return state.with_battle(self.battle, dispute=self.dispute)

    def describe(self, name: Namer) -> str:
        return f"{name(self.dispute.by)} disputed {self.title}: {self.dispute.text}"


class ResultUpheld(Public[BattleState[Any]], frozen=True, tag="result_upheld"):
    battle: str
    title: str

    def apply(self, state: BattleState[Any]) -> BattleState[Any]:
        return state.with_battle(self.battle, dispute=None)

    def describe(self, name: Namer) -> str:
        return f"The arbitrator ruled that the result of {self.title} stands."


class StoryTold(Public[BattleState[Any]], frozen=True, tag="story_told"):
    battle: str
    title: str
    story: Remark

    def apply(self, state: BattleState[Any]) -> BattleState[Any]:
        stories = {**state.battle(self.battle).stories, self.story.by: self.story.text}
        return state.with_battle(self.battle, stories=stories)

    def describe(self, name: Namer) -> str:
        return f"{name(self.story.by)} wrote an account of {self.title}."


def needs_confirming(state: State, reporter: Viewer) -> bool:
    """A game allows for it by a setting `confirm_results: ConfirmResults`."""
    return getattr(state.settings, "confirm_results", False) and not reporter.arbitrator


def reported_again(shown: object, standing: object) -> Refusal | None:
    """A confirmation names the report that it was offered for. A program need not."""
    if shown not in (None, standing):
        return Refusal("stale", "The result has been reported again since. Look at it first.")
    return None


class ConfirmResult(AboutBattle[G, B], frozen=True):
    by = "either"
    stages = ("reported",)

    @classmethod
    def objection(cls, state: G, viewer: Viewer, battle: B) -> Refusal | None:
        if viewer.seat and viewer.seat == battle.reporter:
            why = "That is your own report, so it is for another side to confirm."
            return Refusal("own_report", why)
        return None


class DisputeResult(AboutResult[G, B], frozen=True):
    stages = ("reported", "fought")
    example: ClassVar[str] = "The wrong winner is named"

    reason: Reason

    @classmethod
    def objection(cls, state: G, viewer: Viewer, battle: B) -> Refusal | None:
        """A disputed claim is reported afresh, so only a result that counts stays disputed."""
        if battle.dispute and battle.stage == "fought":
            return Refusal("already_disputed", "The result is already before the arbitrator.")
        return None

    @classmethod
    def offers_for(cls, state: G, viewer: Viewer, battle: B) -> Iterable[Action]:
        label, hint = "Dispute the result", "This flags it for the arbitrator."
        if battle.stage == "reported":
            hint = "Nothing is paid, and either side can then report it again."
            if viewer.seat == battle.reporter:
                label = "Take your report back"
        reason = Field("reason", "What is wrong?", example=cls.example)
        yield Action(cls, "tool", label, {"battle": battle.id}, [reason], hint)

    def decide_for(self, turn: Turn[G], battle: B) -> None:
        turn.emit(self.event(turn.state, battle, Remark(turn.seat, self.reason)))

    @classmethod
    def event(cls, state: G, battle: B, dispute: Remark) -> Event[Any]:
        return ResultDisputed(battle.id, state.title(battle), dispute)


class UpholdResult(AboutResult[G, B], frozen=True):
    by = "arbitrator"
    label: ClassVar[str] = "Uphold the result of {title}"

    @classmethod
    def objection(cls, state: G, viewer: Viewer, battle: B) -> Refusal | None:
        if not battle.dispute or battle.stage != "fought":
            return Refusal("not_disputed", "That battle has no disputed result.")
        return None

    @classmethod
    def out_of_reach(cls, state: G, viewer: Viewer, battle: B) -> Refusal | None:
        return cls.objection(state, viewer, battle)

    @classmethod
    def offers_for(cls, state: G, viewer: Viewer, battle: B) -> Iterable[Action]:
        label = cls.label.format(title=state.title(battle))
        yield Action(cls, "tool", label, {"battle": battle.id})

    def decide_for(self, turn: Turn[G], battle: B) -> None:
        turn.emit(ResultUpheld(battle.id, turn.state.title(battle)))


class TellStory(AboutResult[G, B], frozen=True):
    label: ClassVar[str] = "{verb} your account of {title}"
    text_label: ClassVar[str] = "Your account"

    text: Text

    @classmethod
    def offers_for(cls, state: G, viewer: Viewer, battle: B) -> Iterable[Action]:
        told = battle.stories.get(viewer.mover)
        text = Field("text", cls.text_label, (), told, told or "We fought.", "Markdown works.")
        label = cls.label.format(verb="Edit" if told else "Write", title=state.title(battle))
        yield Action(cls, "tool", label, {"battle": battle.id}, [text])

    def decide_for(self, turn: Turn[G], battle: B) -> None:
        turn.emit(StoryTold(battle.id, turn.state.title(battle), Remark(turn.seat, self.text)))
