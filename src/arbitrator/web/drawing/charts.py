"""A figure for each player over the rounds, as the geometry of a line chart."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil, floor, log10
from typing import Final, NamedTuple

from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import Player, View

Measure = Callable[[View, SeatId], int]

MOST_LINES: Final = 8
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 356, 14, 190
_EMBLEM: Final = 21
_APART: Final = 2.2
"""Where players are level their lines are nudged this far apart, so that none is hidden."""


class Line(NamedTuple):
    seat: SeatId
    values: Sequence[int | None]
    """None before the player joined."""
    points: str
    label_y: float

    @property
    def end(self) -> str:
        return self.points.split()[-1]


class Chart(NamedTuple):
    lines: Sequence[Line]
    across: Sequence[tuple[float, int]]
    up: Sequence[tuple[float, int]]
    """Each axis's marks: where, and what they say."""

    def in_words(self, name: Callable[[SeatId], str]) -> str:
        """Each line's figures, for a screen reader."""
        sentences = []
        for line in self.lines:
            figures = ", ".join(str(value) for value in line.values if value is not None)
            sentences.append(f"{name(line.seat)}: {figures}. ")
        return "".join(sentences)


def best_score(players: Sequence[Player]) -> int:
    """What fills a bar of the standings. It is at least 1, so that no score of 0 does."""
    return max([1, *(player.score for player in players)])


def chart(views: Sequence[View], measure: Measure) -> Chart:
    """The lines of those who lead in the last view, highest first."""
    seats = sorted(views[-1].players, key=lambda seat: -measure(views[-1], seat))[:MOST_LINES]
    values = [
        tuple([measure(view, seat) if seat in view.players else None for view in views])
        for seat in seats
    ]
    return _plot(tuple(view.round for view in views), tuple(seats), tuple(values))


@lru_cache(maxsize=32)
def _plot(
    rounds: tuple[int, ...], seats: tuple[SeatId, ...], rows: tuple[tuple[int | None, ...], ...]
) -> Chart:
    series = dict(zip(seats, rows, strict=True))
    figures = [value for values in series.values() for value in values if value is not None]
    marks = _round_marks(min(figures, default=0), max(figures, default=0))

    def x(place: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * place / max(len(rounds) - 1, 1), 1)

    def y(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - marks[0]) / (marks[-1] - marks[0]), 1)

    def point(seat: SeatId, place: int, value: int) -> str:
        level = [each for each in seats if series[each][place] == value]
        nudge = (level.index(seat) - (len(level) - 1) / 2) * _APART
        return f"{x(place)},{y(value) + nudge:.1f}"

    lines: list[Line] = []
    for rank, (seat, values) in enumerate(series.items()):
        points = (point(seat, n, value) for n, value in enumerate(values) if value is not None)
        below_previous = lines[-1].label_y + _EMBLEM if lines else _TOP
        room_for_the_rest = _BOTTOM - (len(seats) - rank - 1) * _EMBLEM
        label_y = min(max(y(values[-1] or 0), below_previous), room_for_the_rest)
        lines.append(Line(seat, values, " ".join(points), label_y))
    across = [(x(place), number) for place, number in enumerate(rounds)]
    return Chart(lines, across[:: ceil(len(across) / 12)], [(y(mark), mark) for mark in marks])


def _round_marks(least: int, most: int) -> range:
    """About five round numbers that span the figures.

    >>> list(_round_marks(0, 7)), list(_round_marks(1000, 1830))
    ([0, 2, 4, 6, 8], [1000, 1200, 1400, 1600, 1800, 2000])
    """
    rough = max((most - least) / 5, 1)
    unit = 10 ** floor(log10(rough))
    step = next(times * unit for times in (1, 2, 5, 10) if times * unit >= rough)
    first = least // step * step
    return range(first, max(most, first + 1) + step, step)
