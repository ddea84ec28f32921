"""Where things go in the picture of the descent, and in the chart of a gang's points.

`static/hive.svg` is drawn to the same figures.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Literal, NamedTuple

from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import counted

from ..rules.state import Gain
from ..rules.views import Depth, UnderhellsView

_SURFACE: Final = 76
_STRATUM: Final = 104
_LANDING: Final = 20
"""Between two regions, where Downtime is spent."""
_TALLIES: Final = 6
"""How many fit under a region's caption."""

_MOST_CYCLES: Final = 14
_CHART_WIDTH: Final = 340
_WIDEST_COLUMN: Final = 48
_BASELINE: Final = 110
_TALLEST_BAR: Final = 92

Landing = Literal["empty", "occupied"] | None


class Seam(NamedTuple):
    """The stretch of the shaft that one gang has dug."""

    gang: SeatId
    points: int
    y: float
    height: float
    tally_x: int
    """Where its points are written, in the row under the caption."""

    @property
    def emblem_y(self) -> float | None:
        """None if the seam is too thin for an emblem."""
        return round(self.y + self.height / 2 - 6, 1) if self.height >= 16 else None


class Stratum(NamedTuple):
    depth: Depth
    y: int
    caption: str
    seams: Sequence[Seam]
    """The greatest first."""
    landing: Landing

    @property
    def tallies(self) -> int:
        """How many gangs have their points written. If not all fit, one place counts the rest."""
        return len(self.seams) if len(self.seams) <= _TALLIES else _TALLIES - 1


class CrossSection(NamedTuple):
    strata: Sequence[Stratum]
    expedition: float
    """The y of the lamp that marks how far the gangs have come."""


class Bar(NamedTuple):
    cycle: int
    total: int
    x: int
    y: int
    width: int
    height: int
    middle: int
    caption: str


def cross_section(view: UnderhellsView) -> CrossSection:
    strata, expedition = [], _SURFACE - 10.0
    for number, depth in enumerate(view.board.descent):
        top = _SURFACE + number * (_STRATUM + _LANDING)
        whole = depth.total if depth.progress == "explored" else view.board.threshold
        seams = list(_seams(depth, top, _STRATUM / max(whole, depth.total, 1)))
        strata.append(Stratum(depth, top, _caption(view, depth), seams, _landing(view, depth)))
        if depth.progress == "here":
            expedition = top + sum(seam.height for seam in seams)
        elif depth.progress == "explored":
            expedition = top + _STRATUM + _LANDING / 2
    return CrossSection(strata, round(expedition, 1))


def _seams(depth: Depth, y: float, per_point: float) -> Iterator[Seam]:
    dug = ((gang, points) for gang, points in Counter(depth.points).most_common() if points)
    for place, (gang, points) in enumerate(dug):
        yield Seam(gang, points, round(y, 1), round(points * per_point, 1), 94 + 43 * place)
        y += points * per_point


def _landing(view: UnderhellsView, depth: Depth) -> Landing:
    if depth is view.board.descent[-1] or not view.settings.downtime_cycles:
        return None
    resting = view.status == "running" and view.phase == "downtime"
    return "occupied" if resting and view.board.region == depth.region else "empty"


def _caption(view: UnderhellsView, depth: Depth) -> str:
    board = view.board
    if depth.progress == "explored":
        return f"Explored, with {counted(depth.total, 'point')}"
    if depth.progress == "ahead":
        return f"{counted(board.threshold, 'point')} deep" if board.threshold else "Unexplored"
    reached = f"{depth.total:,} of {counted(board.threshold, 'point')}"
    if board.phase_is_done:
        return f"{reached} · ends this cycle"
    if depth.total >= board.threshold:
        more = counted(view.settings.fewest_cycles - board.phase_cycle, "more cycle")
        return f"{reached} · {more}"
    return f"{reached} · {board.threshold - depth.total:,} to go"


def bars(gains: Iterable[Gain], latest: int) -> list[Bar]:
    """A chart of a gang's running total, centred, with a bar for each recent cycle."""
    totals = by_cycle(gains, latest)
    most = max(1, *(total for _, total in totals))
    column = min(_CHART_WIDTH // len(totals), _WIDEST_COLUMN)
    left = (_CHART_WIDTH - column * len(totals)) // 2
    drawn = []
    for cycle, total in totals:
        height = max(1, total * _TALLEST_BAR // most)
        caption = f"Cycle {cycle}" if column == _WIDEST_COLUMN else str(cycle)
        top, middle = _BASELINE - height, left + column // 2
        drawn.append(Bar(cycle, total, left + 3, top, column - 6, height, middle, caption))
        left += column
    return drawn


def by_cycle(gains: Iterable[Gain], latest: int) -> list[tuple[int, int]]:
    """Each recent cycle, with a gang's points in all when it closed.

    >>> by_cycle([Gain(1, "incursion", 2, "a win"), Gain(3, "delving", 1, "a loss")], 3)
    [(1, 2), (2, 2), (3, 3)]
    """
    earned = Counter[int]()
    for gain in gains:
        earned[gain.cycle] += gain.amount
    cycles = range(max(1, latest - _MOST_CYCLES + 1), latest + 1)
    return [(cycle, sum(n for when, n in earned.items() if when <= cycle)) for cycle in cycles]
