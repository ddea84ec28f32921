"""Revealing each wave of orders, and carrying them all out after the last (A4, A5)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted, listed

from ..board.cluster import change_planet
from ..board.pieces import BUILDINGS, Move, Order
from ..state import DallaranState, News, PhaseBegan
from .fronts import FrontChanged
from .sealing import illegal, ordering, unsealed


class OrdersClosed(News, frozen=True, tag="orders_closed"):
    missing: tuple[SeatId, ...]

    def describe(self, name: Namer) -> str:
        return f"The arbitrator closed orders without {listed(map(name, self.missing))}."


class OrderRevealed(News, frozen=True, tag="order_revealed"):
    move: Move
    place: str

    def change(self, state: DallaranState) -> DallaranState:
        return state.with_now(moves=(*state.now.moves, self.move))

    def describe(self, name: Namer) -> str:
        points = counted(self.move.score, "point")
        return (
            f"{name(self.move.seat)} ({points}) revealed: {self.move.order.in_words(self.place)}."
        )


class WaveRevealed(Public[DallaranState], frozen=True, tag="wave_revealed"):
    undoable = Undoable.NEVER

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_now(revealed=state.now.revealed + 1).with_secrets(orders={})

    def describe(self, name: Namer) -> str:
        return ""


class OrderFoiled(News, frozen=True, tag="order_foiled"):
    seat: SeatId
    why: str
    invader: SeatId | None = None

    def change(self, state: DallaranState) -> DallaranState:
        moves = (replace(m, foiled=True) if m.seat == self.seat else m for m in state.now.moves)
        return state.with_now(moves=tuple(moves))

    def describe(self, name: Namer) -> str:
        if self.invader:
            first = f"the invasion by {name(self.invader)} was revealed first"
            return f"{name(self.seat)} could not {self.why}: {first}."
        return f"The order of {name(self.seat)} lapsed. {self.why}"


def advance(turn: Turn[DallaranState]) -> None:
    while turn.state.now.revealed < len(turn.state.now.waves):
        if unsealed(turn.state):
            return
        _reveal_wave(turn)
    _carry_out(turn)


def _reveal_wave(turn: Turn[DallaranState]) -> None:
    state = turn.state
    for seat in turn.ranked(ordering(state), state.score, "who reveals first"):
        order = state.secrets.orders.get(seat, Order("hold"))
        place = state.planets[order.planet].name if order.planet else ""
        turn.emit(OrderRevealed(Move(seat, order, state.score(seat)), place))
    turn.emit(WaveRevealed())


def _carry_out(turn: Turn[DallaranState]) -> None:
    start = turn.state
    turn.emit(PhaseBegan("battle"))
    for move in start.now.moves:
        seat, order = move.seat, move.order
        if not order.planet:
            continue
        planet, earlier = turn.state.planets[order.planet], turn.state.now.fronts.get(order.planet)
        # The arbitrator may have changed the map, or paused a player, since the order was given.
        if not start.is_active(seat):
            turn.emit(OrderFoiled(seat, "They are not playing."))
        elif fault := illegal(start, seat, order):
            turn.emit(OrderFoiled(seat, fault.detail))
        elif order.kind not in BUILDINGS:
            turn.emit(FrontChanged(planet.id, (*(earlier or ()), seat)))
        elif earlier:
            turn.emit(OrderFoiled(seat, order.in_words(planet.name), earlier[0]))
        else:
            change_planet(turn, replace(planet, **{order.kind: True}), "building")


class CloseOrders(Command[DallaranState], frozen=True):
    by = "arbitrator"
    tool = True

    round: int | None = None
    wave: int | None = None
    """The wave meant, so that a page left open cannot close the next."""

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if missing := unsealed(state):
            fixed = {"round": state.round, "wave": state.now.revealed + 1}
            hint = f"{listed(map(state.name_of, missing))} will hold."
            warning = "Everyone sees the sealed orders, and they then stand."
            label = "Close orders and reveal them"
            yield Action(cls, "tool", label, fixed, hint=hint, warning=warning)

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        ensure(state.out_of_phase("maneuver", "Orders are closed", self.round))
        if self.wave not in (None, state.now.revealed + 1):
            raise Refusal("stale", "Those orders have been revealed already.")
        turn.emit(OrdersClosed(tuple(unsealed(state))))
        _reveal_wave(turn)
