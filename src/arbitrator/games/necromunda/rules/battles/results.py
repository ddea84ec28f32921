"""How a battle ends: fought, forfeited or void. Each game reacts with its own prizes."""

from typing import Generic

from msgspec.structs import replace

from arbitrator.engine.actions import Choice
from arbitrator.engine.battles import endings
from arbitrator.engine.battles.results import FORFEIT, VOID
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..captives.taking import settle_captives, settle_concession
from ..challenges.issuing import refunded
from ..gangs.ledger import book
from ..state import NecromundaState
from .battle import Battle, BattleId, R, Result
from .rewards import rewards


class BattleFought(Public[NecromundaState], Generic[R], frozen=True, tag="battle_fought"):
    battle: BattleId
    sides: tuple[SeatId, ...]
    result: Result[R]
    reporter: SeatId | None

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_closed(
            self.battle, stage="fought", result=self.result, reporter=self.reporter, dispute=None
        )

    def describe(self, name: Namer) -> str:
        return outcome_in_words(self.sides, self.result, name)


class BattleVoided(Public[NecromundaState], frozen=True, tag="battle_voided"):
    battle: BattleId
    sides: tuple[SeatId, ...]

    def apply(self, state: NecromundaState) -> NecromundaState:
        battle = state.open.get(self.battle)
        if battle and battle.kind in ("challenge", "rescue"):
            state = refunded(state, battle)
        return state.with_closed(self.battle, stage="void", result=None, dispute=None)

    def describe(self, name: Namer) -> str:
        return f"The battle of {listed(map(name, self.sides))} is void."


class BattleForfeited(Public[NecromundaState], frozen=True, tag="battle_forfeited"):
    battle: BattleId
    winner: SeatId
    loser: SeatId

    def apply(self, state: NecromundaState) -> NecromundaState:
        result = Result((self.winner,))
        return state.with_closed(self.battle, stage="forfeited", result=result, dispute=None)

    def describe(self, name: Namer) -> str:
        return f"{name(self.loser)} forfeited their battle with {name(self.winner)}."


def outcome_in_words(sides: tuple[SeatId, ...], result: Result, name: Namer) -> str:
    everyone = listed(map(name, sides))
    if not result.winners:
        return f"{everyone} {'drew' if result.draw else 'lost'}."
    losers = listed(name(side) for side in sides if side not in result.winners)
    winners = listed(map(name, result.winners))
    return f"{winners} beat {losers}." if losers else f"{winners} won."


def fight(
    turn: Turn[NecromundaState], battle: Battle, result: Result, reporter: SeatId | None
) -> None:
    """Record a result, with all that follows from it."""
    turn.emit(BattleFought(battle.id, battle.sides, result, reporter))
    if battle.counts:
        settle_captives(turn, battle, result)


def forfeits(state: NecromundaState, battle: Battle) -> list[Choice]:
    """A side battle has none. Each shows the emblem of the gang that gives up."""
    choices = endings.forfeits(state, battle) if battle.counts else []
    return [replace(choice, seat=gang) for choice, gang in zip(choices, battle.sides, strict=False)]


def end_unfought(turn: Turn[NecromundaState], battle: Battle, how: str) -> None:
    """`how` is `VOID`, or one of the battle's `forfeits`."""
    if how == VOID:
        turn.emit(BattleVoided(battle.id, battle.sides))
        if battle.counts:
            settle_captives(turn, battle, Result(()))
    else:
        loser = SeatId(how.removeprefix(FORFEIT))
        turn.emit(BattleForfeited(battle.id, battle.enemies(loser)[0], loser))
        settle_concession(turn, battle)


def reward(turn: Turn[NecromundaState], fought: BattleFought) -> None:
    battle = turn.state.closed[fought.battle]
    if battle.counts:
        book(turn, rewards(turn, battle, fought.result), battle.id)
