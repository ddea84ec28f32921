"""Collecting income after a battle: at once, or through a form that holds nobody else up."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.dice import Formula, Roll
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.input.real_dice import EachDie, RealDice, dice_field, read_faces
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..battles.battle import Battle, BattleId
from ..battles.rewards import line_for, roll_once
from ..state import Earning, NecromundaState, Payout
from .gang import Gamble, Line
from .ledger import book, made_good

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


class TotalKept(Public[NecromundaState], frozen=True, tag="total_kept"):
    """An amendment keeps dice by their faces (C5). A typed total has none, so it is noted here."""

    battle: BattleId
    line: Line

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, kept=(*state.closed[self.battle].kept, self.line))

    def describe(self, name: Namer) -> str:
        return ""


class Throw(Struct, frozen=True, forbid_unknown_fields=True):
    """A player's say in one earning."""

    dice: RealDice = ()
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
    return not _already_decided(state.closed[payout.battle], payout.gang, earning)


def _already_decided(battle: Battle, gang: SeatId, earning: Earning) -> bool:
    """Whether the dice or the card of a result since amended settle this earning (C5)."""
    if earning.kind == "card":
        return bool(battle.kept_gamble(gang, earning.purpose))
    if _kept_total(battle, gang, earning):
        return True
    kept = battle.kept_faces(gang, earning.purpose, earning.formula.sides)
    return bool(kept) if earning.kind == "pool" else len(kept) >= earning.formula.dice_thrown


def _kept_total(battle: Battle, gang: SeatId, earning: Earning) -> Line | None:
    """A total cannot be split into dice, so it is kept only for the very same roll."""
    totals = (line for line in battle.kept_for(gang, earning.purpose) if not line.faces)
    return next((line for line in totals if line.dice == str(earning.formula)), None)


def _faces_matter(earning: Earning) -> bool:
    return earning.kind != "dice" or bool(earning.on_double and earning.formula.count > 1)


def collect(turn: Turn[NecromundaState], payout: Payout, throws: Mapping[str, Throw]) -> None:
    turn.emit(PayoutClosed(payout.battle, payout.gang))
    _pay(turn, payout, throws)


def _pay(turn: Turn[NecromundaState], payout: Payout, throws: Mapping[str, Throw]) -> None:
    battle, gang, lines = turn.state.closed[payout.battle], payout.gang, []
    for place, earning in enumerate(payout.earnings, 1):
        earn = _gamble if earning.kind == "card" else _roll
        if throw := throws.get(str(place)):
            ensure(_unneeded_dice(battle, gang, earning, throw))
        lines.append(earn(turn, battle, gang, earning, throw or _APP_ROLLS))
    if lucky := next((ln.gamble.lucky for ln in lines if ln.gamble and ln.gamble.lucky), None):
        total, why = sum(line.amount for line in lines), "a Joker at the gambling table"
        lines += [Line(gang, "credits", -total, why), Line(lucky, "credits", total, why)]
    if battle.amendments:
        lines += list(made_good(battle, lines))
    book(turn, lines, payout.battle)


def _roll(
    turn: Turn[NecromundaState], battle: Battle, gang: SeatId, earning: Earning, throw: Throw
) -> Line:
    if kept := _kept_total(battle, gang, earning):
        return kept
    roll = _thrown(turn, battle, gang, earning, throw)
    if roll.typed_total:
        line = earning.purpose.line(gang, earning.figure, roll.total, dice=str(roll.formula))
        turn.emit(TotalKept(battle.id, line))
        return line
    line = line_for(gang, earning.figure, earning.purpose, roll)
    if earning.kind == "recruits":
        return replace(line, amount=0, note=_RECRUITS[roll.faces.count(6)])
    if not roll.double:
        return line
    return replace(line, amount=0 if earning.kind == "pool" else roll.total, note=earning.on_double)


def _thrown(
    turn: Turn[NecromundaState], battle: Battle, gang: SeatId, earning: Earning, throw: Throw
) -> Roll:
    formula, real = earning.formula, throw.dice
    if real and _faces_matter(earning):
        real = read_faces(real, earning.source)
    if earning.kind == "pool":
        kept = battle.kept_faces(gang, earning.purpose, formula.sides)
        typed = real if isinstance(real, tuple) else ()
        formula = _pool(earning, len(kept) or throw.pool or len(typed) or _POOL[0])
    if real:
        return turn.roll(formula, earning.source, gang, real)
    return roll_once(turn, battle, gang, formula, earning.purpose)


def _pool(earning: Earning, count: int) -> Formula:
    if count not in _POOL:
        raise Refusal("wrong_dice", f"{earning.source} takes {_POOL[0]} to {_POOL[-1]} dice.")
    return replace(earning.formula, count=count)


def _unneeded_dice(battle: Battle, gang: SeatId, earning: Earning, throw: Throw) -> Refusal | None:
    """Why the dice that were typed or chosen for an earning would not count."""
    if throw.dice and earning.kind == "card":
        return Refusal("dice_not_needed", f"{earning.source} draws a card, and rolls no dice.")
    if throw.pool and earning.kind != "pool":
        return Refusal("dice_not_needed", f"{earning.source} has no choice of dice.")
    if (throw.dice or throw.pool) and _already_decided(battle, gang, earning):
        why = "keeps its dice from before the amendment"
        return Refusal("dice_not_needed", f"{earning.source} {why}. Leave them empty.")
    return None


def _gamble(
    turn: Turn[NecromundaState], battle: Battle, gang: SeatId, earning: Earning, throw: Throw
) -> Line:
    gamble = battle.kept_gamble(gang, earning.purpose) or _draw_card(turn, gang, throw.suit)
    suit, rank = divmod(gamble.card, len(_RANKS))
    times = 0
    if suit // 2 == gamble.called // 2:  # The same colour.
        times = 10 if suit == gamble.called else 5
    amount, note = (rank + 2) * times, _card_in_words(gamble.card)
    return earning.purpose.line(gang, earning.figure, amount, note=note, gamble=gamble)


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


def _dice_field(name: str, earning: Earning) -> Field:
    if earning.kind == "pool":
        label = f"{earning.source}: {_POOL[0]} to {_POOL[-1]} D{earning.formula.sides}"
        hint = "A box for each die that you rolled. Any double pays nothing."
        return EachDie(name, label, hint=hint, boxes=_POOL[-1])
    label = f"{earning.source}: {earning.formula}"
    if _faces_matter(earning):
        hint = "A box for each die. Empty: the app rolls."
        return EachDie(name, label, hint=hint, boxes=earning.formula.dice_thrown)
    return dice_field(name, label, earning.formula)


def _fields(path: str, earning: Earning, real_dice: bool) -> Iterable[Field]:
    if earning.kind == "card":
        suits = [Choice(suit, suit.capitalize()) for suit in SUITS]
        yield Field(f"{path}.suit", f"{earning.source}: call a suit", suits, SUITS[0])
    elif real_dice:
        yield _dice_field(f"{path}.dice", earning)
    else:
        counts = [Choice(count, str(count)) for count in _POOL]
        label, hint = f"{earning.source}: how many dice?", "Any double pays nothing."
        yield Field(f"{path}.pool", label, counts, _POOL[0], hint=hint)
