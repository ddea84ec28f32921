"""Entering the map of a campaign that began on paper or in another tool."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import MAX_SEATS, MAX_TERRITORIES, Name, Text
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed
from arbitrator.games.necromunda.rules.stakes.holdings import pass_territory

from .draw import TerritoriesDrawn, check_size, named, numbered, simplified, spellings
from .state import DominionState
from .tables import Card


class CardsAdded(Public[DominionState], frozen=True, tag="cards_added"):
    names: tuple[str, ...]

    def apply(self, state: DominionState) -> DominionState:
        deck = (*state.tables.territories, *map(Card, self.names))
        return replace(state, tables=replace(state.tables, territories=deck))

    def describe(self, name: Namer) -> str:
        return f"Added to the deck, with no boons as yet: {listed(self.names)}."


class Placing(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    holder: SeatId | None = None


class EnterMap(Command[DominionState], frozen=True):
    """Replaces the draw with the club's own territories and holders. Homes are left out."""

    by = "arbitrator"
    during = ("setup",)
    tool = True

    held: Annotated[Mapping[SeatId, Text], Meta(max_length=MAX_SEATS)] = {}
    unclaimed: Text | None = None
    """These two are typed lists, in which an unknown name is taken for a slip and refused."""
    territories: Annotated[tuple[Placing, ...], Meta(max_length=MAX_TERRITORIES)] = ()
    """From another tool. An unknown name becomes a new card."""

    @classmethod
    def offers(cls, state: DominionState, viewer: Viewer) -> Iterable[Action]:
        fields = [Field(f"held.{gang}", f"Held by {state.name_of(gang)}") for gang in state.gangs]
        fields.append(Field("unclaimed", "Unclaimed", example=state.tables.home))
        hint = "Names or playing cards, with commas between. Leave out the gangs' homes."
        yield Action(cls, "tool", "Enter the holdings so far", fields=fields, hint=hint)

    def decide(self, turn: Turn[DominionState]) -> None:
        placings = self._imported(turn)
        lists: list[tuple[SeatId | None, str]] = [*self.held.items(), (None, self.unclaimed or "")]
        for holder, text in lists:
            placings += [Placing(card, holder) for card in named(turn.state.tables, text)]
        cards = [placing.name for placing in placings]
        check_size(0, cards)
        territories = numbered(cards)
        turn.emit(TerritoriesDrawn(territories, None))
        for territory, placing in zip(territories, placings, strict=True):
            if placing.holder is not None:
                pass_territory(turn, territory.id, turn.state.seat(placing.holder).id)

    def _imported(self, turn: Turn[DominionState]) -> list[Placing]:
        tables = turn.state.tables
        known = spellings(tables)
        placings = [
            replace(each, name=known.setdefault(simplified(each.name), each.name.strip()))
            for each in self.territories
        ]
        if new := dict.fromkeys(each.name for each in placings if each.name not in tables.cards):
            turn.emit(CardsAdded(tuple(new)))
        return placings
