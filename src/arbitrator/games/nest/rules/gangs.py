"""Gangs coming to the table, bottling and leaving it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from arbitrator.engine import roster
from arbitrator.engine.actions import Action, Field, seat_choices
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import MAX_FIGHTERS, Label, Name
from arbitrator.engine.mappings import without
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from .fighters import enlist, off_table
from .loot import CasketDropped
from .state import Gang, NestState
from .steps import Step

MAX_GANGS: Final = 4
MAX_RATING: Final = 10_000
USUAL_RATING: Final = 1000

Rating = Annotated[int, Meta(ge=0, le=MAX_RATING)]


class GangArrived(Public[NestState], frozen=True, tag="gang_arrived"):
    gang: Gang

    def apply(self, state: NestState) -> NestState:
        return replace(state, gangs={**state.gangs, self.gang.id: self.gang})

    def describe(self, name: Namer) -> str:
        return ""


class GangWithdrawn(Public[NestState], frozen=True, tag="gang_withdrawn"):
    gang: SeatId

    def apply(self, state: NestState) -> NestState:
        return replace(
            state,
            gangs=without(state.gangs, self.gang),
            fighters={id_: f for id_, f in state.fighters.items() if f.gang != self.gang},
            order=(),
        )

    def describe(self, name: Namer) -> str:
        return ""


class CrewValued(Public[NestState], frozen=True, tag="crew_valued"):
    gang: SeatId
    rating: int

    def apply(self, state: NestState) -> NestState:
        return state.with_gang(self.gang, rating=self.rating)

    def describe(self, name: Namer) -> str:
        return f"{name(self.gang)} will field a crew of {self.rating:,} points."


class GangBottled(Public[NestState], frozen=True, tag="gang_bottled"):
    gang: SeatId

    def apply(self, state: NestState) -> NestState:
        return state.with_gang(self.gang, bottled=True)

    def describe(self, name: Namer) -> str:
        return f"{name(self.gang)} bottled out."


class GangLeft(Public[NestState], frozen=True, tag="gang_left"):
    gang: SeatId

    def apply(self, state: NestState) -> NestState:
        at_nest = tuple(f for f in state.at_nest if state.fighters[f].gang != self.gang)
        return replace(state.with_gang(self.gang, on_table=False), at_nest=at_nest)

    def describe(self, name: Namer) -> str:
        return f"{name(self.gang)} has no fighters left on the table."


class Recruit(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    leader: bool = False
    listed_as: Label = ""


class AddGang(roster.AddPlayer[NestState], frozen=True, tag="add_player"):
    rating: Rating = USUAL_RATING
    first_encounter: bool = True
    fighters: Annotated[tuple[Recruit, ...], Meta(max_length=MAX_FIGHTERS)] = ()

    @classmethod
    def most_players(cls, state: NestState) -> int:
        return MAX_GANGS

    @classmethod
    def objection(cls, state: NestState) -> Refusal | None:
        if state.ending:
            return Refusal("finished", "Play is over.")
        return _fixed_by_campaign(state) or super().objection(state)

    @classmethod
    def fields(cls, state: NestState) -> Sequence[Field]:
        return [*super().fields(state), Field("rating", "Crew's points", default=USUAL_RATING)]

    def enrol(self, turn: Turn[NestState], seat: SeatId) -> None:
        turn.emit(GangArrived(Gang(seat, self.rating, self.first_encounter)))
        leader = next((recruit for recruit in self.fighters if recruit.leader), None)
        for recruit in self.fighters:
            enlist(turn, seat, recruit.name, leader=recruit is leader, listed_as=recruit.listed_as)
        if not self.fighters:
            enlist(turn, seat, "Leader", leader=True)


class RemovePlayer(roster.RemovePlayer[NestState], frozen=True):
    @classmethod
    def barred(cls, state: NestState, viewer: Viewer) -> Refusal | None:
        return super().barred(state, viewer) or _fixed_by_campaign(state)

    def decide(self, turn: Turn[NestState]) -> None:
        super().decide(turn)
        turn.emit(GangWithdrawn(self.player))


def _fixed_by_campaign(state: NestState) -> Refusal | None:
    if state.parent:
        return Refusal("fixed_gangs", f"The gangs are those of the battle in {state.parent.name}.")
    return None


class ValueCrew(Step, frozen=True):
    during = ("setup",)
    phases = ("setup",)
    tool = True
    timeless = True

    gang: SeatId
    rating: Rating

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        for gang in state.gangs.values():
            points = Field("rating", f"Points of {state.name_of(gang.id)}", default=gang.rating)
            yield Action(cls, "tool", "Change the crew's points", {"gang": gang.id}, [points])

    def decide(self, turn: Turn[NestState]) -> None:
        turn.emit(CrewValued(turn.state.gang(self.gang).id, self.rating))


def _which(state: NestState, viewer: Viewer, gangs: list[SeatId]) -> Field:
    own = viewer.seat if viewer.seat in gangs else gangs[0]
    return Field("gang", "Gang", seat_choices(state, gangs), example=own)


class BottleOut(Step, frozen=True):
    """Records that a gang has bottled. It fights on until its last fighter has fled."""

    timeless = True

    gang: SeatId

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if gangs := [gang for gang in state.present if not state.gangs[gang].bottled]:
            fields = [_which(state, viewer, gangs)]
            yield Action(cls, "optional", "Bottle out: −1 Reputation", fields=fields)

    def decide(self, turn: Turn[NestState]) -> None:
        ensure(off_table(turn.state, self.gang))
        if turn.state.gangs[self.gang].bottled:
            raise Refusal("no_change", f"{turn.state.name_of(self.gang)} has already bottled out.")
        turn.emit(GangBottled(self.gang))


class LeaveTable(Step, frozen=True):
    timeless = True

    gang: SeatId
    with_loot: bool = False

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        fields = [
            _which(state, viewer, state.present),
            Field("with_loot", "They carried their caskets off", default=False),
        ]
        yield Action(cls, "optional", "Leave the table: no fighters left", fields=fields)

    def decide(self, turn: Turn[NestState]) -> None:
        state = turn.state
        ensure(off_table(state, self.gang))
        turn.emit(GangLeft(self.gang))
        for casket in state.caskets.values():
            carrier = casket.carrier and state.fighters[casket.carrier]
            if carrier and carrier.gang == self.gang and not self.with_loot:
                turn.emit(CasketDropped(casket.id, carrier))
