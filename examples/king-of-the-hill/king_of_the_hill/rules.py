"""The winner of each bout stays on, and the first to enough wins is champion."""

from collections.abc import Iterable
from importlib.resources import files
from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field, seat_choices
from arbitrator.engine.battles import simple
from arbitrator.engine.calendar import MoveDeadline, Schedule, open_round
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.lifecycle import Finished, Start
from arbitrator.engine.limits import Name
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.roster import AddPlayer
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.state import Tables
from arbitrator.engine.turn import Turn
from arbitrator.engine.views import outline


class HillSettings(Schedule, frozen=True, kw_only=True):
    wins_needed: Annotated[int, Meta(title="Wins that end the campaign", ge=1, le=100)] = 3


class HillTables(Tables, frozen=True, kw_only=True):
    missions: Annotated[tuple[Name, ...], Meta(min_length=6, max_length=6)]


class Bout(Struct, frozen=True):
    king: SeatId
    challenger: SeatId
    mission: str


class Hill(simple.SimpleState, frozen=True, kw_only=True):
    """Each bout is also one of the engine's battles, so it can be disputed and amended."""

    round_word: ClassVar[str] = "round"

    settings: HillSettings
    tables: HillTables
    bout: Bout | None = None

    @property
    def king(self) -> SeatId | None:
        """After a bout that is amended to a draw, its king stays on."""
        latest = self.battles.get(str(self.round))
        return (latest.winner or latest.sides[0]) if latest else None

    def last_fought(self, seat: SeatId) -> int:
        return max((bout.round for bout in self.battles.values() if seat in bout.sides), default=0)


class BoutCalled(Public[Hill], frozen=True, tag="bout_called"):
    bout: Bout

    def apply(self, state: Hill) -> Hill:
        sides = (self.bout.king, self.bout.challenger)
        battle = simple.Battle(str(state.round), state.round, sides, self.bout.mission)
        return replace(state, bout=self.bout, battles={**state.battles, battle.id: battle})

    def describe(self, name: Namer) -> str:
        bout = self.bout
        return f"{name(bout.challenger)} challenges {name(bout.king)}: {bout.mission}."


class BoutWon(Public[Hill], frozen=True, tag="bout_won"):
    winner: SeatId

    def apply(self, state: Hill) -> Hill:
        state = state.with_battle(str(state.round), stage="fought", winner=self.winner)
        return replace(state, bout=None)

    def describe(self, name: Namer) -> str:
        return f"{name(self.winner)} won, and holds the hill."


def awaited(state: Hill) -> dict[SeatId, str]:
    sides = (state.bout.king, state.bout.challenger) if state.bout else ()
    return dict.fromkeys(sides, "to fight and report")


class ReportBout(Command[Hill], frozen=True):
    winner: SeatId
    round: int
    """The round meant, so that both sides reporting at once do not settle the next bout too."""

    @classmethod
    def offers(cls, state: Hill, viewer: Viewer) -> Iterable[Action]:
        if viewer.seat in (sides := awaited(state)):
            winner = Field("winner", "Who won?", seat_choices(state, sides), example=viewer.seat)
            yield Action(cls, "due", "Report your bout", {"round": state.round}, [winner])

    def decide(self, turn: Turn[Hill]) -> None:
        if self.round != turn.state.round:
            raise Refusal("stale", f"It is round {turn.state.round}, not round {self.round}.")
        if not {turn.seat, self.winner} <= awaited(turn.state).keys():
            raise Refusal("not_a_side", "Only the two sides of a bout can report it or win it.")
        turn.emit(BoutWon(self.winner))


def settle(turn: Turn[Hill]) -> None:
    """Between bouts, end the campaign or call up whoever has waited longest."""
    state = turn.state
    if state.status != "running" or state.bout:
        return
    if max(map(state.wins, state.seats)) >= state.settings.wins_needed:
        turn.emit(Finished())
        return
    king = state.king or turn.roll_off(state.active, "first king")[0]
    waiting = (seat for seat in state.active if seat != king)
    challenger = min(waiting, key=state.last_fought)
    open_round(turn, state.settings, "bout", f"Round {state.round + 1}")
    mission = state.tables.missions[turn.roll("D6", "Mission").total - 1]
    turn.emit(BoutCalled(Bout(king, challenger, mission)))


def view(state: Hill, viewer: Viewer) -> simple.SimpleView:
    shared = outline(state, state.wins)
    board = {"bout": state.bout}
    return simple.SimpleView(**shared, awaited=awaited(state), board=board, battles=state.battles)


RULES = RuleSet(
    id="hill",
    name="King of the Hill",
    summary="The winner of each bout stays on, for any game and any number of players.",
    state=Hill,
    tables=files("king_of_the_hill") / "tables.toml",
    join=AddPlayer,
    commands=(Start, ReportBout, *simple.AFTER_A_RESULT, MoveDeadline),
    events=(BoutCalled, BoutWon, *simple.EVENTS),
    settle=settle,
    awaited=awaited,
    view=view,
)
