"""How a battle ends: fought, forfeited or void. Each game reacts with its own prizes."""

from collections.abc import Mapping

from arbitrator.engine.events import Namer, Public
from arbitrator.engine.seats import SeatId
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from .battle import Battle, BattleId, Result
from .captives import rescuable
from .captures import settle_captives
from .challenges import refunded, unreceived
from .gang import Captive
from .ledger import book
from .rewards import rewards
from .state import NecromundaState


class BattleFought(Public[NecromundaState], frozen=True):
    battle: BattleId
    sides: tuple[SeatId, ...]
    result: Result
    reporter: SeatId | None
    holdings: Mapping[SeatId, tuple[str, ...]]
    freed: tuple[Captive, ...]
    amended: bool
    """An amendment moves the stake itself, since it may have changed hands again."""

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_closed(
            self.battle,
            stage="fought",
            result=self.result,
            reporter=self.reporter,
            freed=self.freed,
            dispute=None,
        )

    def describe(self, name: Namer) -> str:
        return outcome_in_words(self.sides, self.result, name)


class BattleVoided(Public[NecromundaState], frozen=True):
    battle: BattleId
    sides: tuple[SeatId, ...]

    def apply(self, state: NecromundaState) -> NecromundaState:
        battle = state.open.get(self.battle)
        if battle and battle.kind in ("challenge", "rescue"):
            state = refunded(unreceived(state, battle), battle)
        return state.with_closed(self.battle, stage="void", result=None, dispute=None, freed=())

    def describe(self, name: Namer) -> str:
        return f"The battle of {listed(map(name, self.sides))} is void."


class BattleForfeited(Public[NecromundaState], frozen=True):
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
    state = turn.state
    amended = battle.id not in state.open
    holdings = battle.holdings if amended else {gang: state.holdings(gang) for gang in battle.sides}
    freed = tuple(captive for captive in freeable(state, battle) if captive.id in result.freed)
    turn.emit(BattleFought(battle.id, battle.sides, result, reporter, holdings, freed, amended))
    if battle.counts:
        settle_captives(turn, battle, result)


def freeable(state: NecromundaState, battle: Battle) -> list[Captive]:
    """Those whom a report can name as freed. An old rescue cannot free a later captive."""
    held = rescuable(state, battle)
    if battle.id not in state.open:
        held = [captive for captive in held if int(captive.battle) < int(battle.id)]
    return [*held, *battle.freed]


def reward(turn: Turn[NecromundaState], fought: BattleFought) -> None:
    battle = turn.state.closed[fought.battle]
    if battle.counts:
        book(turn, rewards(turn, battle, fought.result), battle.id)
