"""Where each territory lies on the map. No rule uses adjacency, so it is only a picture."""

from collections.abc import Collection, Sequence, Sized
from itertools import count, cycle
from math import sqrt
from textwrap import wrap
from typing import Final, NamedTuple

from arbitrator.engine.events import Namer
from arbitrator.games.necromunda.rules.stakes.state import Territory

_WIDTH: Final = 100
_HEIGHT: Final = 116
_ROW: Final = 87
_MARGIN: Final = 8
_LETTERS: Final = 13
_LINES: Final = 3
_SKYLINES: Final = 3
_FEWEST_ACROSS: Final = 4
_MOST_ON_A_PHONE: Final = 32


class Hex(NamedTuple):
    territory: Territory
    x: int
    y: int
    skyline: int
    staked: bool
    target: bool

    @property
    def lines(self) -> list[tuple[int, str]]:
        """Each line of the name, with its baseline."""
        return _lines(self.territory.name)

    def label(self, name: Namer) -> str:
        """What a screen reader says of it."""
        holder = self.territory.holder
        facts = [name(holder) if holder else "unclaimed"]
        if self.staked:
            facts.append("at stake")
        if self.target:
            facts.append("open to your challenge")
        return f"{self.territory.name}: {', '.join(facts)}"


class Honeycomb(NamedTuple):
    view_box: str
    hexes: Sequence[Hex]


def lay_out(
    territories: Sequence[Territory], across: int, staked: Collection[str], targets: Collection[str]
) -> Honeycomb:
    """Rows of `across` hexes and of one fewer, in turn."""
    centres = (
        (column * _WIDTH + (row % 2 + 1) * _WIDTH // 2, row * _ROW + _HEIGHT // 2)
        for row in count()
        for column in range(across - row % 2)
    )
    hexes = [
        Hex(each, x, y, skyline, each.id in staked, each.id in targets)
        for each, (x, y), skyline in zip(territories, centres, cycle(range(_SKYLINES)))
    ]
    width, height = across * _WIDTH, hexes[-1].y + _HEIGHT // 2 if hexes else 0
    return Honeycomb(f"-{_MARGIN} -{_MARGIN} {width + 2 * _MARGIN} {height + 2 * _MARGIN}", hexes)


def fits_a_phone(territories: Sized) -> bool:
    """Whether a map with names is short enough to share a phone's page with other cards."""
    return len(territories) <= _MOST_ON_A_PHONE


def square_across(territories: Sized) -> int:
    """How many hexes to a row make the map about square."""
    return max(_FEWEST_ACROSS, round(sqrt(len(territories))))


def _lines(name: str) -> list[tuple[int, str]]:
    lines = wrap(name, _LETTERS, max_lines=_LINES, placeholder="…")
    return [(12 - 5 * len(lines) + 15 * number, line) for number, line in enumerate(lines)]
