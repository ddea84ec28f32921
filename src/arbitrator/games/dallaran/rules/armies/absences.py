"""Taking a player who pauses or retires out of the round (A9, C10)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine import roster
from arbitrator.engine.actions import Action
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.mappings import without
from arbitrator.engine.roster import PresenceChanged, SeatRemoved
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..battles import fighting
from ..board import cards
from ..board.cluster import change_planet
from ..orders import fronts, sealing
from ..state import DallaranState


class ArmyLeft(Public[DallaranState], frozen=True, tag="army_left"):
    """Its score no longer counts towards the end. Earlier rounds keep theirs."""

    seat: SeatId

    def apply(self, state: DallaranState) -> DallaranState:
        return replace(
            state,
            armies={seat: army for seat, army in state.armies.items() if seat in state.seats},
            newcomers=tuple(seat for seat in state.newcomers if seat != self.seat),
            scores=without(state.scores, self.seat),
        )

    def describe(self, name: Namer) -> str:
        return ""


class SetPresence(roster.SetPresence[DallaranState], frozen=True):
    """The round goes on without an absent player, which can reveal orders or draw a card."""

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        for action in super().offers(state, viewer):
            leaving = action.fixed["presence"] != "active"
            yield replace(action, warning=_leaving_warning(state) if leaving else "")


def _leaving_warning(state: DallaranState) -> str:
    if seat := sealing.last_to_order(state):
        follows = "the orders are revealed at once"
    elif seat := cards.joker_drawer(state):
        follows = "a card is drawn in place of their Joker"
    else:
        return ""
    return f"If it is {state.name_of(seat)}, {follows}, and that cannot be undone."


def withdraw(turn: Turn[DallaranState], change: PresenceChanged) -> None:
    seat = change.seat
    if change.presence == "active":
        return
    for battle in turn.state.now.open_battles:
        if seat not in battle.sides or battle.kind == "finale":
            continue
        if battle.stage == "reported":
            fighting.end(turn, battle, "fought", battle.winner, battle.reporter)
        elif seat == battle.defender or len(battle.sides) == 2:
            fighting.end(turn, battle, "void")
        else:
            turn.emit(fighting.SideWithdrew(battle, seat))
    for planet in turn.state.held_by(seat):
        fronts.lapse(turn, planet)
    if change.presence == "retired":
        leave(turn, change)


def leave(turn: Turn[DallaranState], event: PresenceChanged | SeatRemoved) -> None:
    """The planets go free, keep their cards and lose their buildings."""
    for planet in turn.state.held_by(event.seat):
        change_planet(turn, planet.handed_to(None), "leaving")
    turn.emit(ArmyLeft(event.seat))
