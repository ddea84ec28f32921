"""Drawing a legal place for every blip, in whole inches from the top left corner (S3)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, product
from math import dist, hypot
from typing import Final

from msgspec import Struct

from arbitrator.engine.dice import Dice

Spot = tuple[int, int]

DEPLOYMENT: Final = 6
NEAR_NEST: Final = 12
CLEAR_OF_CREWS: Final = 12
CLEAR_OF_BLIPS: Final = 3

_REACH: Final = range(-CLEAR_OF_BLIPS, CLEAR_OF_BLIPS + 1)
_TOO_CLOSE: Final = [step for step in product(_REACH, _REACH) if hypot(*step) <= CLEAR_OF_BLIPS]


class Layout(Struct, frozen=True):
    width: int
    depth: int
    corners: tuple[Spot, ...]
    """The top left of each gang's deployment square, in order of play."""
    near: tuple[Spot, ...]
    elsewhere: tuple[Spot, ...]
    cramped: bool
    """There was no legal place for some blip, so it is as far from the crews as it can be."""

    @property
    def blips(self) -> dict[int, Spot]:
        """Numbered in reading order, so that a number is easy to find."""
        return dict(enumerate(sorted(self.near + self.elsewhere, key=lambda spot: spot[::-1]), 1))


class _Zone(Struct, frozen=True):
    legal: Sequence[Spot]
    farthest_first: Sequence[Spot]


def draw_layout(dice: Dice, width: int, depth: int, gangs: int, near: int, others: int) -> Layout:
    inner, outer = _zones(width, depth, gangs)
    corners = _corners(width, depth)[:gangs]
    for inside, outside, cramped in (
        (dice.shuffled(inner.legal), dice.shuffled(outer.legal), False),
        (inner.legal, outer.legal, False),  # In rows, more fit than at random.
        (inner.farthest_first, outer.farthest_first, True),
    ):
        blocked: set[Spot] = set()
        rest = _spaced(outside, others, blocked)
        close = _spaced(inside, near, blocked)
        if (len(close), len(rest)) == (near, others):
            return Layout(width, depth, corners, close, rest, cramped)
    close, rest = _crowded(close, inner, near), _crowded(rest, outer, others)
    return Layout(width, depth, corners, close, rest, cramped=True)


def _spaced(spots: Iterable[Spot], wanted: int, blocked: set[Spot]) -> tuple[Spot, ...]:
    """The first spots that keep clear of each other, and of those chosen before."""
    chosen = []
    for x, y in islice((spot for spot in spots if spot not in blocked), wanted):
        chosen.append((x, y))
        blocked.update([(x + across, y + down) for across, down in _TOO_CLOSE])
    return tuple(chosen)


def _crowded(chosen: tuple[Spot, ...], zone: _Zone, wanted: int) -> tuple[Spot, ...]:
    free = (spot for spot in zone.farthest_first if spot not in chosen)
    return chosen + tuple(islice(free, wanted - len(chosen)))


def _corners(width: int, depth: int) -> tuple[Spot, ...]:
    right, bottom = width - DEPLOYMENT, depth - DEPLOYMENT
    return ((0, 0), (right, bottom), (right, 0), (0, bottom))


@lru_cache(maxsize=16)
def _zones(width: int, depth: int, gangs: int) -> tuple[_Zone, _Zone]:
    """The spots near the nest, and those elsewhere. None is on the nest or the table's edge."""
    corners, nest = _corners(width, depth)[:gangs], (width / 2, depth / 2)
    spots = product(range(1, width), range(1, depth))
    room = {spot: min(_to_square(spot, corner) for corner in corners) for spot in spots}

    def zone(spots: list[Spot]) -> _Zone:
        legal = [spot for spot in spots if room[spot] > CLEAR_OF_CREWS]
        return _Zone(legal, sorted(spots, key=lambda spot: -room[spot]))

    return (
        zone([spot for spot in room if CLEAR_OF_BLIPS < dist(spot, nest) <= NEAR_NEST]),
        zone([spot for spot in room if dist(spot, nest) > NEAR_NEST]),
    )


def _to_square(spot: Spot, corner: Spot) -> float:
    gaps = (max(low - at, 0, at - low - DEPLOYMENT) for at, low in zip(spot, corner, strict=True))
    return hypot(*gaps)
