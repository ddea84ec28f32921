"""Whose turn it is to challenge, and who may be challenged (N2, N4, N5)."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from arbitrator.engine.actions import Action
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted

from ..state import N, NecromundaState, Queue


class OrderFixed(Public[NecromundaState], frozen=True, tag="order_fixed"):
    order: tuple[SeatId, ...]
    phase_cycle: int

    def apply(self, state: NecromundaState) -> NecromundaState:
        # A challenge carried over unanswered is the first that its target has received.
        unanswered = [battle for battle in state.open.values() if battle.stage == "issued"]
        received = {
            defender: tuple(battle.id for battle in unanswered if battle.defender == defender)
            for defender in {battle.defender for battle in unanswered}
        }
        queue = Queue(self.order, self.order, received=received)
        return replace(state, queue=queue, phase_cycle=self.phase_cycle)

    def describe(self, name: Namer) -> str:
        return f"Challenge order: {', '.join(map(name, self.order))}." if self.order else ""


class TurnLapsed(Public[NecromundaState], frozen=True, tag="turn_lapsed"):
    """A gang that stops playing drops out of the queue. Its leaving is in the log already."""

    gang: SeatId

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_queue(waiting=tuple(g for g in state.queue.waiting if g != self.gang))

    def describe(self, name: Namer) -> str:
        return ""


class TurnPassed(TurnLapsed, frozen=True, tag="turn_passed"):
    skipped: bool

    def describe(self, name: Namer) -> str:
        if self.skipped:
            return f"The arbitrator skipped the turn of {name(self.gang)}."
        return f"{name(self.gang)} passed their turn to challenge."


def fix_order(turn: Turn[NecromundaState], phase_cycle: int) -> None:
    """Shuffled in the first cycle, then lowest Gang Rating first. Downtime has no order."""
    state = turn.state
    if state.downtime:
        order = []
    elif state.round == 1:
        order = turn.dice.shuffled(state.active)
    else:
        order = turn.ranked(state.active, lambda gang: state.gangs[gang].figures["rating"], "order")
    turn.emit(OrderFixed(tuple(order), phase_cycle))


def on_turn(state: NecromundaState) -> Sequence[SeatId]:
    """Those whom the queue is waiting for."""
    return state.queue.waiting if state.settings.advisory_order else state.queue.waiting[:1]


def cannot_challenge(state: NecromundaState, gang: SeatId) -> Refusal | None:
    queue = state.queue
    if state.downtime:
        return Refusal("downtime", "There are no challenges in Downtime.")
    if gang in on_turn(state):
        return None
    if absent := _absent(state, gang):
        return absent
    issued, cap = state.challenges_used(gang), state.settings.challenge_cap
    if cap and issued >= cap:
        most = counted(cap, "challenge")
        return Refusal("challenge_cap", f"Each gang may issue {most} a cycle. Log a side battle.")
    if gang in queue.refunded:
        return None
    if queue.waiting and not state.settings.advisory_order:
        return Refusal("not_your_turn", f"It is the turn of {state.name_of(queue.waiting[0])}.")
    if queue.waiting and issued:
        return Refusal("not_your_turn", "Other gangs have yet to issue their first challenge.")
    if issued and any(battle.kind in ("challenge", "rescue") for battle in state.open_for(gang)):
        return Refusal("battle_outstanding", "Settle your open battles before challenging again.")
    return None


def cannot_be_challenged(state: NecromundaState, gang: SeatId, by: SeatId) -> Refusal | None:
    if gang == by:
        return Refusal("own_gang", "A gang cannot challenge itself.")
    if (by, gang) in state.queue.barred:
        name = state.name_of(gang)
        return Refusal("already_declined", f"{name} has already declined you in this cycle.")
    return _absent(state, gang)


def opponents(state: NecromundaState, gang: SeatId) -> Iterator[SeatId]:
    return (other for other in state.queue.order if not cannot_be_challenged(state, other, gang))


def _absent(state: NecromundaState, gang: SeatId) -> Refusal | None:
    seat = state.seat(gang)
    if seat.presence != "active":
        return Refusal("not_playing", f"{seat.name} is {seat.presence}.")
    if gang not in state.queue.order:
        return Refusal("not_playing", f"{seat.name} takes part from the next cycle.")
    return None


def _not_on_turn(state: NecromundaState, gang: SeatId) -> Refusal | None:
    if gang not in on_turn(state):
        return Refusal("not_your_turn", f"It is not the turn of {state.seat(gang).name}.")
    return None


class Pass(Command[N], frozen=True):
    @classmethod
    def has_target(cls, state: N, gang: SeatId) -> bool:
        return any(opponents(state, gang))

    @classmethod
    def offers(cls, state: N, viewer: Viewer) -> Iterable[Action]:
        if viewer.mover not in on_turn(state):
            return
        if cls.has_target(state, viewer.mover):
            hint = "You can still challenge once everyone else has had a turn."
            yield Action(cls, "optional", "Pass for now", hint=hint)
        else:
            yield Action(cls, "due", "Pass", hint="There is nobody that you can challenge.")

    def decide(self, turn: Turn[N]) -> None:
        ensure(_not_on_turn(turn.state, turn.seat))
        turn.emit(TurnPassed(turn.seat, skipped=False))


class Skip(Command[NecromundaState], frozen=True):
    by = "arbitrator"
    tool = True

    gang: SeatId

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for gang in on_turn(state):
            yield Action(cls, "tool", f"Skip the turn of {state.name_of(gang)}", {"gang": gang})

    def decide(self, turn: Turn[NecromundaState]) -> None:
        ensure(_not_on_turn(turn.state, self.gang))
        turn.emit(TurnPassed(self.gang, skipped=True))
