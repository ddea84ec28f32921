"""Where everything lies on the star map. No rule uses adjacency, so it is only a picture.

Points are complex numbers, which makes a direction a number that can be scaled and turned.
"""

from cmath import rect
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from math import pi
from random import Random
from typing import Final, NamedTuple

from arbitrator.engine.seats import SeatId
from arbitrator.web.drawing.heraldry import colour

from ..rules.board.pieces import BUILDINGS, Move, Planet, PlanetId, Round
from ..rules.views import DallaranView, KnownPlanet
from .arrows import Route, route, xy

_WIDTH: Final = 360
_ORBIT_WIDTH: Final = 124
_ORBIT_HEIGHT: Final = 62
_ROOMY: Final = 5
"""An orbit with more planets than this is drawn taller, to keep their names apart."""
_ABOVE: Final = 34
_BELOW: Final = 44
_FREE_COLOURS: Final = 5
"""The classes `world0` to `world4` of the stylesheet."""


class Orbit(NamedTuple):
    name: str
    x: int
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
    planets: Sequence[Planet | KnownPlanet]
    has_orders: bool
    seats: Sequence[SeatId]
    """Those in the map's key."""
    secret_target: PlanetId | None
    """The planet of the viewer's sealed order."""


class Globe(NamedTuple):
    planet: Planet | KnownPlanet
    classes: str
    tilt: int
    public_card: str | None
    known: KnownPlanet | None
    """The same planet, on a map that shows what the viewer knows of its card."""


def chart(view: DallaranView, played: Round, *, live: bool = False) -> Chart:
    """The map of one round. A `live` one shows the planets as the viewer knows them now."""
    planets = played.planets or view.planets
    sky = _sky(tuple(Counter(planet.system for planet in planets.values()).items()))
    places = dict(zip(planets, sky.places, strict=True))
    moves = () if live and view.phase == "finale" else played.moves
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
    order = view.board.dossier.order if live and view.board.dossier else None
    return Chart(
        sky=sky,
        places={planet: xy(place) for planet, place in places.items()},
        arrows=arrows,
        builds=[move for move in moves if move.order.kind in BUILDINGS],
        contested=[*played.fronts, *(b.planet.id for b in played.open_battles if b.planet)],
        planets=view.board.planets if live else list(planets.values()),
        has_orders=bool(moves),
        seats=[player.id for player in view.remaining] if live else list(view.players),
        secret_target=order.planet if order else None,
    )


def globes(drawn: Chart, targets: Collection[str]) -> Iterator[Globe]:
    """How each planet looks. A free one's colour and tilt only tell it from its neighbours."""
    for number, planet in enumerate(drawn.planets, 1):
        classes = [colour(planet.holder) if planet.holder else f"world{number * 2 % _FREE_COLOURS}"]
        if planet.id in drawn.contested:
            classes.append("contested")
        if planet.id in targets:
            classes.append("target")
        if isinstance(planet, KnownPlanet):
            public_card, known = planet.card if planet.public else None, planet
        else:
            public_card, known = planet.shown, None
        yield Globe(planet, " ".join(classes), number * 37 % 80 - 40, public_card, known)


@lru_cache(maxsize=32)
def _sky(systems: tuple[tuple[str, int], ...]) -> Sky:
    orbits, places, top = [], [], 0
    for name, planets in systems:
        height = _ORBIT_HEIGHT + 18 * max(0, planets - _ROOMY)
        orbits.append(Orbit(name, _WIDTH // 2, top + _ABOVE + height, height))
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
    suns = (complex(orbit.x, orbit.y + 6) for orbit in orbits)
    return Sky(_WIDTH, top + 6, orbits, places, (*places, *suns), stars)


def _origin(bases: Sequence[complex], target: complex) -> complex:
    """The player's nearest planet, or deep space if they have none."""
    deep_space = target + rect(95, -pi / 5 if target.real < _WIDTH / 2 else pi * 6 / 5) + 110j
    elsewhere = (base for base in bases if base != target)
    return min(elsewhere, key=lambda base: abs(base - target), default=deep_space)
