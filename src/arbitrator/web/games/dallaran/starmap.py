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
from arbitrator.rules.dallaran.pieces import BUILDINGS, Move, PlanetId, Round
from arbitrator.rules.dallaran.views import DallaranView

_WIDTH: Final = 360
_ORBIT_WIDTH: Final = 124
_ORBIT_HEIGHT: Final = 62
_ROOMY: Final = 5
"""An orbit with more planets than this is drawn taller, to keep their names apart."""
_ABOVE, _BELOW = 34, 44
_CLEARANCE: Final = 23
"""From a planet's centre to the ends of its arrows."""
_UNDER_NAME: Final = 42
"""The same, for an arrow that comes from below and would end behind the planet's name."""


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
    stars: Sequence[str]
    """Path data, from the faintest to the brightest."""


class Arrow(NamedTuple):
    move: Move
    shaft: str
    head: str
    middle: str


class Chart(NamedTuple):
    sky: Sky
    places: Mapping[PlanetId, str]
    arrows: Sequence[Arrow]
    builds: Sequence[Move]
    contested: Sequence[PlanetId]


def chart(view: DallaranView, played: Round) -> Chart:
    planets = played.planets or view.planets
    sky = _sky(tuple(Counter(planet.system for planet in planets.values()).items()))
    places = dict(zip(planets, sky.places, strict=True))
    bases: dict[SeatId | None, list[complex]] = {}
    for planet in view.map_at_reveal(played).values() if played.moves else ():
        bases.setdefault(planet.holder, []).append(places[planet.id])
    arrows = [
        _arrow(move, bases.get(move.seat, ()), places[move.order.planet])
        for move in played.moves
        if move.order.planet and move.order.kind not in BUILDINGS
    ]
    builds = [move for move in played.moves if move.order.kind in BUILDINGS]
    contested = [*played.fronts, *(each.planet.id for each in played.open_battles if each.planet)]
    written = {planet: _xy(place) for planet, place in places.items()}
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
    return Sky(_WIDTH, top + 6, orbits, places, stars)


def _arrow(move: Move, bases: Sequence[complex], target: complex) -> Arrow:
    """From the player's nearest planet, or out of deep space if they have none."""
    deep_space = target + rect(95, -pi / 5 if target.real < _WIDTH / 2 else pi * 6 / 5) + 110j
    elsewhere = (base for base in bases if base != target)
    origin = min(elsewhere, key=lambda base: abs(base - target), default=deep_space)
    # Each bends to its own left, so that mutual invasions do not overlap.
    bend = (origin + target) / 2 + _unit(target - origin) * -1j * min(abs(target - origin) / 4, 50)
    start = origin + _unit(bend - origin) * _CLEARANCE
    way = _unit(target - bend)
    tip = target - way * (_UNDER_NAME if way.imag < -0.55 else _CLEARANCE)
    neck = tip - way * 13
    head = " ".join(map(_xy, (tip, neck + way * 7j, neck - way * 7j)))
    middle = (start + neck) / 4 + bend / 2
    return Arrow(move, f"M{_xy(start)}Q{_xy(bend)} {_xy(neck)}", head, _xy(middle))


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _xy(point: complex) -> str:
    return f"{point.real:.0f},{point.imag:.0f}"
