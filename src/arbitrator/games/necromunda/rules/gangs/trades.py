"""Deals that both gangs agree to: credits, territories and captives. A ransom is one."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Subject, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Figure
from arbitrator.engine.mappings import without
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted, listed

from ..captives.fates import end_captivity, hold, in_a_rescue
from ..state import Goods, NecromundaState, Trade
from .gang import CaptiveId, Line
from .ledger import book


class TradeOffered(Public[NecromundaState], frozen=True, tag="trade_offered"):
    trade: Trade

    def apply(self, state: NecromundaState) -> NecromundaState:
        trades = {**state.trades, self.trade.id: self.trade}
        return replace(state, trades=trades, trades_offered=state.trades_offered + 1)

    def describe(self, name: Namer) -> str:
        return f"{name(self.trade.proposer)} offered {name(self.trade.partner)} {self.trade.terms}."


class TradeEnded(Public[NecromundaState], frozen=True, tag="trade_ended"):
    """A game with territories reacts to an agreed trade by moving them."""

    trade: Trade
    agreed: bool

    @property
    def handovers(self) -> tuple[tuple[Goods, SeatId, SeatId], ...]:
        """Each lot that changes hands, with its giver and its taker."""
        trade, one, other = self.trade, self.trade.proposer, self.trade.partner
        return ((trade.gives, one, other), (trade.takes, other, one)) if self.agreed else ()

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, trades=without(state.trades, self.trade.id))

    def describe(self, name: Namer) -> str:
        gangs = f"{name(self.trade.proposer)} and {name(self.trade.partner)}"
        if self.agreed:
            return f"{gangs} traded {self.trade.terms}."
        return f"The deal between {gangs} is off."


class Lot(Struct, frozen=True, forbid_unknown_fields=True):
    credits: Figure = 0
    territories: Annotated[frozenset[str], Meta(max_length=200)] = frozenset()
    captives: Annotated[frozenset[CaptiveId], Meta(max_length=100)] = frozenset()

    def goods(self) -> Goods:
        return Goods(self.credits, tuple(sorted(self.territories)), tuple(sorted(self.captives)))


def _captives_of(state: NecromundaState, gang: SeatId) -> dict[str, str]:
    held = (captive for captive in state.captives.values() if captive.captor == gang)
    return {captive.id: captive.name for captive in held if not in_a_rescue(state, captive)}


def _lacks(state: NecromundaState, gang: SeatId, goods: Goods) -> Refusal | None:
    if gone := state.gone(gang):
        return gone
    name = state.name_of(gang)
    if goods.credits > (credits := state.gangs[gang].figure("credits")):
        return Refusal("too_few_credits", f"{name} has only {counted(credits, 'credit')}.")
    if not state.tradeable(gang).keys() >= {*goods.territories}:
        return Refusal("not_tradeable", f"{name} does not hold that territory, or it is staked.")
    if not _captives_of(state, gang).keys() >= {*goods.captives}:
        return Refusal("not_tradeable", f"{name} cannot hand over that captive now.")
    return None


def _unworkable(state: NecromundaState, trade: Trade) -> Refusal | None:
    return _lacks(state, trade.proposer, trade.gives) or _lacks(state, trade.partner, trade.takes)


def _in_words(state: NecromundaState, gang: SeatId, goods: Goods) -> str:
    parts = [
        *([counted(goods.credits, "credit")] if goods.credits else []),
        *(state.tradeable(gang)[territory] for territory in goods.territories),
        *(f"the captive {state.captives[captive].name}" for captive in goods.captives),
    ]
    return listed(parts) or "nothing"


def _lot_fields(state: NecromundaState, gang: SeatId, path: str, verb: str) -> Iterable[Field]:
    if credits := state.gangs[gang].figure("credits"):
        yield Field(f"{path}.credits", f"Credits {verb}", hint=f"Up to {credits:,}.")
    for name, held in (
        ("territories", state.tradeable(gang)),
        ("captives", _captives_of(state, gang)),
    ):
        if held:
            choices = [Choice(*each) for each in held.items()]
            yield Field(f"{path}.{name}", f"{name.capitalize()} {verb}", choices)


class OfferTrade(Command[NecromundaState], frozen=True):
    tool = True

    gang: SeatId
    give: Lot = Lot()
    take: Lot = Lot()

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        """A gift to anyone. Ask about one gang for a deal that names what it holds."""
        others = [gang for gang in state.active if gang != viewer.seat]
        if others and state.gangs[viewer.mover].figure("credits"):
            partner = Field("gang", "To", seat_choices(state, others), example=others[0])
            credits = Field("give.credits", "Credits", example=1)
            yield Action(cls, "tool", "Offer credits", fields=[partner, credits])

    @classmethod
    def offers_about(
        cls, state: NecromundaState, viewer: Viewer, subject: Subject
    ) -> Iterable[Action]:
        partner = SeatId(subject.id)
        if subject.field == "gang" and partner != viewer.seat and partner in state.active:
            fields = [
                *_lot_fields(state, viewer.mover, "give", "that you give"),
                *_lot_fields(state, partner, "take", "that you get"),
            ]
            if not fields:
                return
            first = fields[0]
            fields[0] = replace(first, example=[first.choices[0].value] if first.choices else 1)
            hint = "It happens once they agree. A captive traded to their own gang goes free."
            yield Action(cls, "tool", "Offer a trade or ransom", {"gang": partner}, fields, hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        state, gives, takes = turn.state, self.give.goods(), self.take.goods()
        if self.gang == turn.seat:
            raise Refusal("own_gang", "A gang cannot trade with itself.")
        if gives == takes == Goods():
            raise Refusal("empty_trade", "Name something to give or to get.")
        trade = Trade(str(state.trades_offered + 1), turn.seat, self.gang, gives, takes, "")
        ensure(_unworkable(state, trade))
        price = "as a gift" if takes == Goods() else f"for {_in_words(state, self.gang, takes)}"
        terms = f"{_in_words(state, turn.seat, gives)} {price}"
        turn.emit(TradeOffered(replace(trade, terms=terms)))


class AnswerTrade(Command[NecromundaState], frozen=True):
    """The partner agrees, or either side calls it off."""

    trade: str
    agree: bool

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for trade in state.trades.values():
            if viewer.seat not in (trade.partner, trade.proposer):
                continue
            obstacle, fixed = _unworkable(state, trade), {"trade": trade.id}
            if viewer.seat == trade.partner and not obstacle:
                yield Action(cls, "optional", "Agree to the deal", {**fixed, "agree": True})
            hint = f"It cannot go ahead: {obstacle}" if obstacle else ""
            yield Action(cls, "optional", "Call it off", {**fixed, "agree": False}, hint=hint)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        trade = turn.state.trades.get(self.trade)
        if not trade or turn.seat not in (trade.partner, trade.proposer):
            raise Refusal("unknown_trade", "That deal is not open to you.")
        if self.agree:
            if turn.seat != trade.partner:
                raise Refusal("own_offer", "It is for the other gang to agree.")
            ensure(_unworkable(turn.state, trade))
        turn.emit(ended := TradeEnded(trade, self.agree))
        for goods, giver, taker in ended.handovers:
            _hand_over(turn, goods, giver, taker)


def _hand_over(turn: Turn[NecromundaState], goods: Goods, giver: SeatId, taker: SeatId) -> None:
    paid = Line(giver, "credits", -goods.credits, "trade")
    book(turn, [paid, Line(taker, "credits", goods.credits, "trade")])
    for captive in [turn.state.captives[captive] for captive in goods.captives]:
        if captive.owner == taker:
            end_captivity(turn, captive, "ransomed")
        else:
            hold(turn, replace(captive, captor=taker, working=False))
