"""Reporting a result, with what each result would mean for the planet or the next round."""

from msgspec.structs import replace

from arbitrator.engine.battles import winners
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..board.pieces import Battle, Stage
from ..state import DallaranState
from . import fighting


class ResultClaimed(Public[DallaranState], frozen=True, tag="result_claimed"):
    battle: Battle
    winner: SeatId | None
    reporter: SeatId

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_battle(
            self.battle.id, stage="reported", winner=self.winner, reporter=self.reporter
        )

    def describe(self, name: Namer) -> str:
        result = fighting.result_in_words(replace(self.battle, winner=self.winner), name)
        return f"{name(self.reporter)} reported, to be confirmed: {result}"


def at_stake(battle: Battle, winner: SeatId | None, stage: Stage = "fought") -> str:
    """What comes of the battle if it ends so. "They" is the winner."""
    planet, ended = battle.planet, fighting.with_result(battle, stage, winner)
    attacker_won = winner in battle.attackers
    if battle.kind == "finale":
        return ""
    if not planet:
        if not winner:
            return "Nothing comes of it"
        return f"The raider orders {'last' if attacker_won else 'first, in the open,'} next round"
    if ended.took_planet:
        return f"They take {planet.name}"
    if ended.razed:
        return f"They destroy the {listed(planet.buildings)}, but the planet holds"
    return f"{planet.name} stays {'with its holder' if planet.holder else 'free'}"


class AboutWinner(winners.AboutWinner[DallaranState, Battle], frozen=True):
    @classmethod
    def at_stake(cls, battle: Battle, winner: SeatId | None) -> str:
        return at_stake(battle, winner)

    @classmethod
    def in_words(cls, state: DallaranState, battle: Battle, winner: SeatId | None) -> str:
        return fighting.result_in_words(replace(battle, winner=winner), state.name_of)

    @classmethod
    def warning(cls, state: DallaranState, battle: Battle) -> str:
        return "This ends the campaign, and shows every secret." if battle.kind == "finale" else ""

    @classmethod
    def record(
        cls, turn: Turn[DallaranState], battle: Battle, winner: SeatId | None, by: SeatId | None
    ) -> None:
        fighting.end(turn, battle, "fought", winner, by)


class ReportBattle(AboutWinner, winners.ReportBattle[DallaranState, Battle], frozen=True):
    def claim(self, turn: Turn[DallaranState], battle: Battle, winner: SeatId | None) -> None:
        turn.emit(ResultClaimed(battle, winner, turn.seat))


class ConfirmResult(AboutWinner, winners.ConfirmResult[DallaranState, Battle], frozen=True):
    pass
