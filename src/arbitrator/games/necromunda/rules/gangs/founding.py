"""Founding a gang, and its details."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Figure, Label
from arbitrator.engine.mappings import without
from arbitrator.engine.roster import AddPlayer, SeatRemoved
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..state import N, NecromundaState
from .figures import Reputation, enter
from .gang import Gang, Line
from .ledger import book

Link = Annotated[str, Meta(max_length=500, pattern=r"^https?://\S+$|^$")]


class GangFounded(Public[NecromundaState], frozen=True, tag="gang_founded"):
    gang: Gang

    def apply(self, state: NecromundaState) -> NecromundaState:
        gang = self.gang.with_figures(self.gang.figures)
        gang = replace(gang, confirmed=gang.as_of(state.round))
        return replace(state, gangs={**state.gangs, gang.id: gang})

    def describe(self, name: Namer) -> str:
        return ""


class GangDisbanded(Public[NecromundaState], frozen=True, tag="gang_disbanded"):
    gang: SeatId

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, gangs=without(state.gangs, self.gang))

    def describe(self, name: Namer) -> str:
        return ""


class GangDescribed(Public[NecromundaState], frozen=True, tag="gang_described"):
    gang: SeatId
    faction: str
    outlaw: bool
    vehicles: bool
    real_dice: bool
    link: str

    def apply(self, state: NecromundaState) -> NecromundaState:
        seat = replace(state.seats[self.gang], faction=self.faction)
        return replace(state, seats={**state.seats, self.gang: seat}).with_gang(
            self.gang,
            outlaw=self.outlaw,
            vehicles=self.vehicles,
            real_dice=self.real_dice,
            link=self.link,
        )

    def describe(self, name: Namer) -> str:
        details = [
            self.faction,
            "Outlaw" if self.outlaw else "Law-abiding",
            "with vehicles" if self.vehicles else "",
            "rolling income on real dice" if self.real_dice else "",
        ]
        return f"{name(self.gang)} updated their details: {', '.join(filter(None, details))}."


class AddGang(AddPlayer[N], frozen=True, tag="add_player"):
    rating: Figure | None = None
    credits: Figure = 0
    wealth: Figure | None = None
    reputation: Reputation | None = None
    outlaw: bool = False
    grant: Figure = 0
    """Credits to help a late joiner catch up (C9)."""

    @classmethod
    def fields(cls, state: N) -> Sequence[Field]:
        grant = Field("grant", "Grant of credits", hint="To help them catch up. The log shows it.")
        return [
            Field("player", "Player"),
            Field("faction", "House or gang type", suggestions=state.tables.gang_type_names),
            Field("rating", "Gang Rating", default=state.settings.founding_budget),
            *([grant] if state.status == "running" else []),
        ]

    def enrol(self, turn: Turn[N], seat: SeatId) -> None:
        rating = turn.state.settings.founding_budget if self.rating is None else self.rating
        figures = {
            "rating": rating,
            "credits": self.credits,
            "wealth": rating + self.credits if self.wealth is None else self.wealth,
            "reputation": 1,
            "rated_in_cycle": turn.state.round,
        }
        turn.emit(GangFounded(Gang(seat, figures, self.outlaw, joined=turn.state.round)))
        if self.reputation:  # A typed figure includes the bonuses that founding has just added.
            enter(turn, seat, {"reputation": self.reputation})
        book(turn, [Line(seat, "credits", self.grant, "a newcomer's grant")])


class DescribeGang(Command[NecromundaState], frozen=True):
    during = ("setup", "running")
    tool = True

    faction: Label | UnsetType | None = UNSET
    outlaw: bool | UnsetType = UNSET
    vehicles: bool | UnsetType = UNSET
    real_dice: bool | UnsetType = UNSET
    link: Link | UnsetType | None = UNSET

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        gang = state.gangs[viewer.mover]
        faction, known = state.seats[gang.id].faction, state.tables.gang_type_names
        alignments = [Choice(False, "Law-abiding"), Choice(True, "Outlaw")]
        fields = [
            Field("faction", "House or gang type", default=faction, suggestions=known),
            Field("outlaw", "Alignment", alignments, gang.outlaw),
            Field("vehicles", "We have vehicles", default=gang.vehicles),
            Field("real_dice", "We roll income on real dice", default=gang.real_dice),
            Field("link", "Link to the gang's list", default=gang.link),
        ]
        yield Action(cls, "tool", "Update details", fields=fields)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        turn.emit(replace(described(turn.state, turn.seat), **self.edits(*self.__struct_fields__)))


def described(state: NecromundaState, seat: SeatId) -> GangDescribed:
    """The gang's details as they stand."""
    gang, faction = state.gangs[seat], state.seats[seat].faction
    return GangDescribed(seat, faction, gang.outlaw, gang.vehicles, gang.real_dice, gang.link)


def disband(turn: Turn[NecromundaState], removed: SeatRemoved) -> None:
    turn.emit(GangDisbanded(removed.seat))
