"""The planets: charting them from the tables, naming them, and every change of who holds what."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase
from typing import Literal

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Name
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..state import Chart, DallaranState, News
from ..tables import Card, System
from .pieces import BUILDINGS, Planet, PlanetId
from .secrets import Sighting

Cause = Literal[
    "pick", "claim", "battle", "cession", "building", "joker", "leaving", "ruling", "amendment"
]


class ClusterCharted(Public[DallaranState], frozen=True, tag="cluster_charted"):
    systems: tuple[System, ...]
    cards: tuple[Card, ...]

    def apply(self, state: DallaranState) -> DallaranState:
        before, planets = _planets_of(state.charted.systems), {}
        for id_, fresh in _planets_of(self.systems).items():
            planet = state.planets.get(id_, fresh)
            name = planet.name if before.get(id_, fresh).name == fresh.name else fresh.name
            planets[id_] = replace(planet, name=name, system=fresh.system)
        return replace(state, planets=planets, charted=Chart(self.systems, self.cards))

    def describe(self, name: Namer) -> str:
        return ""


class PlanetRenamed(Public[DallaranState], frozen=True, tag="planet_renamed"):
    planet: PlanetId
    was: str
    name: str

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_planet(self.planet, name=self.name)

    def describe(self, name: Namer) -> str:
        return f"{self.was} is now called {self.name}."


class PlanetChanged(News, frozen=True, tag="planet_changed"):
    before: Planet
    after: Planet
    cause: Cause

    def change(self, state: DallaranState) -> DallaranState:
        planet, after, secrets = state.planets[self.after.id], self.after, state.secrets
        if planet.holder and planet.holder != after.holder and secrets.holder_knows(planet):
            last_seen = Sighting(secrets.cards[planet.id], state.round, planet.deals)  # A13
            secrets = secrets.with_sighting(planet.holder, planet.id, last_seen)
        if self.cause == "cession":
            state = replace(state, now=state.now.with_unfought(planet, after, "ceded"))
        return replace(state, planets={**state.planets, after.id: after}, secrets=secrets)

    def describe(self, name: Namer) -> str:
        before, after, place = self.before, self.after, self.after.name
        lost = listed(each for each in before.buildings if each not in after.buildings)
        raised = listed(each for each in after.buildings if each not in before.buildings)
        if before.holder != after.holder:
            fell = f" Its {lost} fell." if lost else ""
            standing = f" It has their {listed(after.buildings)}." if after.buildings else ""
            return self._handover(name) + fell + standing
        holder = name(after.holder) if after.holder else "Nobody"
        if self.cause == "battle":
            return f"The {lost} on {place} fell, but {holder} kept the planet."
        if self.cause == "building":
            built = f"{holder} built their {raised} on {place}."
            return built if raised else f"Their {lost} left {place}."
        loss = f"{holder} lost the {lost} on {place}." if lost else ""
        gain = f"{holder} now has the {raised} on {place}." if raised else ""
        return f"{loss} {gain}".strip()

    def _handover(self, name: Namer) -> str:
        was, now, place = self.before.holder, self.after.holder, self.after.name
        if was and self.cause == "cession":
            return f"{name(was)} ceded {place}" + (f" to {name(now)}." if now else ".")
        if not now:
            return f"{place} is free."
        if self.cause == "pick":
            return f"{name(now)} picked {place}."
        if self.cause == "claim":
            return f"{name(now)} took {place} unopposed."
        verb = "gets" if self.cause in ("ruling", "amendment") else "took"
        return f"{name(now)} {verb} {place}" + (f" from {name(was)}." if was else ".")


def change_planet(turn: Turn[DallaranState], after: Planet, cause: Cause) -> None:
    """Record the change. A player has one HQ and one Shrine, so a new one moves the old (A5)."""
    before = turn.state.planets[after.id]
    if after == before:
        return
    turn.emit(PlanetChanged(before, after, cause))
    standing = [building for building in BUILDINGS if getattr(after, building)]
    for building in standing:
        for other in turn.state.held_by(after.holder):
            if other.id != after.id and getattr(other, building):
                turn.emit(PlanetChanged(other, replace(other, **{building: False}), cause))


def keep_charted(turn: Turn[DallaranState]) -> None:
    """Rebuild the map and the deck if the tables have changed (C12)."""
    state, tables = turn.state, turn.state.tables
    if state.charted != Chart(tables.systems, tables.cards):
        ensure(_cannot_rebuild(state))
        turn.emit(ClusterCharted(tables.systems, tables.cards))


def _cannot_rebuild(state: DallaranState) -> Refusal | None:
    """Why the map and the deck cannot be rebuilt from the tables as they are now.

    Once play begins the whole deck is fixed: a refusal that named only the cards dealt, or a deck
    that ran out early, would tell the arbitrator which those are.
    """
    tables, begun = state.tables, state.status != "setup"
    if len(state.remaining) > tables.planet_count:
        return Refusal("too_few_planets", "The cluster needs a planet for each player.")
    kept = _planets_of(tables.systems)
    for planet in state.planets.values():
        if planet.id not in kept and (begun or planet.holder or planet.deals):
            return Refusal("in_play", f"{planet.name} is in play, so it cannot be removed.")
    if not begun and not state.secrets.cards:
        return None
    for card in state.charted.cards:
        new = tables.cards_by_name.get(card.name)
        if not new or (new.artifact, new.joker) != (card.artifact, card.joker):
            return Refusal("in_play", f"“{card.name}” is in play, so only its effect can change.")
    return None


def _planets_of(systems: Iterable[System]) -> Mapping[PlanetId, Planet]:
    planets = (
        Planet(PlanetId(f"{letter}{number}"), name, system.name, number)
        for letter, system in zip(ascii_lowercase, systems, strict=False)
        for number, name in enumerate(system.planets, 1)
    )
    return {planet.id: planet for planet in planets}


class RenamePlanet(Command[DallaranState], frozen=True):
    by = "arbitrator"
    during = ("setup", "running")
    tool = True

    planet: PlanetId
    name: Name

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        first = next(iter(state.planets.values()))
        which = Field("planet", "Planet", state.planet_choices(state.planets.values()), first.id)
        name = Field("name", "New name", example=first.name)
        yield Action(cls, "tool", "Rename a planet", fields=[which, name])

    def decide(self, turn: Turn[DallaranState]) -> None:
        planet, name = turn.state.planet(self.planet), self.name.strip()
        for other in turn.state.planets.values():
            if name != planet.name and other != planet and other.name.casefold() == name.casefold():
                raise Refusal("duplicate_name", f"There is already a planet called {other.name}.")
        turn.emit(PlanetRenamed(planet.id, planet.name, name))
