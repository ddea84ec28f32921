"""Joining a battle and ending it, with what that does to the planet (A6, A8)."""

from typing import Any

from msgspec.structs import replace

from arbitrator.engine.events import Namer
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import capitalised, listed

from ..board.cluster import change_planet
from ..board.pieces import Battle, BattleId, Planet, Stage
from ..state import DallaranState, News


class BattleJoined(News, frozen=True, tag="battle_joined"):
    battle: Battle

    def change(self, state: DallaranState) -> DallaranState:
        return state.with_now(battles={**state.now.battles, self.battle.id: self.battle})

    def describe(self, name: Namer) -> str:
        battle = self.battle
        attackers = listed(map(name, battle.attackers))
        if battle.planet and battle.defender:
            return f"{name(battle.defender)} will defend {battle.planet.name} against {attackers}."
        if battle.planet:
            return f"{attackers} will fight an Explore battle for {battle.planet.name}."
        if battle.defender:
            return f"{attackers} will raid {name(battle.defender)}."
        return f"The final battle is on. Deployment is picked in this order: {attackers or 'none'}."


class BattleEnded(News, frozen=True, tag="battle_ended"):
    battle: Battle
    """With its result."""

    def change(self, state: DallaranState) -> DallaranState:
        return state.with_now(battles={**state.now.battles, self.battle.id: self.battle})

    def describe(self, name: Namer) -> str:
        return result_in_words(self.battle, name)


class SideWithdrew(News, frozen=True, tag="side_withdrew"):
    battle: Battle
    seat: SeatId

    def change(self, state: DallaranState) -> DallaranState:
        attackers = tuple(seat for seat in self.battle.attackers if seat != self.seat)
        return state.with_battle(self.battle.id, attackers=attackers)

    def describe(self, name: Namer) -> str:
        return f"{name(self.seat)} is out of {self.battle.title(name)}, which goes on."


def result_in_words(battle: Battle, name: Namer) -> str:
    title = battle.title(name)
    if battle.stage == "ceded" and battle.planet and battle.defender:
        invaders = listed(map(name, battle.attackers))
        return f"{name(battle.defender)} ceded {battle.planet.name} to {invaders}."
    if battle.winner and battle.kind == "raid" and battle.stage != "forfeited":
        raider, target = map(name, battle.sides)
        repulsed = battle.winner == battle.defender
        return f"{target} repulsed {raider}." if repulsed else f"{raider} raided {target} and won."
    if battle.winner:
        won = f"{name(battle.winner)} won {title}"
        return won + (" by forfeit." if battle.stage == "forfeited" else ".")
    ending = {"void": "is void, and counts as a draw", "called_off": "is called off"}
    return f"{capitalised(title)} {ending.get(battle.stage, 'was a draw')}."


def join(turn: Turn[DallaranState], **details: Any) -> Battle:
    now = turn.state.now
    battle = Battle(BattleId(f"{now.number}-{len(now.battles) + 1}"), **details)
    turn.emit(BattleJoined(battle))
    return battle


def with_result(battle: Battle, stage: Stage, winner: SeatId | None) -> Battle:
    """The battle once it has ended so. It depends on no other battle's result (A4)."""
    ended = replace(battle, stage=stage, winner=winner, dispute=None)
    return replace(ended, aftermath=battle.planet and _aftermath(ended, battle.planet))


def _aftermath(battle: Battle, planet: Planet) -> Planet:
    if battle.took_planet:
        return planet.handed_to(battle.winner)
    return planet.razed() if battle.winner in battle.attackers else planet


def end(
    turn: Turn[DallaranState],
    battle: Battle,
    stage: Stage,
    winner: SeatId | None = None,
    reporter: SeatId | None = None,
) -> None:
    turn.emit(BattleEnded(replace(with_result(battle, stage, winner), reporter=reporter)))
    if battle.planet:
        ended, planet = turn.state.battle(battle.id), turn.state.planets[battle.planet.id]
        change_planet(turn, _aftermath(ended, planet), "battle")
