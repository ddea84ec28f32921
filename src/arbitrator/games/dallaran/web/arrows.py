"""Routes for the star map's arrows: the gentlest curve that keeps clear of other planets."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product
from typing import Final, NamedTuple

_SWERVES: Final = (-125, -75, -30, 12, 52, 100, 145)
"""The offsets that are tried for a curve's control points, to the left of the straight line."""
_STEPS: Final = 14
_NAME: Final = 11j
"""From a planet's centre to the centre of the planet and its name together."""
_BERTH: Final = 38
"""How far an arrow tries to keep from the planets and suns that it passes."""
_CLEARANCE: Final = 23
"""From a planet's centre to the ends of its arrows."""
_UNDER_NAME: Final = 42
"""The same, for an arrow that comes from below and would end behind the planet's name."""
_MARGIN: Final = 10
_SHORT: Final = 70

Curve = tuple[complex, complex, complex, complex]


class Route(NamedTuple):
    shaft: str
    head: str
    badge: str | None
    """Where the player's emblem has most room. On a short hop it would hide the arrow."""
    ends: Mapping[complex, complex]
    """The direction in which it lies from each of its two planets."""


@lru_cache(maxsize=1024)
def route(
    origin: complex,
    target: complex,
    bodies: tuple[complex, ...],
    width: int,
    taken: tuple[complex, ...] = (),
) -> Route:
    """The best curve from one planet to another, on a map that is `width` across.

    It avoids the `bodies`, which are the planets and suns, and the directions from the target
    that are `taken` by other arrows.
    """
    reach = abs(target - origin) + 2 * _BERTH
    near = [b + _NAME for b in bodies if abs(b - origin) + abs(b - target) < reach * 1.2]
    others = [body for body in near if body - _NAME not in (origin, target)]

    def cost(curve: Curve) -> float:
        points = _along(curve)
        gaps = [abs(point - body) for point in points for body in others]
        crowding = sum((_BERTH - gap) ** 2 for gap in gaps if gap < _BERTH)
        astray = sum(not _MARGIN < point.real < width - _MARGIN for point in points)
        detour = sum(abs(b - a) for a, b in pairwise(curve))
        shared = sum(abs(_unit(curve[2] - target) - way) < 0.6 for way in taken)
        return crowding + 1000 * (astray + shared) + 2 * detour

    _, first, second, _ = min(_curves(origin, target), key=cost)
    start = origin + _unit(first - origin) * _CLEARANCE
    way = _unit(target - second)
    tip = target - way * (_UNDER_NAME if way.imag < -0.55 else _CLEARANCE)
    neck = tip - way * 13
    # On a short hop the ends would otherwise pass the points that they bend towards.
    pull = abs(neck - start) / 3
    first = start + _unit(first - origin) * max(pull, abs(first - origin) - 2 * _CLEARANCE)
    second = neck - way * max(pull, abs(target - second) - abs(target - neck) - _CLEARANCE)
    points = _along((start, first, second, neck))
    badge = max(points[2:-2], key=lambda point: min(abs(point - body) for body in near))
    head = " ".join(map(xy, (tip, neck + way * 7j, neck - way * 7j)))
    shaft = f"M{xy(start)}C{xy(first)} {xy(second)} {xy(neck)}"
    ends = {origin: _unit(start - origin), target: -way}
    return Route(shaft, head, xy(badge) if abs(neck - start) > _SHORT else None, ends)


def _curves(origin: complex, target: complex) -> Iterator[Curve]:
    third, left = (target - origin) / 3, _unit(target - origin) * -1j
    swerves = [each for each in _SWERVES if abs(each) < abs(third) * 1.2]
    for early, late in product(swerves, repeat=2):
        yield origin, origin + third + left * early, target - third + left * late, target


def _along(curve: Curve) -> list[complex]:
    a, b, c, d = curve
    times = (step / _STEPS for step in range(1, _STEPS))
    return [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in times]


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def xy(point: complex) -> str:
    return f"{point.real:.0f},{point.imag:.0f}"
