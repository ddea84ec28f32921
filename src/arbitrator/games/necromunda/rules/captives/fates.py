"""What becomes of a captive: priced, released, sold or sent home."""

from collections.abc import Iterable
from typing import ClassVar, Final, Literal

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Figure
from arbitrator.engine.mappings import without
from arbitrator.engine.refusal import Forbidden, Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..battles.battle import Battle
from ..gangs.fighters import update_fighter
from ..gangs.gang import Captive, CaptiveId, Line
from ..gangs.ledger import book
from ..state import N, NecromundaState

Fate = Literal["rescued", "released", "ransomed", "sent home", "sold", "never taken"]

_FATES: Final[dict[Fate, str]] = {
    "rescued": "was rescued from",
    "released": "was released by",
    "ransomed": "was ransomed from",
    "sent home": "came home from",
    "sold": "was sold to the Guilders by",
    "never taken": "was not, after all, taken by",
}


class FighterCaptured(Public[NecromundaState], frozen=True, tag="fighter_captured"):
    captive: Captive

    def apply(self, state: NecromundaState) -> NecromundaState:
        taken = max(state.captives_taken, int(self.captive.id))
        return replace(with_captive(state, self.captive), captives_taken=taken)

    def describe(self, name: Namer) -> str:
        captive = self.captive
        return f"{name(captive.captor)} took {captive.name} of {name(captive.owner)} captive."


class CaptivityEnded(Public[NecromundaState], frozen=True, tag="captivity_ended"):
    captive: Captive
    fate: Fate

    def apply(self, state: NecromundaState) -> NecromundaState:
        sold = (*state.sold, self.captive) if self.fate == "sold" else state.sold
        return replace(state, captives=without(state.captives, self.captive.id), sold=sold)

    def describe(self, name: Namer) -> str:
        captive = self.captive
        return (
            f"{captive.name} of {name(captive.owner)} {_FATES[self.fate]} {name(captive.captor)}."
        )


class RescueWaived(Public[NecromundaState], frozen=True, tag="rescue_waived"):
    captive: Captive

    def apply(self, state: NecromundaState) -> NecromundaState:
        return with_captive(state, replace(self.captive, waived=True))

    def describe(self, name: Namer) -> str:
        return f"{name(self.captive.owner)} gave up on rescuing {self.captive.name}."


class CaptiveRepriced(Public[NecromundaState], frozen=True, tag="captive_repriced"):
    captive: Captive

    def apply(self, state: NecromundaState) -> NecromundaState:
        if self.captive.id in state.unpaid:
            return replace(state, unpaid=without(state.unpaid, self.captive.id))
        return with_captive(state, self.captive)

    def describe(self, name: Namer) -> str:
        return f"The cost of the captive {self.captive.name} is {self.captive.cost:,} credits."


class PriceOwed(Public[NecromundaState], frozen=True, tag="price_owed"):
    """A captive has been sold or sent home, and nobody has said what they cost."""

    captive: Captive

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, unpaid={**state.unpaid, self.captive.id: self.captive})

    def describe(self, name: Namer) -> str:
        captive = self.captive
        return f"{name(captive.captor)} will be paid once the cost of {captive.name} is given."


def with_captive(state: NecromundaState, captive: Captive) -> NecromundaState:
    return replace(state, captives={**state.captives, captive.id: captive})


def hold(turn: Turn[NecromundaState], captive: Captive) -> None:
    turn.emit(FighterCaptured(captive))
    update_fighter(turn, captive.owner, captive.name, condition="captured")


def end_captivity(turn: Turn[NecromundaState], captive: Captive, fate: Fate) -> None:
    turn.emit(CaptivityEnded(captive, fate))
    condition = "dead" if fate == "sold" else "ready"
    update_fighter(turn, captive.owner, captive.name, condition=condition)


def send_home_for_downtime(turn: Turn[NecromundaState], captive: Captive) -> None:
    end_captivity(turn, captive, "sent home")
    _pay_for(turn, captive, f"return of {captive.name}")


def _pay_for(turn: Turn[NecromundaState], captive: Captive, reason: str) -> None:
    if captive.cost:
        book(turn, [Line(captive.captor, "credits", captive.price, reason)])
    else:
        turn.emit(PriceOwed(captive))


def reprice(turn: Turn[NecromundaState], captive: Captive, cost: int) -> None:
    """Give a captive a cost, and pay any price that is owed for them."""
    priced, owed = replace(captive, cost=cost), captive.id in turn.state.unpaid
    if owed or cost != captive.cost:
        turn.emit(CaptiveRepriced(priced))
    if owed:
        book(turn, [Line(captive.captor, "credits", priced.price, f"price of {captive.name}")])


def rescuable(state: NecromundaState, battle: Battle) -> list[Captive]:
    """Those who could be freed in this battle: all that the defender holds of the rescuer's."""
    if battle.kind != "rescue":
        return []
    return [c for c in state.captives.values() if (c.owner, c.captor) == battle.sides]


def in_a_rescue(state: NecromundaState, captive: Captive) -> Refusal | None:
    for battle in state.open.values():
        if battle.kind == "rescue" and battle.sides == (captive.owner, captive.captor):
            return Refusal("rescue_open", f"A rescue of {captive.name} is under way.")
    return None


class AboutCaptive(Command[N], frozen=True):
    """Something that a captive's captor, or else their owner, decides."""

    decided_by: ClassVar[Literal["captor", "owner"]] = "captor"

    captive: CaptiveId

    @classmethod
    def label(cls, captive: Captive) -> str:
        raise NotImplementedError

    @classmethod
    def objection(cls, state: N, captive: Captive) -> Refusal | None:
        return None

    def carry_out(self, turn: Turn[N], captive: Captive) -> None:
        raise NotImplementedError

    @classmethod
    def _refusal(cls, state: N, gang: SeatId, captive: Captive) -> Refusal | None:
        if getattr(captive, cls.decided_by) != gang:
            return Forbidden(f"That is for the {cls.decided_by} of {captive.name} to decide.")
        return in_a_rescue(state, captive) or cls.objection(state, captive)

    @classmethod
    def offers(cls, state: N, viewer: Viewer) -> Iterable[Action]:
        for captive in state.captives.values():
            if not cls._refusal(state, viewer.mover, captive):
                yield Action(cls, "optional", cls.label(captive), {"captive": captive.id})

    def decide(self, turn: Turn[N]) -> None:
        captive = turn.state.captive(self.captive)
        ensure(self._refusal(turn.state, turn.seat, captive))
        self.carry_out(turn, captive)


class ReleaseCaptive(AboutCaptive[NecromundaState], frozen=True):
    @classmethod
    def label(cls, captive: Captive) -> str:
        return f"Release {captive.name}"

    def carry_out(self, turn: Turn[NecromundaState], captive: Captive) -> None:
        end_captivity(turn, captive, "released")


class SellCaptive(AboutCaptive[NecromundaState], frozen=True):
    @classmethod
    def label(cls, captive: Captive) -> str:
        price = f"{captive.price} credits" if captive.cost else "half their cost, once it is given"
        return f"Sell {captive.name} for {price}"

    @classmethod
    def objection(cls, state: NecromundaState, captive: Captive) -> Refusal | None:
        if captive.abandoned or state.round > captive.cycle + 1:
            return None
        until = f"until the end of cycle {captive.cycle + 1}"
        return Refusal(
            "rescue_possible", f"{state.name_of(captive.owner)} may try a rescue {until}."
        )

    def carry_out(self, turn: Turn[NecromundaState], captive: Captive) -> None:
        end_captivity(turn, captive, "sold")
        _pay_for(turn, captive, f"sale of {captive.name}")


class PriceCaptive(Command[NecromundaState], frozen=True):
    """Either gang gives a cost that the report left out. A price that is owed is then paid."""

    during = ("running", "finished")

    captive: CaptiveId
    cost: Figure

    @staticmethod
    def _unpriced(state: NecromundaState, gang: SeatId) -> dict[CaptiveId, Captive]:
        held = state.captives.values() if state.status == "running" else ()
        captives = (*held, *state.unpaid.values())
        return {c.id: c for c in captives if not c.cost and gang in (c.owner, c.captor)}

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for captive in cls._unpriced(state, viewer.mover).values():
            cost = Field("cost", f"What {captive.name} costs", example=100)
            hint = f"{state.name_of(captive.captor)} gets half of it for a sale, or in Downtime."
            yield Action(cls, "optional", "Give their cost", {"captive": captive.id}, [cost], hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        captive = self._unpriced(turn.state, turn.seat).get(self.captive)
        if not captive:
            raise Refusal("already_priced", "That captive's cost is known, or not yours to give.")
        if not self.cost and turn.seat != captive.captor:
            raise Refusal(
                "no_cost", f"Only the captor can say that {captive.name} is worth nothing."
            )
        reprice(turn, captive, self.cost)


class WaiveRescue(AboutCaptive[NecromundaState], frozen=True):
    decided_by = "owner"

    @classmethod
    def label(cls, captive: Captive) -> str:
        return f"Give up on {captive.name}: they can then be sold"

    @classmethod
    def objection(cls, state: NecromundaState, captive: Captive) -> Refusal | None:
        if captive.abandoned:
            return Refusal("no_change", f"{captive.name} can already be sold.")
        return None

    def carry_out(self, turn: Turn[NecromundaState], captive: Captive) -> None:
        turn.emit(RescueWaived(captive))
