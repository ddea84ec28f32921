"""Ending an open battle without a report (C7). The arbitrator may also enter its result."""

from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Choice
from arbitrator.engine.battles import endings
from arbitrator.engine.battles.results import CONFIRM, VOID
from arbitrator.engine.battles.winners import winner_named
from arbitrator.engine.turn import Turn

from ..board.pieces import Battle
from ..state import DallaranState
from . import fighting
from .reports import AboutWinner, at_stake

_RESULT: Final = "result:"


class EndBattle(AboutWinner, endings.EndBattle[DallaranState, Battle], frozen=True):
    @classmethod
    def endings(cls, state: DallaranState, battle: Battle) -> list[Choice]:
        results = [replace(c, value=f"{_RESULT}{c.value}") for c in cls.results(state, battle)]
        return super().endings(state, battle) + results

    @classmethod
    def outcome(cls, state: DallaranState, battle: Battle, how: str) -> str:
        if how == VOID:
            return "It counts as a draw"
        if how == CONFIRM:
            result = fighting.result_in_words(battle, state.name_of)
            return f"{result} {at_stake(battle, battle.winner)}".strip()
        winner = endings.forfeit_winner(battle, how)
        return f"{state.name_of(winner)} wins. {at_stake(battle, winner, 'forfeited')}".strip()

    @classmethod
    def end(cls, turn: Turn[DallaranState], battle: Battle, how: str) -> None:
        if how == VOID:
            fighting.end(turn, battle, "void")
        elif how == CONFIRM:
            fighting.end(turn, battle, "fought", battle.winner, battle.reporter)
        elif how.startswith(_RESULT):
            fighting.end(turn, battle, "fought", winner_named(battle, how.removeprefix(_RESULT)))
        else:
            fighting.end(turn, battle, "forfeited", endings.forfeit_winner(battle, how))
