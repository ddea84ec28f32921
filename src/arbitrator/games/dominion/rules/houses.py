"""Which House a gang counts as, for the draw and for Enhanced Boons (D2)."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import not_one_of
from arbitrator.engine.refusal import ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from .state import DominionState
from .tables import DominionTables

NO_HOUSE: Final = "no House"


def for_boons(tables: DominionTables, house: str) -> str:
    """The House itself, or `NO_HOUSE` for a gang type that no card favours."""
    return house if house in tables.favoured else NO_HOUSE


class HouseRecognised(Public[DominionState], frozen=True, tag="house_recognised"):
    """A gang's type was looked up in the tables."""

    gang: SeatId
    house: str
    now_counts_as: str = ""
    """For the log, if this changes the gang's boons."""

    def apply(self, state: DominionState) -> DominionState:
        return replace(state, recognised_as={**state.recognised_as, self.gang: self.house})

    def describe(self, name: Namer) -> str:
        return _now_counts(name(self.gang), self.now_counts_as) if self.now_counts_as else ""


def _now_counts(gang: str, house: str) -> str:
    return f"{gang} now counts as {house}."


def recognise(turn: Turn[DominionState], gangs: Iterable[SeatId]) -> None:
    """Record what each gang's type counts as now, where that is news."""
    for gang in gangs:
        state, tables = turn.state, turn.state.tables
        was, house = state.recognised_as.get(gang), tables.house_of(state.seats[gang].faction)
        if house == was:
            continue
        now = for_boons(tables, house)
        matters = was is not None and gang not in state.counts_as and for_boons(tables, was) != now
        turn.emit(HouseRecognised(gang, house, now if matters else ""))


class Doubt(Struct, frozen=True):
    """Why a gang may be counted as the wrong House."""

    sentence: str
    likely_type: str | None
    """The gang type to save, if one is likely to put it right."""


def doubt_about(state: DominionState, gang: SeatId) -> Doubt | None:
    """Why the gang may be counted as the wrong House, unless the arbitrator has ruled on it."""
    tables, typed = state.tables, state.seats[gang].faction
    if not typed or gang in state.counts_as or state.has_left(gang):
        return None
    recorded = for_boons(tables, state.recognised_as[gang])
    known = tables.gang_type(typed)
    if not known:
        likely = tables.likely_gang_type(typed)
        guess = f" Is it {likely}?" if likely else ""
        return Doubt(
            f"“{typed}” is not a known gang type, and counts as {recorded}.{guess}", likely
        )
    # It may have been recorded before the tables knew this spelling.
    due = for_boons(tables, tables.house_of(typed))
    if due != recorded:
        return Doubt(f"“{typed}” should count as {due}, but still counts as {recorded}.", known)
    return None


class HouseAssigned(Public[DominionState], frozen=True, tag="house_assigned"):
    gang: SeatId
    house: str

    def apply(self, state: DominionState) -> DominionState:
        return replace(state, counts_as={**state.counts_as, self.gang: self.house})

    def describe(self, name: Namer) -> str:
        return _now_counts(name(self.gang), self.house)


class CountAsHouse(Command[DominionState], frozen=True):
    by = "arbitrator"
    during = ("setup", "running")
    tool = True

    gang: SeatId
    house: str

    @staticmethod
    def _houses(state: DominionState) -> list[str]:
        return [*state.tables.favoured, NO_HOUSE]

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
