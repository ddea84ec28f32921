"""Dominion's territory cards, and its calendar of cycles to come."""

from collections.abc import Iterator
from typing import Final

from arbitrator.engine.state import Period
from arbitrator.formats.publishing.exports import Exports
from arbitrator.formats.publishing.paper import Card
from arbitrator.games.necromunda import exports as necromunda

from .rules.views import DominionView


def _territories(view: DominionView) -> Iterator[Card]:
    for territory in view.board.territories:
        boons = {who: ". ".join(each) for who, each in view.card_in_words(territory.card).items()}
        yield Card(territory.name, view.tables.cards[territory.card].card, boons)


def _cycles_to_come(view: DominionView) -> Iterator[tuple[int, Period, str]]:
    for cycle in view.board.cycles_to_come:
        if cycle.period:
            yield cycle.number, cycle.period, cycle.phase


EXPORTS: Final = Exports(
    decks={"Territories": _territories},
    battle_sheets=necromunda.battle_sheets,
    figures=necromunda.figures,
    rounds_to_come=_cycles_to_come,
)
