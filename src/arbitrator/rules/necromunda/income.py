"""Collecting income after a battle: at once, or through a form that holds nobody else up."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.dice import Faces
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from .battle import BattleId
from .gang import Line
from .ledger import book
from .state import Earning, NecromundaState, Payout

Suit = Literal["spades", "clubs", "hearts", "diamonds"]
"""The black suits, then the red."""

SUITS: Final[tuple[Suit, ...]] = get_args(Suit)
_RANKS: Final = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
_SUITED_CARDS: Final = len(SUITS) * len(_RANKS)
_JOKERS: Final = 2
_POOL: Final = range(2, 7)
_RECRUITS: Final = ("no recruit", "a free Juve", "a free Ganger")


class PayoutOwed(Public[NecromundaState], frozen=True):
    payout: Payout

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, payouts=(*state.payouts, self.payout))

    def describe(self, name: Namer) -> str:
        return f"{name(self.payout.gang)} has income to collect."


class PayoutClosed(Public[NecromundaState], frozen=True):
    battle: BattleId
    gang: SeatId

    def apply(self, state: NecromundaState) -> NecromundaState:
        rest = tuple(p for p in state.payouts if (p.battle, p.gang) != (self.battle, self.gang))
        return replace(state, payouts=rest)

    def describe(self, name: Namer) -> str:
        return ""


class CardDrawn(Public[NecromundaState], frozen=True):
    undoable = Undoable.BY_ARBITRATOR

    gang: SeatId
    called: Suit
    card: str

    def describe(self, name: Namer) -> str:
        return f"{name(self.gang)} called {self.called} and drew {self.card}."


class Throw(Struct, frozen=True, forbid_unknown_fields=True):
    """A player's say in one earning."""

    dice: Faces = ()
    pool: Annotated[int, Meta(ge=_POOL[0], le=_POOL[-1])] | None = None
    suit: Suit = "spades"


def pay_income(
    turn: Turn[NecromundaState], battle: BattleId, gang: SeatId, earnings: Sequence[Earning]
) -> None:
    if turn.kept:
        earnings = [replace(e, kept=turn.kept.get((gang, e.source), ())) for e in earnings]
    payout = Payout(battle, gang, tuple(earnings))
    real_dice = turn.state.gangs[gang].real_dice
    needs_say = any(not e.kept and (real_dice or e.kind in ("pool", "card")) for e in earnings)
    if needs_say and turn.state.status == "running":
        turn.emit(PayoutOwed(payout))
    else:
        _pay(turn, payout, {})


def collect(turn: Turn[NecromundaState], payout: Payout, throws: Mapping[str, Throw]) -> None:
    turn.emit(PayoutClosed(payout.battle, payout.gang))
    turn.kept = {(payout.gang, e.source): e.kept for e in payout.earnings}
    _pay(turn, payout, throws)
    turn.kept = {}


def _pay(turn: Turn[NecromundaState], payout: Payout, throws: Mapping[str, Throw]) -> None:
    gang, lines, lucky = payout.gang, [], None
    for place, earning in enumerate(payout.earnings, 1):
        throw = throws.get(str(place), _APP_ROLLS)
        if earning.kind == "card":
            line, joker = _gamble(turn, gang, earning, throw.suit)
            lucky = lucky or joker
        else:
            line = _roll(turn, gang, earning, throw)
        lines.append(line)
    if lucky:
        total, why = sum(line.amount for line in lines), "a Joker at the gambling table"
        lines += [Line(gang, "credits", -total, why), Line(lucky, "credits", total, why)]
    book(turn, lines, payout.battle)


def _roll(turn: Turn[NecromundaState], gang: SeatId, earning: Earning, throw: Throw) -> Line:
    formula = earning.formula
    if earning.kind == "pool":
        count = throw.pool or len(throw.dice or earning.kept) or _POOL[0]
        if count not in _POOL:
            raise Refusal("wrong_dice", f"{earning.source} takes {_POOL[0]} to {_POOL[-1]} dice.")
        formula = replace(formula, count=count)
    roll = turn.roll(formula, earning.source, gang, throw.dice)
    if earning.kind == "recruits":
        return Line(gang, "credits", 0, earning.source, roll.faces, _RECRUITS[roll.faces.count(6)])
    mishap = earning.on_double if earning.on_double and roll.double else ""
    amount = 0 if earning.kind == "pool" and roll.double else roll.total
    return Line(gang, "credits", amount, earning.source, roll.faces, mishap)


def _gamble(
    turn: Turn[NecromundaState], gang: SeatId, earning: Earning, call: Suit
) -> tuple[Line, SeatId | None]:
    """The line for one card, and the gang that takes the whole payout if it is a Joker.

    The line keeps the call, the card and the lucky gang's place where others keep dice.
    """
    others = [other for other in turn.state.active if other != gang]
    called, card, place = earning.kept or (
        SUITS.index(call),
        turn.dice.pick(range(_SUITED_CARDS + _JOKERS)),
        turn.dice.pick(range(len(others) or 1)),
    )
    suit, rank = divmod(card, len(_RANKS))
    joker = card >= _SUITED_CARDS
    drawn = "a Joker" if joker else f"the {_RANKS[rank]} of {SUITS[suit]}"
    if not earning.kept:
        turn.emit(CardDrawn(gang, call, drawn))
    times = 10 if suit == called else 5 if suit // 2 == called // 2 else 0
    line = Line(gang, "credits", (rank + 2) * times, earning.source, (called, card, place), drawn)
    return line, others[place % len(others)] if joker and others else None


_APP_ROLLS: Final = Throw()


class CollectIncome(Command[NecromundaState], frozen=True):
    battle: BattleId
    earnings: Mapping[str, Throw] = {}
    """By place in the payout, from 1. The app rolls whatever is left out."""

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for payout in state.payouts:
            if payout.gang == viewer.seat:
                real_dice = state.gangs[payout.gang].real_dice
                fields = [
                    field
                    for place, earning in enumerate(payout.earnings, 1)
                    for field in _fields(f"earnings.{place}", earning, real_dice)
                ]
                yield Action(cls, "optional", "Collect income", {"battle": payout.battle}, fields)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        for payout in turn.state.payouts:
            if (payout.battle, payout.gang) == (self.battle, turn.seat):
                places = {str(place + 1) for place in range(len(payout.earnings))}
                if not places.issuperset(self.earnings):
                    raise Refusal("unknown_earning", f"This payout has {len(places)} earnings.")
                return collect(turn, payout, self.earnings)
        raise Refusal("nothing_owed", "You have no income to collect from that battle.")


def _fields(path: str, earning: Earning, real_dice: bool) -> Iterable[Field]:
    if earning.kept:
        return
    if earning.kind == "card":
        suits = [Choice(suit, suit.capitalize()) for suit in SUITS]
        yield Field(f"{path}.suit", f"{earning.source}: call a suit", suits, SUITS[0])
    elif real_dice and earning.formula.count:
        dice = f"{_POOL[0]} to {_POOL[-1]} D6" if earning.kind == "pool" else earning.formula
        yield Field(f"{path}.dice", f"{earning.source}: {dice}", hint="The faces, such as 3 5.")
    elif earning.kind == "pool":
        counts = [Choice(count, str(count)) for count in _POOL]
        label, hint = f"{earning.source}: how many dice?", "Any double pays nothing."
        yield Field(f"{path}.pool", label, counts, _POOL[0], hint=hint)
