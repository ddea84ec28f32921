"""Where each territory lies on the map. No rule uses adjacency, so it is only a picture."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, islice
from textwrap import wrap
from typing import Final, NamedTuple

_WIDTH: Final = 100
_HEIGHT: Final = 116
_ROW: Final = 87
_LETTERS: Final = 13
_LINES: Final = 3


class Hex(NamedTuple):
    x: int
    y: int
    lines: Sequence[str]


class Honeycomb(NamedTuple):
    width: int
    height: int
    hexes: Sequence[Hex]


@lru_cache(maxsize=64)
def lay_out(names: tuple[str, ...], across: int) -> Honeycomb:
    """Rows of `across` hexes and of one fewer, in turn."""
    centres = (
        (column * _WIDTH + (row % 2 + 1) * _WIDTH // 2, row * _ROW + _HEIGHT // 2)
        for row in count()
        for column in range(across - row % 2)
    )
    hexes = [
        Hex(x, y, wrap(name, _LETTERS, max_lines=_LINES, placeholder="…"))
        for name, (x, y) in zip(names, islice(centres, len(names)), strict=True)
    ]
    return Honeycomb(across * _WIDTH, hexes[-1].y + _HEIGHT // 2 if hexes else 0, hexes)
