"""What a game adds to what is published. Each function is given a spectator's view."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from arbitrator.engine.registry import part_of
from arbitrator.engine.seats import SeatId
from arbitrator.engine.state import Period

from .paper import BattleSheet, Card


@dataclass(frozen=True, kw_only=True)
class Exports:
    decks: Mapping[str, Callable[[Any], Iterable[Card]]] = field(default_factory=dict)
    """The cards to print, by what to call them."""
    battle_sheets: Callable[[Any], Iterable[BattleSheet]] = lambda view: ()
    """One for each battle that is still to be fought."""
    figures: Callable[[Any], Mapping[str, Mapping[SeatId, int]]] = lambda view: {}
    """More columns for the standings, by their headings."""
    rounds_to_come: Callable[[Any], Iterable[tuple[int, Period, str]]] = lambda view: ()
    """The number, dates and phase of each, where the game fixes how many there are."""

    def cards(self, view: Any) -> dict[str, list[Card]]:
        return {name: list(deck(view)) for name, deck in self.decks.items()}


def exports_of(ruleset: str) -> Exports:
    exports: Exports = part_of(ruleset, "exports") or Exports()
    return exports
