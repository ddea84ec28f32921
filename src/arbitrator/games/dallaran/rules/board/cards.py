"""The planets' cards: drawn, seen, shown to all, and moved by the Joker (A12 to A14)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Secret, Undoable
from arbitrator.engine.refusal import Forbidden, Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..state import DallaranState, News
from ..tables import Card
from .cluster import change_planet
from .pieces import Planet, PlanetId
from .secrets import Sighting


class CardDealt(News, frozen=True, tag="card_dealt"):
    undoable = Undoable.NEVER

    planet: PlanetId
    place: str

    def change(self, state: DallaranState) -> DallaranState:
        deals = state.planets[self.planet].deals + 1
        return state.with_planet(self.planet, has_card=True, deals=deals, shown=None)

    def describe(self, name: Namer) -> str:
        return f"{self.place} drew a card."


class CardSeen(Secret[DallaranState], frozen=True, tag="card_seen"):
    """For a card just dealt, this is the only record of which it is."""

    undoable = Undoable.NEVER

    planet: PlanetId
    card: str

    def apply(self, state: DallaranState) -> DallaranState:
        sighting = Sighting(self.card, state.round, state.planets[self.planet].deals)
        secrets = state.secrets.with_sighting(self.seat, self.planet, sighting)
        cards = {**secrets.cards, self.planet: self.card}
        return replace(state, secrets=replace(secrets, cards=cards))

    def describe(self, name: Namer) -> str:
        return ""  # Logs are not covered on screen, and phones get passed around.


class ArtifactFound(News, frozen=True, tag="artifact_found"):
    undoable = Undoable.NEVER

    seat: SeatId
    planet: PlanetId
    place: str
    card: str

    def change(self, state: DallaranState) -> DallaranState:
        return state.with_planet(self.planet, shown=self.card)

    def describe(self, name: Namer) -> str:
        return f"{name(self.seat)} found the {self.card} on {self.place}, and showed it to all."


class DeckRanOut(News, frozen=True, tag="deck_ran_out"):
    places: tuple[str, ...]

    def describe(self, name: Namer) -> str:
        return f"No card is left to draw this round for {listed(self.places)}."


class JokerDrawn(News, frozen=True, tag="joker_drawn"):
    """Public, unlike other cards, because the wrap-up waits for it to be played."""

    undoable = Undoable.NEVER

    planet: PlanetId
    place: str
    card: str

    def change(self, state: DallaranState) -> DallaranState:
        return replace(state, joker=self.planet)

    def describe(self, name: Namer) -> str:
        return f"{self.place} drew the Joker: {self.card}."


class JokerReturned(Public[DallaranState], frozen=True, tag="joker_returned"):
    forced: bool = False

    def apply(self, state: DallaranState) -> DallaranState:
        return replace(state, joker=None)

    def describe(self, name: Namer) -> str:
        ruling = "The arbitrator ruled that it draws again. " if self.forced else ""
        return f"{ruling}The Joker went back."


class CardTaken(News, frozen=True, tag="card_taken"):
    undoable = Undoable.NEVER

    seat: SeatId
    source: Planet
    target: Planet

    def change(self, state: DallaranState) -> DallaranState:
        source, target, secrets = self.source, self.target, state.secrets
        cards = dict(secrets.cards)
        card = cards[target.id] = cards.pop(source.id)
        if source.holder and secrets.holder_knows(source):  # They know where their card went.
            secrets = secrets.with_sighting(source.holder, target.id, Sighting(card, state.round))
        state = replace(state, secrets=replace(secrets, cards=cards))
        state = state.with_planet(source.id, has_card=False, shown=None)
        deals = target.deals + 1
        return state.with_planet(target.id, has_card=True, deals=deals, shown=source.shown)

    def describe(self, name: Namer) -> str:
        card = f"the {self.source.shown}" if self.source.shown else "the card"
        return f"{name(self.seat)} moved {card} of {self.source.name} to {self.target.name}."


def _deck(state: DallaranState) -> list[Card]:
    """The cards that can be drawn now. A lone Joker cannot, and nor can one that is out."""
    dealt = set(state.secrets.cards.values())
    artifacts = state.round > 1 or state.settings.early_artifacts
    deck = [c for c in state.tables.cards if c.name not in dealt and (artifacts or not c.artifact)]
    plain = [card for card in deck if not card.joker]
    return deck if plain and not state.joker else plain


def _draw(turn: Turn[DallaranState], planet: Planet) -> None:
    if not planet.holder or not (deck := _deck(turn.state)):
        return
    card = turn.dice.pick(deck)
    if card.joker:
        turn.emit(JokerDrawn(planet.id, planet.name, card.name))
    else:
        turn.emit(CardDealt(planet.id, planet.name))
        turn.emit(CardSeen(planet.holder, planet.id, card.name))


def _waiting(state: DallaranState) -> list[Planet]:
    """Held planets with no card: those held before the round first, then in reveal order."""
    moves = state.now.moves
    explored = {move.order.planet for move in moves if move.order.kind == "explore"}
    place: dict[SeatId | None, int] = {move.seat: n for n, move in enumerate(moves)}
    waiting = [planet for planet in state.planets.values() if planet.holder and not planet.has_card]
    return sorted(waiting, key=lambda p: (p.id in explored, place.get(p.holder, len(moves))))


def survey(turn: Turn[DallaranState]) -> None:
    """Each holder sees the cards of their planets."""
    secrets = turn.state.secrets
    for planet in turn.state.planets.values():
        if planet.holder and planet.has_card and not secrets.holder_knows(planet):
            turn.emit(CardSeen(planet.holder, planet.id, secrets.cards[planet.id]))


def show_artifacts(turn: Turn[DallaranState]) -> None:
    state = turn.state
    for planet in state.planets.values():
        card = state.secrets.cards.get(planet.id, "")
        if planet.holder and not planet.shown and state.is_artifact_of(planet.holder, card):
            turn.emit(ArtifactFound(planet.holder, planet.id, planet.name, card))


def deal(turn: Turn[DallaranState]) -> bool:
    """Draw for each planet that waits. False if a Joker holds it up."""
    while True:
        state = turn.state
        if state.joker:
            drawer = joker_drawer(state)
            if drawer and state.is_active(drawer) and _neighbours(state):
                return False
            _draw_again(turn, state.planets[state.joker])
        elif not (waiting := _waiting(state)):
            return True
        elif _deck(state):
            _draw(turn, waiting[0])
        else:
            turn.emit(DeckRanOut(tuple(planet.name for planet in waiting)))
            return True


def joker_drawer(state: DallaranState) -> SeatId | None:
    return state.planets[state.joker].holder if state.joker else None


def _neighbours(state: DallaranState) -> list[Planet]:
    system = state.joker and state.planets[state.joker].system
    return [p for p in state.planets.values() if p.system == system and p.has_card]


def _draw_again(turn: Turn[DallaranState], planet: Planet, forced: bool = False) -> None:
    _draw(turn, planet)
    turn.emit(JokerReturned(forced))


class PlayJoker(Command[DallaranState], frozen=True):
    by = "either"

    planet: PlanetId | None = None
    """The planet whose card is taken. With none, the drawer draws again."""

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if not state.joker:
            return
        place = state.planets[state.joker].name
        drawn = f"A new card is drawn for {place}, and stays drawn."
        if not viewer.seat:
            yield Action(cls, "tool", f"Force {place} to draw again", warning=drawn)
        elif viewer.seat == joker_drawer(state):
            yield Action(cls, "due", f"Draw again for {place}", warning=drawn)
            others = state.planet_choices(_neighbours(state))
            planet = Field("planet", "Whose card", others, example=others[0].value)
            hint = "You pick blind, and that planet draws anew."
            taken = f"The card moves to {place} for good, whatever it turns out to be."
            yield Action(cls, "due", f"Take a card for {place}", {}, [planet], hint, taken)

    def decide(self, turn: Turn[DallaranState]) -> None:
        state, seat = turn.state, turn.actor.seat
        if not state.joker:
            raise Refusal("no_joker", "Nobody has the Joker.")
        if seat != joker_drawer(state) and (seat or self.planet):
            raise Forbidden("Only the player who drew the Joker chooses what it does.")
        target = state.planets[state.joker]
        if not self.planet:
            _draw_again(turn, target, forced=not seat)
            return
        source = state.planet(self.planet)
        if source not in _neighbours(state):
            raise Refusal("out_of_reach", f"Pick a planet in {target.system} that has a card.")
        turn.emit(CardTaken(turn.seat, source, target))
        change_planet(turn, replace(turn.state.planets[source.id], shrine=False), "joker")
        survey(turn)
        _draw_again(turn, turn.state.planets[source.id])
