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

from .battle import Battle, BattleId
from .gang import Gamble, Line
from .ledger import book, made_good
from .rewards import line_for, roll_once
from .state import Earning, NecromundaState, Payout

Suit = Literal["spades", "clubs", "hearts", "diamonds"]
"""The black suits, then the red."""

SUITS: Final[tuple[Suit, ...]] = get_args(Suit)
_RANKS: Final = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
_SUITED_CARDS: Final = len(SUITS) * len(_RANKS)
_JOKERS: Final = 2
_POOL: Final = range(2, 7)
_RECRUITS: Final = ("no recruit", "a free Juve", "a free Ganger")


class PayoutOwed(Public[NecromundaState], frozen=True, tag="payout_owed"):
    payout: Payout

    def apply(self, state: NecromundaState) -> NecromundaState:
        return replace(state, payouts=(*state.payouts, self.payout))

    def describe(self, name: Namer) -> str:
        return f"{name(self.payout.gang)} has income to collect."


class PayoutClosed(Public[NecromundaState], frozen=True, tag="payout_closed"):
    battle: BattleId
    gang: SeatId

    def apply(self, state: NecromundaState) -> NecromundaState:
        rest = tuple(p for p in state.payouts if (p.battle, p.gang) != (self.battle, self.gang))
        return replace(state, payouts=rest)

    def describe(self, name: Namer) -> str:
        return ""


class CardDrawn(Public[NecromundaState], frozen=True, tag="card_drawn"):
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
    state, payout = turn.state, Payout(battle, gang, tuple(earnings))
    can_answer = state.status == "running" and not state.has_left(gang)
    if can_answer and any(_needs_say(state, payout, earning) for earning in earnings):
        turn.emit(PayoutOwed(payout))
    else:
        _pay(turn, payout, {})


def _needs_say(state: NecromundaState, payout: Payout, earning: Earning) -> bool:
    if earning.kind not in ("card", "pool") and not state.gangs[payout.gang].real_dice:
        return False
    battle = state.closed[payout.battle]
    if earning.kind == "card":
        return not battle.kept_gamble(payout.gang, earning.purpose)
    kept = battle.kept_faces(payout.gang, earning.purpose, earning.formula.sides)
    return not kept if earning.kind == "pool" else len(kept) < earning.formula.count


def collect(turn: Turn[NecromundaState], payout: Payout, throws: Mapping[str, Throw]) -> None:
    turn.emit(PayoutClosed(payout.battle, payout.gang))
    _pay(turn, payout, throws)


def _pay(turn: Turn[NecromundaState], payout: Payout, throws: Mapping[str, Throw]) -> None:
    battle, gang, lines = turn.state.closed[payout.battle], payout.gang, []
    for place, earning in enumerate(payout.earnings, 1):
        earn = _gamble if earning.kind == "card" else _roll
        lines.append(earn(turn, battle, gang, earning, throws.get(str(place), _APP_ROLLS)))
    if lucky := next((ln.gamble.lucky for ln in lines if ln.gamble and ln.gamble.lucky), None):
        total, why = sum(line.amount for line in lines), "a Joker at the gambling table"
        lines += [Line(gang, "credits", -total, why), Line(lucky, "credits", total, why)]
    if battle.amendments:
        lines += list(made_good(battle, lines))
    book(turn, lines, payout.battle)


def _roll(
    turn: Turn[NecromundaState], battle: Battle, gang: SeatId, earning: Earning, throw: Throw
) -> Line:
    formula = earning.formula
    if earning.kind == "pool":
        kept = battle.kept_faces(gang, earning.purpose, formula.sides)
        count = len(kept) or throw.pool or len(throw.dice) or _POOL[0]
        if count not in _POOL:
            raise Refusal("wrong_dice", f"{earning.source} takes {_POOL[0]} to {_POOL[-1]} dice.")
        formula = replace(formula, count=count)
    roll = roll_once(turn, battle, gang, formula, earning.purpose, throw.dice)
    line = line_for(gang, earning.figure, earning.purpose, roll)
    if earning.kind == "recruits":
        return replace(line, amount=0, note=_RECRUITS[roll.faces.count(6)])
    if not roll.double:
        return line
    return replace(line, amount=0 if earning.kind == "pool" else roll.total, note=earning.on_double)


def _gamble(
    turn: Turn[NecromundaState], battle: Battle, gang: SeatId, earning: Earning, throw: Throw
) -> Line:
    gamble = battle.kept_gamble(gang, earning.purpose) or _draw_card(turn, gang, throw.suit)
    suit, rank = divmod(gamble.card, len(_RANKS))
    times = 10 if suit == gamble.called else 5 if suit // 2 == gamble.called // 2 else 0
    amount, note = (rank + 2) * times, _card_in_words(gamble.card)
    line = Line(gang, earning.figure, amount, earning.source, note=note, gamble=gamble)
    return replace(line, code=earning.code, source=earning.territory)


def _draw_card(turn: Turn[NecromundaState], gang: SeatId, call: Suit) -> Gamble:
    card = turn.dice.pick(range(_SUITED_CARDS + _JOKERS))
    turn.emit(CardDrawn(gang, call, _card_in_words(card)))
    others = [other for other in turn.state.active if other != gang]
    lucky = turn.dice.pick(others) if card >= _SUITED_CARDS and others else None
    return Gamble(SUITS.index(call), card, lucky)


def _card_in_words(card: int) -> str:
    suit, rank = divmod(card, len(_RANKS))
    return "a Joker" if card >= _SUITED_CARDS else f"the {_RANKS[rank]} of {SUITS[suit]}"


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
                    if _needs_say(state, payout, earning)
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
    if earning.kind == "card":
        suits = [Choice(suit, suit.capitalize()) for suit in SUITS]
        yield Field(f"{path}.suit", f"{earning.source}: call a suit", suits, SUITS[0])
    elif real_dice:
        dice = f"{_POOL[0]} to {_POOL[-1]} D6" if earning.kind == "pool" else earning.formula
        yield Field(f"{path}.dice", f"{earning.source}: {dice}", hint="The faces, such as 3 5.")
    else:
        counts = [Choice(count, str(count)) for count in _POOL]
        label, hint = f"{earning.source}: how many dice?", "Any double pays nothing."
        yield Field(f"{path}.pool", label, counts, _POOL[0], hint=hint)
