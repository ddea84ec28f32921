"""Giving sealed orders (A3), in up to three waves (A11).

What is legal depends on public facts alone, so no offer or refusal tells anyone anything, not
even an arbitrator who stands in for the seat.
"""

from collections.abc import Iterable
from typing import Final, get_args

from arbitrator.engine.actions import Action, Field, Kind
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Secret, Undoable
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..board.pieces import Order, OrderKind, Planet, PlanetId, Wave
from ..state import DallaranState, News, PhaseBegan

_LABELS: Final[dict[OrderKind, str]] = {
    "explore": "Explore a free planet",
    "invade": "Invade a rival's planet",
    "shrine": "Build your Shrine",
    "hq": "Build your HQ",
    "hold": "Hold: do nothing this round",
}
_LAST_ORDER: Final = "This is the last order awaited, so it is revealed at once and then stands."


class OrdersCalled(News, frozen=True, tag="orders_called"):
    waves: tuple[Wave, ...]

    def change(self, state: DallaranState) -> DallaranState:
        return state.with_now(waves=self.waves)

    def describe(self, name: Namer) -> str:
        news = {
            "repulsed": "Having lost a raid, {} must order first, in the open.",
            "victors": "Having won a raid, {} may order last, after seeing the others.",
        }
        raiders = [w for w in self.waves if w.who in news]
        told = [news[wave.who].format(listed(map(name, wave.seats))) for wave in raiders]
        return " ".join(told) or "Everyone was called to give an order, in secret."


class OrderSealed(Public[DallaranState], frozen=True, tag="order_sealed"):
    seat: SeatId

    def describe(self, name: Namer) -> str:
        return f"{name(self.seat)} sealed an order."


class OrderGiven(Secret[DallaranState], frozen=True, tag="order_given"):
    order: Order

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_secrets(orders={**state.secrets.orders, self.seat: self.order})

    def describe(self, name: Namer) -> str:
        return ""  # Logs are not covered on screen, and phones get passed around.


class OrderChanged(OrderGiven, frozen=True, tag="order_changed"):
    """Undo skips it. Otherwise a change in what others can undo would give it away."""

    undoable = Undoable.ASIDE

    def apply(self, state: DallaranState) -> DallaranState:
        # It goes with the order that it changed, or the planet that it names, if that is undone.
        stands = self.seat in state.secrets.orders and self.order.planet in (None, *state.planets)
        return super().apply(state) if stands else state

    def describe(self, name: Namer) -> str:
        return "You changed your order. Nobody else can tell."


class OrdersInDoubt(Public[DallaranState], frozen=True, tag="orders_in_doubt"):
    places: tuple[str, ...]

    def describe(self, name: Namer) -> str:
        return f"Anyone who has sealed an order for {listed(self.places, 'or')} should check it."


def waves(state: DallaranState) -> tuple[Wave, ...]:
    battles = state.past[-1].battles.values() if state.past else ()
    raids = [battle for battle in battles if battle.kind == "raid" and battle.winner]
    won = {raid.attackers[0]: raid.winner != raid.defender for raid in raids}
    seats = [seat for seat in state.active if seat not in state.newcomers]
    everyone = (
        Wave("repulsed", tuple(seat for seat in seats if won.get(seat) is False)),
        Wave("others", tuple(seat for seat in seats if seat not in won)),
        Wave("victors", tuple(seat for seat in seats if won.get(seat))),
    )
    return tuple(wave for wave in everyone if wave.seats)


def call_for_orders(turn: Turn[DallaranState]) -> None:
    turn.emit(PhaseBegan("maneuver"))
    turn.emit(OrdersCalled(waves(turn.state)))


def ordering(state: DallaranState) -> list[SeatId]:
    """Those who may give or change an order now."""
    now = state.now
    if state.phase != "maneuver" or now.revealed == len(now.waves):
        return []
    return list(filter(state.is_active, now.waves[now.revealed].seats))


def unsealed(state: DallaranState) -> list[SeatId]:
    return [seat for seat in ordering(state) if seat not in state.secrets.orders]


def last_to_order(state: DallaranState) -> SeatId | None:
    """The one player for whom the reveal is waiting, if there is only one."""
    waiting = unsealed(state)
    return waiting[0] if len(waiting) == 1 else None


def takes_part(state: DallaranState, seat: SeatId) -> bool:
    """Whether a player has an order this round. One who joins or comes back after the orders were
    called has none until the next, and so cannot be invaded either (A9)."""
    return seat in state.now.with_an_order and state.is_active(seat)


def waiting_to_play(state: DallaranState) -> list[SeatId]:
    if state.phase not in ("maneuver", "battle"):
        return []
    return [seat for seat in state.active if not takes_part(state, seat)]


def why_spoiled(state: DallaranState, seat: SeatId) -> str:
    """Why a player's sealed order can no longer be carried out, if so. It is theirs alone to know,
    so they still count as having sealed one."""
    order = state.secrets.orders.get(seat)
    fault = illegal(state, seat, order) if order and seat in ordering(state) else None
    return fault.detail if fault else ""


def warn_of_changes(turn: Turn[DallaranState], before: DallaranState) -> None:
    """Tell everyone that the map has changed under sealed orders, whatever those orders are."""
    state = turn.state
    changed = [p.name for p in state.planets.values() if p.holding != before.planets[p.id].holding]
    if changed and any(seat in state.secrets.orders for seat in ordering(state)):
        turn.emit(OrdersInDoubt(tuple(changed)))


def illegal(state: DallaranState, seat: SeatId, order: Order) -> Refusal | None:
    if order.kind == "hold":
        return Refusal("needless_planet", "Holding names no planet.") if order.planet else None
    if order.planet is None:
        return Refusal("planet_needed", "Say which planet the order is for.")
    planet = state.planet(order.planet)
    fault = _fault(state, seat, order.kind, planet)
    return Refusal("illegal_order", f"{planet.name} {fault}.") if fault else None


def _fault(state: DallaranState, seat: SeatId, kind: OrderKind, planet: Planet) -> str | None:
    if kind == "explore":
        return "is held, so it cannot be explored" if planet.holder else None
    if kind == "invade":
        if not planet.holder:
            return "is free, so it can only be explored"
        if planet.holder == seat:
            return "cannot be invaded by its own holder"
        return None if takes_part(state, planet.holder) else "is safe while its holder sits out"
    if planet.holder != seat:
        return "can be built on only by its holder"
    if getattr(planet, kind):
        return "has that building already"
    # A player's own artifact is always shown to all, so the face-up card is enough.
    if kind == "shrine" and not state.is_artifact_of(seat, planet.shown):
        return "is not known to have the artifact that a Shrine needs"
    return None


def _not_ordering(state: DallaranState, seat: SeatId) -> Refusal | None:
    if seat in ordering(state):
        return None
    if any(move.seat == seat for move in state.now.moves):
        return Refusal("order_revealed", "Your order has been revealed, so it stands.")
    later = state.now.waves[state.now.revealed + 1 :]
    if any(seat in wave.seats for wave in later):
        first = listed(map(state.name_of, ordering(state)))
        return Refusal("not_your_wave", f"You order after seeing the orders of {first}.")
    return Refusal("not_this_round", "You have no order to give this round.")


class GiveOrder(Command[DallaranState], frozen=True):
    secret = True

    order: OrderKind
    planet: PlanetId | None = None
    round: int | None = None
    """The round meant, so that a page left open cannot give an order for the next."""

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        seat = viewer.mover
        if seat not in ordering(state):
            return
        kind: Kind = "optional" if seat in state.secrets.orders else "due"
        warning = _LAST_ORDER if last_to_order(state) == seat else ""
        for order in get_args(OrderKind):
            fixed = {"order": order, "round": state.round}
            if order == "hold":
                yield Action(cls, kind, _LABELS[order], fixed, warning=warning)
            elif legal := [p for p in state.planets.values() if not _fault(state, seat, order, p)]:
                example = legal[int(seat) % len(legal)].id  # Spread out, so that examples gain.
                planet = Field("planet", "Planet", state.planet_choices(legal), example=example)
                yield Action(cls, kind, _LABELS[order], fixed, [planet], warning=warning)

    def decide(self, turn: Turn[DallaranState]) -> None:
        state, seat, order = turn.state, turn.seat, Order(self.order, self.planet)
        ensure(state.out_of_phase("maneuver", "Orders are given", self.round))
        ensure(_not_ordering(state, seat) or illegal(state, seat, order))
        if seat in state.secrets.orders and not turn.actor.arbitrator:
            turn.emit(OrderChanged(seat, order))
        else:  # Standing in for a player always leaves a public line (C11).
            turn.emit(OrderSealed(seat))
            turn.emit(OrderGiven(seat, order))
