"""Retracing the map from a past battle, to see what another result would have changed (C5).

Later battles stand as they were fought: one that took a planet still takes it, and one that only
razed its buildings still only razes. A building is raised only if its builder held the planet.
"""

from collections.abc import Iterator, Mapping
from itertools import dropwhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.events import Event, Namer, Public
from arbitrator.engine.seats import SeatId

from ..battles.fighting import BattleEnded
from ..orders.fronts import InvasionLapsed
from ..rounds.scoring import RoundScored
from ..state import DallaranState
from .cards import CardTaken
from .cluster import PlanetChanged
from .pieces import BUILDINGS, Battle, BattleId, Planet, PlanetId, Round

Map = Mapping[PlanetId, Planet]


class HolderChosen(Public[DallaranState], frozen=True, tag="holder_chosen"):
    """It joins the account of the round that it counts from, so later amendments meet it there."""

    round: int
    planet: PlanetId
    place: str
    holder: SeatId | None

    def apply(self, state: DallaranState) -> DallaranState:
        account = (*state.round_numbered(self.round).account, self)
        return state.with_round(self.round, account=account)

    def describe(self, name: Namer) -> str:
        holder = name(self.holder) if self.holder else "nobody"
        return f"By that ruling, {holder} holds {self.place} from round {self.round}."


class Conflict(Struct, frozen=True):
    """Later play that rested on a battle's result, and so leaves its planet's holder in doubt."""

    round: int
    taker: SeatId | None = None
    """An invader whose win would have taken the planet. With none, it changed hands."""


class Course(Struct, frozen=True):
    """How the map goes on from one result."""

    scored: Mapping[int, Map]
    """The map at the end of each round that has been scored since."""
    now: Map
    conflict: Conflict | None
    """The latest, if there are several."""


def retrace(state: DallaranState, battle: Battle) -> Course:
    """The course of the campaign with this battle in place of the recorded one."""
    rounds = [each for each in (*state.past, state.now) if each.number >= battle.round]
    tracer = _Tracer(_map_before(state, battle.round), battle)
    for played in state.past:
        if played.number == battle.round - 1:
            tracer.follow(played, _after_scoring(played))
    scored = {}
    for played in rounds:
        tracer.follow(played, iter(played.account))
        if played.planets:
            scored[played.number] = _without_leavers(state, tracer.planets, played.scores)
    return Course(scored, _without_leavers(state, tracer.planets, {}), tracer.conflict)


def _map_before(state: DallaranState, number: int) -> Map:
    """The map as the round before was scored, or else as play began."""
    planets = dict(state.planets)
    for played in state.newest_rounds():
        if played.number < number:
            return {**planets, **played.planets}
        for event in reversed(played.account):
            if isinstance(event, PlanetChanged):
                planets[event.before.id] = event.before
    return planets


def _after_scoring(played: Round) -> Iterator[Event[Any]]:
    return dropwhile(lambda event: not isinstance(event, RoundScored), played.account)


def _without_leavers(state: DallaranState, planets: Map, scores: Mapping[SeatId, object]) -> Map:
    """Planets go free when their holder leaves (A9). One who has a score had not left yet."""
    gone = {seat for seat in state.seats if state.has_left(seat) and seat not in scores}
    return {p.id: p.handed_to(None) if p.holder in gone else p for p in planets.values()}


class _Tracer:
    """Plays rounds' accounts over a map, and watches the planet of one battle."""

    def __init__(self, planets: Map, battle: Battle) -> None:
        self.planets = dict(planets)
        self.conflict: Conflict | None = None
        self._battle = battle
        self._watched: PlanetId | None = None
        """The battle's planet, once the battle has been reached."""
        self._round = Round()
        self._razed: set[PlanetId] = set()
        """Those that cannot fall, as their buildings fell this round (A7)."""

    def follow(self, played: Round, events: Iterator[Event[Any]]) -> None:
        self._round, self._razed = played, set()
        for event in events:
            match event:
                case BattleEnded():
                    self._fight(event.battle.id)
                case InvasionLapsed():
                    self._fight(played.unfought_id(event.planet))
                case PlanetChanged(cause="cession"):
                    self._fight(played.unfought_id(event.after.id))
                case PlanetChanged(cause="pick" | "claim"):
                    self._hand_over(event.after.id, event.after.holder)
                case PlanetChanged(cause="building"):
                    self._build(event.before, event.after)
                case PlanetChanged(cause="ruling"):
                    self._rule(event.before, event.after)
                case HolderChosen():
                    self._hand_over(event.planet, event.holder)
                case CardTaken():  # A Shrine falls with its artifact (A14).
                    self._set(event.source.id, shrine=False)

    def _fight(self, battle_id: BattleId) -> None:
        amended = battle_id == self._battle.id
        battle = self._battle if amended else self._round.find_battle(battle_id)
        if not battle or not battle.planet:
            return
        planet = self.planets[battle.planet.id]
        if battle.took_planet:
            self._hand_over(planet.id, battle.winner)
        if amended:
            self._watched = planet.id
        if battle.winner in battle.attackers and not battle.took_planet:
            self._raze(planet, battle.winner)

    def _raze(self, planet: Planet, invader: SeatId | None) -> None:
        if planet.buildings:
            self._razed.add(planet.id)
            self.planets[planet.id] = planet.razed()
        elif planet.id not in self._razed and invader != planet.holder:
            self._note_conflict(planet.id, taker=invader)

    def _hand_over(self, planet: PlanetId, holder: SeatId | None) -> None:
        self.planets[planet] = self.planets[planet].handed_to(holder)
        self._note_conflict(planet)

    def _build(self, before: Planet, after: Planet) -> None:
        """Raise what is new in `after`. It moves there from the builder's other planets (A5)."""
        if self.planets[after.id].holder != after.holder:
            return
        for building in BUILDINGS:
            if getattr(after, building) and not getattr(before, building):
                for planet in self.planets.values():
                    if planet.holder == after.holder:
                        self._set(planet.id, **{building: planet.id == after.id})

    def _rule(self, before: Planet, after: Planet) -> None:
        if after.holder != before.holder:
            self._hand_over(after.id, after.holder)
            before = before.razed()
        for building in BUILDINGS:
            if getattr(before, building) and not getattr(after, building):
                self._set(after.id, **{building: False})
        self._build(before, after)

    def _set(self, planet: PlanetId, **buildings: bool) -> None:
        self.planets[planet] = replace(self.planets[planet], **buildings)

    def _note_conflict(self, planet: PlanetId, taker: SeatId | None = None) -> None:
        if planet == self._watched:
            self.conflict = Conflict(self._round.number, taker)
