"""The ways in which the arbitrator can end an open battle without a report (C7)."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.battles.results import FORFEIT, VOID, unknown_ending
from arbitrator.engine.commands import Command
from arbitrator.engine.refusal import ensure
from arbitrator.engine.seats import ARBITRATOR, SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import capitalised

from ..challenges.answers import as_declined, cost_of_declining, decline
from ..state import NecromundaState
from .access import battles_at, not_at
from .battle import Battle, BattleId, Result
from .reports import confirm
from .results import end_unfought, forfeits, outcome_in_words

DECLINE: Final = "decline"
CONFIRM: Final = "confirm"


def endings(state: NecromundaState, battle: Battle) -> list[Choice]:
    """Each way to end the battle, with a note of who gets what."""
    choices = []
    if battle.stage == "issued":
        cost = capitalised(cost_of_declining(state, battle))
        choices.append(Choice(DECLINE, "Count it as declined", cost))
    if battle.stage == "reported" and battle.result:
        outcome = outcome_in_words(battle.sides, battle.result, state.name_of)
        prizes = state.prizes(as_ended(state, battle, CONFIRM))
        choices.append(Choice(CONFIRM, "Confirm the result", f"{outcome} {prizes}".strip()))
    choices.append(Choice(VOID, "Void it"))
    for forfeit in forfeits(state, battle):
        prizes = state.prizes(as_ended(state, battle, str(forfeit.value)))
        choices.append(replace(forfeit, note=prizes))
    return choices


def as_ended(state: NecromundaState, battle: Battle, how: str) -> Battle:
    """The battle as one of its `endings` would leave it."""
    if how == DECLINE:
        return as_declined(state, battle)
    if how == CONFIRM:
        return replace(battle, stage="fought")
    if how == VOID:
        return replace(battle, stage="void", result=None)
    winners = battle.enemies(SeatId(how.removeprefix(FORFEIT)))
    return replace(battle, stage="forfeited", result=Result(tuple(winners)))


def end(turn: Turn[NecromundaState], battle: Battle, how: str) -> None:
    """End the battle by one of its `endings`."""
    if how == DECLINE:
        decline(turn, battle)
    elif how == CONFIRM:
        confirm(turn, battle)
    else:
        end_unfought(turn, battle, how)


class EndBattle(Command[NecromundaState], frozen=True):
    by = "arbitrator"
    tool = True

    battle: BattleId
    how: str

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for battle in battles_at(state, viewer, "issued", "accepted", "reported"):
            how = Field("how", "How", endings(state, battle), VOID)
            yield Action(cls, "tool", "End it without a report", {"battle": battle.id}, [how])

    def decide(self, turn: Turn[NecromundaState]) -> None:
        state = turn.state
        battle = state.battle(self.battle)
        ensure(not_at(state, ARBITRATOR, battle, "issued", "accepted", "reported"))
        ensure(unknown_ending(endings(state, battle), self.how, state.title(battle)))
        end(turn, battle, self.how)
