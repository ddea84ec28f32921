"""Keeping a gang's figures up to date (N1). Wealth follows from the others."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field, Kind, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import MAX_FIGURE, Count, Figure
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import capitalised, counted, listed

from ..state import NecromundaState
from .gang import FIGURES, STASH, Gang
from .ledger import floor, unknown_figure

Reputation = Annotated[int, Meta(ge=1, le=MAX_FIGURE)]

_TYPED: Final = ("rating", "credits", "wealth", "reputation", "dome_runners")


class FiguresEntered(Public[NecromundaState], frozen=True, tag="figures_entered"):
    gang: SeatId
    figures: dict[str, int]
    by_arbitrator: bool = False
    wealth_instead: int | None = None
    """What Wealth comes to, if the one that was typed is too low."""

    def apply(self, state: NecromundaState) -> NecromundaState:
        before = state.gangs[self.gang]
        gang = before.with_figures(self.figures)
        if "rating" in self.figures:
            gang = gang.with_figures({"rated_in_cycle": state.round})
        if gang.figure("rating") != before.figure("rating"):
            gang = replace(gang, rated_at=(len(state.closed),))
        if self.figures.keys() >= {"rating", "credits"}:
            gang = replace(gang, confirmed=gang.as_of(state.round))
        if "reputation" in self.figures:
            gang = replace(gang, reputation_typed=True)
        return replace(state, gangs={**state.gangs, gang.id: gang})

    def describe(self, name: Namer) -> str:
        figures = listed(
            f"{FIGURES.get(key, key)} {value:,}" for key, value in self.figures.items()
        )
        entered = f"{name(self.gang)} entered {figures}."
        if self.by_arbitrator:
            entered = f"The arbitrator entered {figures} for {name(self.gang)}."
        if self.wealth_instead is None:
            return entered
        return f"{entered} Wealth includes rating and credits, so it is {self.wealth_instead:,}."


class WealthKept(Public[NecromundaState], frozen=True, tag="wealth_kept"):
    """A campaign that ended when Wealth was worked out another way keeps its Triumphs."""

    wealth: Mapping[SeatId, int]

    def apply(self, state: NecromundaState) -> NecromundaState:
        gangs = {}
        for gang in state.gangs.values():
            offset = self.wealth[gang.id] - sum(map(gang.figure, ("rating", "credits", STASH)))
            gangs[gang.id] = replace(gang, wealth_offset=offset).with_figures({})
        return replace(state, gangs=gangs)

    def describe(self, name: Namer) -> str:
        return ""


def enter(
    turn: Turn[NecromundaState],
    gang: SeatId,
    figures: Mapping[str, int],
    *,
    by_arbitrator: bool = False,
) -> None:
    """Record figures that were typed or imported, none below its floor."""
    if not figures:
        raise Refusal("no_change", "Fill in at least one figure.")
    floored = {key: max(value, floor(key)) for key, value in figures.items()}
    wealth = turn.state.gangs[gang].with_figures(floored).figure("wealth")
    instead = wealth if floored.get("wealth", wealth) != wealth else None
    turn.emit(FiguresEntered(gang, floored, by_arbitrator, instead))


def owing_final_figures(state: NecromundaState) -> list[SeatId]:
    """The gangs whose rating and credits a Triumph waits for, once they have done fighting."""
    if state.queue.waiting or not state.may_end_with_this_cycle():
        return []
    busy = {gang for battle in state.open.values() for gang in battle.sides}
    return [gang for gang in unconfirmed_wealth(state) if gang not in busy]


def unconfirmed_wealth(state: NecromundaState) -> list[SeatId]:
    """If a Triumph counts Wealth: those who have not confirmed it this cycle, since they fought."""
    if not any("wealth" in triumph.figures for triumph in state.tables.triumphs):
        return []
    gangs = (state.gangs[gang] for gang in state.active)
    return [gang.id for gang in gangs if gang.confirmed != gang.as_of(state.round)]


class ConfirmFigures(Command[NecromundaState], frozen=True):
    """Gives a gang's rating and credits together, since Wealth is right only if both are."""

    rating: Figure
    credits: Figure
    shown: tuple[int, int] | None = None
    """What the form was filled in with, so that one left open cannot undo what came since."""

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        gang = state.gangs[viewer.mover]
        fields = [
            Field("rating", "Gang Rating", default=gang.figure("rating")),
            Field("credits", "Credits", default=gang.figure("credits")),
        ]
        final = gang.id in owing_final_figures(state)
        kind: Kind = "due" if final else "tool"
        label = f"Confirm your {'final ' if final else ''}rating and credits"
        hint = "Wealth is these and your Stash, and a Triumph goes by it." if final else ""
        yield Action(cls, kind, label, {"shown": [field.default for field in fields]}, fields, hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        rating, credits = map(turn.state.gangs[turn.seat].figure, ("rating", "credits"))
        if self.shown not in (None, (rating, credits)):
            now = f"a rating of {rating:,} and {counted(credits, 'credit')}"
            raise Refusal("stale", f"The gang's figures have changed to {now}. Check them again.")
        enter(turn, turn.seat, {"rating": self.rating, "credits": self.credits})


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
        gang = state.gangs[viewer.mover]
        fields = [_blank_field(gang, figure) for figure in _TYPED]
        fields += [
            Field(f"resources.{resource}", resource, hint=f"Now {gang.figure(resource):,}.")
            for resource in state.tables.resources
        ]
        hint = "Fill in what has changed. Reputation includes territory bonuses."
        yield Action(cls, "tool", "Update figures", {}, fields, hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        typed = {name: value for name in _TYPED if (value := getattr(self, name)) is not None}
        ensure(unknown_figure(self.resources, turn.state.tables.resources))
        enter(turn, turn.seat, {**typed, **self.resources})


def _blank_field(gang: Gang, figure: str) -> Field:
    """A field with no default, so that a form left open cannot overwrite a later payout."""
    hint = f"Now {gang.figure(figure):,}."
    if figure == "wealth":
        hint += " Type it only to set the value of your Stash."
    example = gang.figure(figure) if figure == "reputation" else None
    return Field(figure, capitalised(FIGURES[figure]), example=example, hint=hint)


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
                Field(f"figures.{key}", capitalised(name), example=0 if key == "battles" else None)
                for key, name in state.tables.figure_names.items()
            ]
            hint = "Fill in those that you have. Reputation includes territory bonuses."
            yield Action(cls, "tool", "Enter a gang's figures so far", fields=fields, hint=hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        turn.state.seat(self.gang)
        ensure(unknown_figure(self.figures, turn.state.tables.figure_names))
        enter(turn, self.gang, self.figures, by_arbitrator=True)
