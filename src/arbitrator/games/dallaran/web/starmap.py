"""Where everything lies on the star map. No rule uses adjacency, so it is only a picture.

Points are complex numbers, which makes a direction a number that can be scaled and turned.
"""

from cmath import rect
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import pi
from random import Random
from typing import Final, NamedTuple

from arbitrator.engine.seats import SeatId

from ..rules.board.pieces import BUILDINGS, Move, PlanetId, Round
from ..rules.views import DallaranView
from .arrows import Route, route, xy

_WIDTH: Final = 360
_ORBIT_WIDTH: Final = 124
_ORBIT_HEIGHT: Final = 62
_ROOMY: Final = 5
"""An orbit with more planets than this is drawn taller, to keep their names apart."""
_ABOVE, _BELOW = 34, 44


class Orbit(NamedTuple):
    name: str
    y: int
    height: int
    width: int = _ORBIT_WIDTH


class Sky(NamedTuple):
    width: int
    height: int
    orbits: Sequence[Orbit]
    places: Sequence[complex]
    bodies: tuple[complex, ...]
    """The planets and the suns."""
    stars: Sequence[str]
    """Path data, from the faintest to the brightest."""


class Arrow(NamedTuple):
    move: Move
    route: Route


class Chart(NamedTuple):
    sky: Sky
    places: Mapping[PlanetId, str]
    arrows: Sequence[Arrow]
    builds: Sequence[Move]
    contested: Sequence[PlanetId]


def chart(view: DallaranView, played: Round, *, orders: bool = True) -> Chart:
    planets = played.planets or view.planets
    sky = _sky(tuple(Counter(planet.system for planet in planets.values()).items()))
    places = dict(zip(planets, sky.places, strict=True))
    moves = played.moves if orders else ()
    bases: dict[SeatId | None, list[complex]] = {}
    for planet in view.map_at_reveal(played).values() if moves else ():
        bases.setdefault(planet.holder, []).append(places[planet.id])
    arrows: list[Arrow] = []
    for move in moves:
        if (aim := move.order.planet) and move.order.kind not in BUILDINGS:
            target = places[aim]
            origin = _origin(bases.get(move.seat, ()), target)
            taken = tuple(way for each in arrows if (way := each.route.ends.get(target)))
            arrows.append(Arrow(move, route(origin, target, sky.bodies, sky.width, taken)))
    builds = [move for move in moves if move.order.kind in BUILDINGS]
    contested = [*played.fronts, *(each.planet.id for each in played.open_battles if each.planet)]
    written = {planet: xy(place) for planet, place in places.items()}
    return Chart(sky, written, arrows, builds, contested)


@lru_cache(maxsize=32)
def _sky(systems: tuple[tuple[str, int], ...]) -> Sky:
    orbits, places, top = [], [], 0
    for name, planets in systems:
        height = _ORBIT_HEIGHT + 18 * max(0, planets - _ROOMY)
        orbits.append(Orbit(name, top + _ABOVE + height, height))
        for number in range(planets):
            way = rect(1, 2 * pi * number / planets - pi / 2)
            x, y = _WIDTH / 2 + way.real * _ORBIT_WIDTH, orbits[-1].y + way.imag * height
            places.append(complex(x, y))
        top += _ABOVE + 2 * height + _BELOW
    scatter = Random(top)
    stars = [
        "".join(f"M{scatter.randrange(_WIDTH)} {scatter.randrange(top)}h0" for _ in range(number))
        for number in (top // 8, top // 20, top // 60)
    ]
    suns = (complex(_WIDTH / 2, orbit.y + 6) for orbit in orbits)
    return Sky(_WIDTH, top + 6, orbits, places, (*places, *suns), stars)


def _origin(bases: Sequence[complex], target: complex) -> complex:
    """The player's nearest planet, or deep space if they have none."""
    deep_space = target + rect(95, -pi / 5 if target.real < _WIDTH / 2 else pi * 6 / 5) + 110j
    elsewhere = (base for base in bases if base != target)
    return min(elsewhere, key=lambda base: abs(base - target), default=deep_space)
