"""Picking a first planet: everyone before round 1, and a late joiner before their first (A9)."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..board.cluster import change_planet
from ..board.pieces import PlanetId, Score
from ..rounds.scoring import count
from ..state import DallaranState, News
from .sealing import call_for_orders


class DraftOrdered(News, frozen=True, tag="draft_ordered"):
    seats: tuple[SeatId, ...]

    def change(self, state: DallaranState) -> DallaranState:
        others = tuple(seat for seat in state.newcomers if seat not in self.seats)
        return replace(state, newcomers=others + self.seats)

    def describe(self, name: Namer) -> str:
        return f"Planets are picked in this order: {listed(map(name, self.seats))}."


class ArmyArrived(Public[DallaranState], frozen=True, tag="army_arrived"):
    seat: SeatId
    landless: bool

    def apply(self, state: DallaranState) -> DallaranState:
        return replace(state, newcomers=tuple(s for s in state.newcomers if s != self.seat))

    def describe(self, name: Namer) -> str:
        return f"No planet is free, so {name(self.seat)} starts with none." if self.landless else ""


class FirstScoresCounted(Public[DallaranState], frozen=True, tag="first_scores_counted"):
    """Newcomers need a score for the order of their first reveal (A16)."""

    scores: Mapping[SeatId, Score]

    def apply(self, state: DallaranState) -> DallaranState:
        return replace(state, scores={**state.scores, **self.scores})

    def describe(self, name: Namer) -> str:
        return ""


def picker(state: DallaranState) -> SeatId | None:
    return next(filter(state.is_active, state.newcomers), None) if state.phase == "draft" else None


def roll_for_order(turn: Turn[DallaranState]) -> None:
    if landless := [seat for seat in turn.state.active if not turn.state.held_by(seat)]:
        turn.emit(DraftOrdered(tuple(turn.roll_off(landless, "first pick of the planets"))))


def advance(turn: Turn[DallaranState]) -> None:
    while seat := picker(turn.state):
        held = turn.state.held_by(seat)
        if not held and turn.state.held_by(None):
            return
        turn.emit(ArmyArrived(seat, landless=not held))
    state = turn.state
    if unscored := [seat for seat in state.active if seat not in state.scores]:
        turn.emit(FirstScoresCounted(count(state, unscored)))
    call_for_orders(turn)


class PickPlanet(Command[DallaranState], frozen=True):
    planet: PlanetId

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if viewer.seat == picker(state):
            free = state.planet_choices(state.held_by(None))
            planet = Field("planet", "Planet", free, example=free[0].value)
            yield Action(cls, "due", "Pick your first planet", fields=[planet])

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        ensure(state.out_of_phase("draft", "Planets are picked"))
        planet, seat = state.planet(self.planet), picker(state)
        if seat and seat != turn.seat:
            raise Refusal("not_your_turn", f"It is for {state.name_of(seat)} to pick.")
        if planet.holder:
            raise Refusal("planet_held", f"{state.name_of(planet.holder)} holds {planet.name}.")
        change_planet(turn, planet.handed_to(turn.seat), "pick")


class PickSkipped(Public[DallaranState], frozen=True, tag="pick_skipped"):
    seat: SeatId

    def describe(self, name: Namer) -> str:
        return f"The arbitrator had a planet drawn at random for {name(self.seat)}."


class SkipPick(Command[DallaranState], frozen=True):
    by = "arbitrator"
    tool = True

    player: SeatId

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if seat := picker(state):
            label = f"Give {state.name_of(seat)} a planet at random"
            yield Action(cls, "tool", label, {"player": seat})

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        if self.player != picker(state):
            raise Refusal("not_awaited", f"{state.seat(self.player).name} is not picking now.")
        turn.emit(PickSkipped(self.player))
        change_planet(turn, turn.dice.pick(state.held_by(None)).handed_to(self.player), "pick")
