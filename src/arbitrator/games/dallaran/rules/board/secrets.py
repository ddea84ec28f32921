"""Hidden cards, orders and objectives. Views never hold `Secrets`, only one seat's `Dossier`."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.seats import SeatId

from .pieces import BattleId, Order, Planet, PlanetId


class Sighting(Struct, frozen=True):
    card: str
    round: int
    deal: int = 0
    """Which of the planet's cards it was, or 0 for one that was only met in battle."""


class Briefing(Struct, frozen=True):
    """What the sides of a battle learn of the planet: nothing, if no effect applies (A15)."""

    sides: tuple[SeatId, ...]
    card: str = ""
    effect: str = ""


class Dossier(Struct, frozen=True):
    """All that one seat knows and others do not."""

    order: Order | None = None
    cards: Mapping[PlanetId, str] = {}
    last_seen: Mapping[PlanetId, Sighting] = {}
    briefings: Mapping[BattleId, Briefing] = {}
    objective: str = ""
    spoiled: str = ""
    """Why the order can no longer be carried out, if a ruling since has made it so."""


class Secrets(Struct, frozen=True):
    orders: Mapping[SeatId, Order] = {}
    """Those saved and not yet revealed. Only who has one is public."""
    cards: Mapping[PlanetId, str] = {}
    sightings: Mapping[SeatId, Mapping[PlanetId, Sighting]] = {}
    briefings: Mapping[BattleId, Briefing] = {}
    objectives: Mapping[SeatId, str] = {}
    looks: Mapping[SeatId, Dossier] = {}
    """What the arbitrator saw on looking this round. It does not follow later changes (C11)."""

    def holder_knows(self, planet: Planet) -> bool:
        """Whether the planet's holder has seen the card that it has now."""
        sighting = planet.holder and self.sightings.get(planet.holder, {}).get(planet.id)
        return isinstance(sighting, Sighting) and planet.has_card and sighting.deal == planet.deals

    def with_sighting(self, seat: SeatId, planet: PlanetId, sighting: Sighting) -> Self:
        seen = {**self.sightings.get(seat, {}), planet: sighting}
        return replace(self, sightings={**self.sightings, seat: seen})

    def dossier(self, seat: SeatId, planets: Mapping[PlanetId, Planet]) -> Dossier:
        cards, last_seen = {}, {}
        for planet_id, sighting in self.sightings.get(seat, {}).items():
            planet = planets[planet_id]
            if planet.holder == seat and self.holder_knows(planet):
                cards[planet_id] = sighting.card
            else:
                last_seen[planet_id] = sighting
        briefings = {id_: brief for id_, brief in self.briefings.items() if seat in brief.sides}
        objective = self.objectives.get(seat, "")
        return Dossier(self.orders.get(seat), cards, last_seen, briefings, objective)
