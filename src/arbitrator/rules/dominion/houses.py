"""Which House a gang counts as, for the draw and for Enhanced Boons (D2)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.names import not_one_of
from arbitrator.engine.refusal import ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from .state import DominionState


class HouseRecognised(Public[DominionState], frozen=True, tag="house_recognised"):
    """A gang's type was looked up in the tables."""

    gang: SeatId
    house: str

    def apply(self, state: DominionState) -> DominionState:
        return replace(state, recognised_as={**state.recognised_as, self.gang: self.house})

    def describe(self, name: Namer) -> str:
        return ""


def recognise(turn: Turn[DominionState], gangs: Iterable[SeatId]) -> None:
    """Record what each gang's type counts as now, where that is news."""
    for gang in gangs:
        house = turn.state.tables.house_of(turn.state.seats[gang].faction)
        if house != turn.state.recognised_as.get(gang):
            turn.emit(HouseRecognised(gang, house))


class HouseAssigned(Public[DominionState], frozen=True, tag="house_assigned"):
    gang: SeatId
    house: str

    def apply(self, state: DominionState) -> DominionState:
        return replace(state, counts_as={**state.counts_as, self.gang: self.house})

    def describe(self, name: Namer) -> str:
        return f"{name(self.gang)} now counts as {self.house}."


class CountAsHouse(Command[DominionState], frozen=True):
    by = "arbitrator"
    during = ("setup", "running")
    tool = True

    gang: SeatId
    house: str

    @staticmethod
    def _houses(state: DominionState) -> list[str]:
        return [*state.tables.houses, "no House"]

    @classmethod
    def offers(cls, state: DominionState, viewer: Viewer) -> Iterable[Action]:
        if gangs := seat_choices(state, state.gangs):
            houses = [Choice(house, house) for house in cls._houses(state)]
            fields = [
                Field("gang", "Gang", gangs, example=gangs[0].value),
                Field("house", "Counts as", houses, example=houses[0].value),
            ]
            hint = "For the draw, and for Enhanced Boons."
            yield Action(cls, "tool", "Give a gang the boons of a House", fields=fields, hint=hint)

    def decide(self, turn: Turn[DominionState]) -> None:
        turn.state.seat(self.gang)
        ensure(not_one_of("House", self._houses(turn.state), self.house))
        turn.emit(HouseAssigned(self.gang, self.house))
