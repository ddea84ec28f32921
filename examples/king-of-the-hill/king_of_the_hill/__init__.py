"""King of the Hill: the winner of each bout stays on, and the first to enough wins is champion."""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field, seat_choices
from arbitrator.engine.calendar import MoveDeadline, Schedule, open_round
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.lifecycle import Finished, Start
from arbitrator.engine.limits import Name
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.roster import AddPlayer
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.state import State, Tables
from arbitrator.engine.turn import Turn
from arbitrator.engine.views import View, outline


class HillSettings(Schedule, frozen=True, kw_only=True):
    wins_needed: Annotated[int, Meta(title="Wins that end the campaign", ge=1, le=100)] = 3


class HillTables(Tables, frozen=True, kw_only=True):
    missions: Annotated[tuple[Name, ...], Meta(min_length=6, max_length=6)]


class Bout(Struct, frozen=True):
    king: SeatId
    challenger: SeatId
    mission: str


class Hill(State, frozen=True, kw_only=True):
    round_word: ClassVar[str] = "round"

    settings: HillSettings
    tables: HillTables
    bout: Bout | None = None
    winners: tuple[SeatId, ...] = ()
    last_fought: Mapping[SeatId, int] = {}


class BoutCalled(Public[Hill], frozen=True, tag="bout_called"):
    bout: Bout

    def apply(self, state: Hill) -> Hill:
        fought = dict.fromkeys((self.bout.king, self.bout.challenger), state.round)
        return replace(state, bout=self.bout, last_fought={**state.last_fought, **fought})

    def describe(self, name: Namer) -> str:
        bout = self.bout
        return f"{name(bout.challenger)} challenges {name(bout.king)}: {bout.mission}."


class BoutWon(Public[Hill], frozen=True, tag="bout_won"):
    winner: SeatId

    def apply(self, state: Hill) -> Hill:
        return replace(state, bout=None, winners=(*state.winners, self.winner))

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
    if max(map(state.winners.count, state.seats)) >= state.settings.wins_needed:
        turn.emit(Finished())
        return
    king = state.winners[-1] if state.winners else turn.roll_off(state.active, "first king")[0]
    waiting = (seat for seat in state.active if seat != king)
    challenger = min(waiting, key=lambda seat: state.last_fought.get(seat, 0))
    open_round(turn, state.settings, "bout", f"Round {state.round + 1}")
    mission = state.tables.missions[turn.roll("D6", "Mission").total - 1]
    turn.emit(BoutCalled(Bout(king, challenger, mission)))


def view(state: Hill, viewer: Viewer) -> View:
    board = {"bout": state.bout}
    return View(**outline(state, state.winners.count), awaited=awaited(state), board=board)


RULES = RuleSet(
    id="hill",
    name="King of the Hill",
    summary="The winner of each bout stays on, for any game and any number of players.",
    state=Hill,
    tables=files(__name__) / "tables.toml",
    join=AddPlayer,
    commands=(Start, ReportBout, MoveDeadline),
    events=(BoutCalled, BoutWon),
    settle=settle,
    awaited=awaited,
    view=view,
)
