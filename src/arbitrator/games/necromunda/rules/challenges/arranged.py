"""Battles that use nobody's challenge: the arbitrator's (N10), and side battles (N11)."""

from collections.abc import Iterable
from typing import Annotated, Generic

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Name
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..battles.battle import Battle, Kind, R, Result, Stake
from ..battles.results import fight
from ..state import N, NecromundaState
from ..tables import Outcome
from .scenarios import NEST, as_known, choosable, settle_scenario


class BattleArranged(Public[NecromundaState], Generic[R], frozen=True, tag="battle_arranged"):
    battle: Battle[R]

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, open={**state.open, self.battle.id: self.battle})

    def describe(self, name: Namer) -> str:
        battle = self.battle
        gangs = listed(map(name, battle.sides))
        if not battle.counts:
            return f"{gangs} played a side battle, which earns nothing."
        stake = f", with {battle.stake.name} at stake" if battle.stake else ""
        return f"The arbitrator arranged a battle for {gangs}{stake}."


def arrange(
    turn: Turn[NecromundaState], kind: Kind, gangs: Iterable[SeatId], stake: Stake | None = None
) -> Battle:
    state, sides = turn.state, tuple(dict.fromkeys(gangs))
    for gang in sides:
        if state.seat(gang).presence != "active":
            raise Refusal("not_playing", f"{state.name_of(gang)} is not playing just now.")
    battle = Battle(state.next_battle, state.round, state.phase, kind, "accepted", sides, stake)
    turn.emit(BattleArranged(battle))
    return battle


class ArrangeBattle(Command[N], frozen=True):
    """A game with stakes subclasses it to name one."""

    by = "arbitrator"
    tool = True

    gangs: Annotated[tuple[SeatId, ...], Meta(min_length=1, max_length=8)]
    scenario: Name

    @classmethod
    def stake_fields(cls, state: N) -> list[Field]:
        return []

    def staked(self, state: N) -> Stake | None:
        return None

    @classmethod
    def offers(cls, state: N, viewer: Viewer) -> Iterable[Action]:
        if active := state.active:
            known, hint = choosable(state), "Any name will do. The game's own pay their rewards."
            fields = [
                Field("gangs", "Gangs", seat_choices(state, active), example=active[:3]),
                Field(
                    "scenario", "Scenario", example="A brawl", hint=hint, suggestions=(*known, NEST)
                ),
                *cls.stake_fields(state),
            ]
            hint = "For one to eight gangs. It uses nobody's challenge."
            yield Action(cls, "tool", "Arrange a battle", fields=fields, hint=hint)

    def decide(self, turn: Turn[N]) -> None:
        battle = arrange(turn, "arranged", self.gangs, self.staked(turn.state))
        settle_scenario(turn, battle, as_known(turn.state, self.scenario))


class LogSideBattle(Command[NecromundaState], frozen=True):
    tool = True

    opponent: SeatId
    outcome: Outcome

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        others = seat_choices(state, (gang for gang in state.active if gang != viewer.seat))
        if others and viewer.seat in state.active:
            outcomes = [
                Choice("win", "We won"),
                Choice("draw", "A draw"),
                Choice("loss", "We lost"),
            ]
            fields = [
                Field("opponent", "Opponent", others, example=others[0].value),
                Field("outcome", "Result", outcomes, example="win"),
            ]
            hint = "A game for fun: no stake, no income, and nothing towards a Triumph."
            yield Action(cls, "tool", "Log a side battle", fields=fields, hint=hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        if self.opponent == turn.seat:
            raise Refusal("own_gang", "A gang cannot fight itself.")
        battle = arrange(turn, "side", (turn.seat, self.opponent))
        winners = {"win": (turn.seat,), "draw": (), "loss": (self.opponent,)}[self.outcome]
        fight(turn, battle, Result(winners, self.outcome == "draw"), turn.seat)
