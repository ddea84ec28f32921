"""Founding a gang, and keeping its figures up to date (N1)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Final

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import MAX_FIGURE, Count, Figure, Label
from arbitrator.engine.mappings import without
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.roster import AddPlayer, SeatRemoved
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import capitalised, listed

from .gang import FIGURES, Gang, Line
from .ledger import book, floor, unknown_figure
from .state import N, NecromundaState

Reputation = Annotated[int, Meta(ge=1, le=MAX_FIGURE)]
Link = Annotated[str, Meta(max_length=500, pattern=r"^https?://\S+$|^$")]

_TYPED: Final = ("rating", "credits", "wealth", "reputation", "dome_runners")


class GangFounded(Public[NecromundaState], frozen=True, tag="gang_founded"):
    gang: Gang

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, gangs={**state.gangs, self.gang.id: self.gang})

    def describe(self, name: Namer) -> str:
        return ""


class GangDisbanded(Public[NecromundaState], frozen=True, tag="gang_disbanded"):
    gang: SeatId

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, gangs=without(state.gangs, self.gang))

    def describe(self, name: Namer) -> str:
        return ""


class FiguresEntered(Public[NecromundaState], frozen=True, tag="figures_entered"):
    gang: SeatId
    figures: dict[str, int]
    by_arbitrator: bool = False

    def apply(self, state: NecromundaState) -> NecromundaState:
        figures = {**state.gangs[self.gang].figures, **self.figures}
        if "rating" in self.figures:
            figures["rated_in_cycle"] = state.round
        if "wealth" not in self.figures and self.figures.keys() & {"rating", "credits"}:
            # Wealth includes both. Credits that were not typed may have gone into the rating.
            shown = figures["rating"] + self.figures.get("credits", 0)
            figures["wealth"] = max(figures["wealth"], shown)
        typed = state.gangs[self.gang].reputation_typed or "reputation" in self.figures
        return state.with_gang(self.gang, figures=figures, reputation_typed=typed)

    def describe(self, name: Namer) -> str:
        figures = listed(
            f"{FIGURES.get(key, key)} {value:,}" for key, value in self.figures.items()
        )
        if self.by_arbitrator:
            return f"The arbitrator entered {figures} for {name(self.gang)}."
        return f"{name(self.gang)} entered {figures}."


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
            turn.emit(FiguresEntered(seat, {"reputation": self.reputation}))
        book(turn, [Line(seat, "credits", self.grant, "a newcomer's grant")])


class EnterFigures(Command[NecromundaState], frozen=True):
    during = ("setup", "running")
    tool = True

    rating: Figure | None = None
    credits: Figure | None = None
    wealth: Figure | None = None
    reputation: Reputation | None = None
    dome_runners: Count | None = None
    resources: Mapping[str, Figure] = {}
    """Whatever else the club tracks, by name."""

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        # The fields start empty, so a form left open cannot overwrite a payout made since.
        gang = state.gangs[viewer.mover]
        fields = [
            Field(
                figure,
                capitalised(FIGURES[figure]),
                example=gang.figure(figure) if figure == "reputation" else None,
                hint=f"Now {gang.figure(figure):,}.",
            )
            for figure in _TYPED
        ]
        fields += [
            Field(f"resources.{resource}", resource, hint=f"Now {gang.figure(resource):,}.")
            for resource in state.tables.resources
        ]
        hint = "Fill in what has changed. Reputation includes territory bonuses."
        yield Action(cls, "tool", "Update figures", {}, fields, hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        typed = {name: value for name in _TYPED if (value := getattr(self, name)) is not None}
        ensure(unknown_figure(self.resources, turn.state.tables.resources))
        typed |= self.resources
        if not typed:
            raise Refusal("no_change", "Fill in at least one figure.")
        turn.emit(FiguresEntered(turn.seat, typed))


class SetFigures(Command[NecromundaState], frozen=True):
    """For a campaign that began elsewhere: any of a gang's figures, tallies included."""

    by = "arbitrator"
    during = ("setup",)
    tool = True

    gang: SeatId
    figures: Mapping[str, Figure]
    """By the figure's own key, such as `battles`."""

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        if gangs := seat_choices(state, state.gangs):
            fields = [Field("gang", "Gang", gangs, example=gangs[0].value)] + [
                Field(
                    f"figures.{key}",
                    capitalised(name),
                    example=0 if key == "battles" else None,
                )
                for key, name in state.tables.figure_names.items()
            ]
            hint = "Fill in those that you have. Reputation includes territory bonuses."
            yield Action(cls, "tool", "Enter a gang's figures so far", fields=fields, hint=hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        turn.state.seat(self.gang)
        ensure(unknown_figure(self.figures, turn.state.tables.figure_names))
        if not self.figures:
            raise Refusal("no_change", "Fill in at least one figure.")
        figures = {key: max(value, floor(key)) for key, value in self.figures.items()}
        turn.emit(FiguresEntered(self.gang, figures, by_arbitrator=True))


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
