"""Armies: joining, and painted points (A16)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field, seat_choices
from arbitrator.engine.battles.results import Remark
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import MAX_SEATS, Figure, Label, Reason
from arbitrator.engine.refusal import Forbidden, Refusal, ensure
from arbitrator.engine.roster import AddPlayer
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted

from ..board.pieces import Army
from ..state import DallaranState
from .hunts import faction_choices, faction_named, usual_hunt


class ArmyMustered(Public[DallaranState], frozen=True, tag="army_mustered"):
    seat: SeatId
    army: Army

    def apply(self, state: DallaranState) -> DallaranState:
        armies = {**state.armies, self.seat: self.army}
        return replace(state, armies=armies, newcomers=(*state.newcomers, self.seat))

    def describe(self, name: Namer) -> str:
        painted = counted(self.army.painted, "painted point")
        how = " by default" if self.army.by_default else ""
        return f"{name(self.seat)} hunts the {self.army.hunts} artifact{how}, with {painted}."


class PaintedDeclared(Public[DallaranState], frozen=True, tag="painted_declared"):
    seat: SeatId
    was: int
    points: int

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_army(self.seat, painted=self.points)

    def describe(self, name: Namer) -> str:
        was = f" (before: {self.was:,})" if self.was != self.points else ""
        return f"{name(self.seat)} has {counted(self.points, 'painted point')}{was}."


class PaintedDisputed(Public[DallaranState], frozen=True, tag="painted_disputed"):
    seat: SeatId
    dispute: Remark | None
    """None once the arbitrator has ruled."""

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_army(self.seat, dispute=self.dispute)

    def describe(self, name: Namer) -> str:
        what = f"the painted points of {name(self.seat)}"
        if self.dispute:
            return f"{name(self.dispute.by)} disputed {what}: {self.dispute.text}"
        return f"That settles the dispute over {what}."


class AddArmy(AddPlayer[DallaranState], frozen=True, tag="add_player"):
    painted: Figure = 0
    hunts: Label = ""

    @classmethod
    def most_players(cls, state: DallaranState) -> int:
        left = len(state.seats) - len(state.remaining)
        return min(state.tables.planet_count + left, MAX_SEATS)

    @classmethod
    def objection(cls, state: DallaranState) -> Refusal | None:
        if state.phase == "finale":
            return Refusal("too_late", "The final battle has begun, so nobody else can join.")
        return super().objection(state)

    @classmethod
    def fields(cls, state: DallaranState) -> Sequence[Field]:
        hint = "Unless you pick one: your faction's, or else the one that fewest are after."
        known = state.tables.suggested_factions
        usual = super().fields(state)
        return [
            *(replace(f, suggestions=known) if f.name == "faction" else f for f in usual),
            Field("hunts", "Artifact to hunt", faction_choices(state), hint=hint),
            Field("painted", "Painted points", default=0),
        ]

    def enrol(self, turn: Turn[DallaranState], seat: SeatId) -> None:
        state = turn.state
        if self.hunts:
            hunts, by_default = faction_named(state, self.hunts), False
        else:
            hunts, by_default = usual_hunt(state, seat)
        turn.emit(ArmyMustered(seat, Army(hunts, self.painted, by_default=by_default)))


class DeclarePainted(Command[DallaranState], frozen=True):
    during = ("setup", "running")

    points: Figure

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        step, cap = state.settings.painted_step, state.settings.painted_cap
        hint = f"Each full {step} scores 1, up to {cap}, from the next wrap-up."
        painted = state.armies[viewer.mover].painted
        points = Field("points", "Painted points", default=painted)
        yield Action(cls, "optional", "Declare painted points", fields=[points], hint=hint)

    def decide(self, turn: Turn[DallaranState]) -> None:
        was = turn.state.armies[turn.seat].painted
        if self.points < was and not turn.actor.arbitrator:
            raise Forbidden(f"You have declared {was:,}. Only the arbitrator can lower that.")
        turn.emit(PaintedDeclared(turn.seat, was, self.points))


class DisputePainted(Command[DallaranState], frozen=True):
    during = ("setup", "running")
    tool = True

    player: SeatId
    reason: Reason

    @staticmethod
    def objection(state: DallaranState, by: SeatId, seat: SeatId) -> Refusal | None:
        army = state.armies[seat]
        if seat == by or not army.painted:
            return Refusal("nothing_to_dispute", "Pick a rival who has declared painted points.")
        if army.dispute:
            return Refusal("already_disputed", "That figure is already before the arbitrator.")
        return None

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if rivals := [s for s in state.remaining if not cls.objection(state, viewer.mover, s)]:
            who = Field("player", "Whose", seat_choices(state, rivals), example=rivals[0])
            why = Field("reason", "What is wrong?", example="Those tanks are only primed")
            hint = "This flags it for the arbitrator."
            yield Action(cls, "tool", "Dispute painted points", fields=[who, why], hint=hint)

    def decide(self, turn: Turn[DallaranState]) -> None:
        ensure(self.objection(turn.state, turn.seat, turn.state.player(self.player)))
        turn.emit(PaintedDisputed(self.player, Remark(turn.seat, self.reason)))
