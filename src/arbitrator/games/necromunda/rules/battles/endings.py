"""The ways in which the arbitrator can end an open battle without a report (C7)."""

from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Choice
from arbitrator.engine.battles import endings
from arbitrator.engine.battles.results import CONFIRM, VOID
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import capitalised

from ..challenges.answers import as_declined, cost_of_declining, decline
from ..state import NecromundaState
from .battle import Battle, Result
from .reports import confirm
from .results import end_unfought, forfeits, outcome_in_words

DECLINE: Final = "decline"


def as_ended(state: NecromundaState, battle: Battle, how: str) -> Battle:
    """The battle as one of `EndBattle.endings` would leave it."""
    if how == DECLINE:
        return as_declined(state, battle)
    if how == CONFIRM:
        return replace(battle, stage="fought")
    if how == VOID:
        return replace(battle, stage="void", result=None)
    winner = endings.forfeit_winner(battle, how)
    return replace(battle, stage="forfeited", result=Result((winner,)))


class EndBattle(endings.EndBattle[NecromundaState, Battle], frozen=True):
    stages = ("issued", "accepted", "reported")
    label = "End it without a report"

    @classmethod
    def out_of_reach(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Refusal | None:
        return state.not_at(ARBITRATOR, battle, *cls.stages)

    @classmethod
    def forfeits(cls, state: NecromundaState, battle: Battle) -> list[Choice]:
        return forfeits(state, battle)

    @classmethod
    def endings(cls, state: NecromundaState, battle: Battle) -> list[Choice]:
        choices = super().endings(state, battle)
        if battle.stage == "issued":
            cost = capitalised(cost_of_declining(state, battle))
            choices.insert(0, Choice(DECLINE, "Count it as declined", cost))
        return choices

    @classmethod
    def outcome(cls, state: NecromundaState, battle: Battle, how: str) -> str:
        if how == VOID:
            return ""
        prizes = state.prizes(as_ended(state, battle, how))
        if how == CONFIRM and battle.result:
            result = outcome_in_words(battle.sides, battle.result, state.name_of)
            return f"{result} {prizes}".strip()
        return prizes

    @classmethod
    def end(cls, turn: Turn[NecromundaState], battle: Battle, how: str) -> None:
        if how == DECLINE:
            decline(turn, battle)
        elif how == CONFIRM:
            confirm(turn, battle)
        else:
            end_unfought(turn, battle, how)
