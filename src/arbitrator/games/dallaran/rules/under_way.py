"""Entering the cards of a campaign that began on paper."""

from collections.abc import Collection, Iterable, Mapping

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Event, Namer, Public
from arbitrator.engine.limits import Label
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from .board.pieces import PlanetId
from .state import DallaranState


class CardsEntered(Public[DallaranState], frozen=True, tag="cards_entered"):
    places: Mapping[PlanetId, str]

    def apply(self, state: DallaranState) -> DallaranState:
        for planet in state.planets:
            has_card = planet in self.places
            state = state.with_planet(planet, has_card=has_card, deals=int(has_card))
        return state

    def describe(self, name: Namer) -> str:
        places = listed(self.places.values()) or "no planet"
        return f"The arbitrator entered, and so has seen, the cards of {places}."


class CardsLaid(Event[DallaranState], frozen=True, tag="cards_laid"):
    """Face down, until their holders see them at the start."""

    cards: Mapping[PlanetId, str]

    def audience(self) -> Collection[SeatId]:
        return ()

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_secrets(cards=self.cards)

    def describe(self, name: Namer) -> str:
        return ""


class EnterCards(Command[DallaranState], frozen=True):
    """For a campaign under way. All go in at once, so no refusal can betray an earlier entry."""

    by = "arbitrator"
    during = ("setup",)
    tool = True

    cards: Mapping[PlanetId, Label] = {}

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        choices = [Choice(card.name, card.name) for card in state.tables.cards if not card.joker]
        fields = [Field(f"cards.{p.id}", p.name, choices) for p in state.planets.values()]
        hint = "For a campaign under way. A held planet left empty draws at the next wrap-up."
        yield Action(cls, "tool", "Enter cards already drawn", fields=fields, hint=hint)

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        cards = {planet: card for planet, card in sorted(self.cards.items()) if card}
        places = {planet: state.planet(planet).name for planet in cards}
        for name in cards.values():
            card = state.tables.cards_by_name.get(name)
            if not card or card.joker:
                raise Refusal("unknown_card", f"A planet cannot have the card “{name}”.")
            if list(cards.values()).count(name) > 1:
                raise Refusal("duplicate_card", f"There is only one “{name}”.")
        turn.emit(CardsEntered(places))
        turn.emit(CardsLaid(cards))
