"""The reveal table (S4), what an empty pile leads to (S5), and the odds that follow from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final, Literal

from msgspec import Struct

from .state import NestState
from .tables import PILES, Pile

Band = Literal["far", "near", "close"]
Outcome = Literal[Pile, "choice", "nothing"]

BANDS: Final[Mapping[Band, str]] = {
    "far": 'Over 12" from the nest',
    "near": 'Within 12" of the nest',
    "close": 'Within 6" of the nest',
}

_MODIFIERS: Final[Mapping[Band, int]] = {"far": 0, "near": -1, "close": -2}
_TABLE: Final[Sequence[Pile]] = ("big", "normal", "normal", "small", "small", "loot")
_NEAREST: Final[Mapping[Pile, Sequence[Pile]]] = {
    "big": ("normal", "small", "loot"),
    "normal": ("small", "big", "loot"),
    "small": ("normal", "big", "loot"),
    "loot": ("small", "normal", "big"),
}


class Odds(Struct, frozen=True):
    """Each outcome that can happen, with its chances in `out_of`."""

    chances: Mapping[Outcome, int]
    out_of: int


def rolled_pile(face: int, band: Band) -> Pile:
    return _TABLE[max(face + _MODIFIERS[band], 1) - 1]


def outcome(state: NestState, pile: Pile) -> Outcome:
    """What comes of a die or token that names this pile."""
    left = state.piles_left
    if pile in left:
        return pile
    if not left:
        return "nothing"
    if len(left) == 1 or state.settings.nearest_size:
        return next(other for other in _NEAREST[pile] if other in left)
    return "choice"


def odds(state: NestState, band: Band) -> Odds:
    named = state.bag if state.settings.tokens else [rolled_pile(f, band) for f in range(1, 7)]
    tally = Counter(outcome(state, pile) for pile in named)
    # A fixed order, since the order of first appearance would betray the next token.
    outcomes: tuple[Outcome, ...] = (*PILES, "choice", "nothing")
    return Odds({each: tally[each] for each in outcomes if tally[each]}, len(named))
