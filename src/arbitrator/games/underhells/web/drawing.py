"""Where things go in the picture of the descent. `static/hive.svg` is drawn to these figures."""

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
_MOST_CYCLES: Final = 14

Landing = Literal["empty", "occupied"] | None


class Seam(NamedTuple):
    """The stretch of the shaft that one gang has dug."""

    gang: SeatId
    points: int
    y: float
    height: float


class Stratum(NamedTuple):
    depth: Depth
    y: int
    caption: str
    seams: Sequence[Seam]
    """The greatest first."""
    landing: Landing


class CrossSection(NamedTuple):
    strata: Sequence[Stratum]
    expedition: float
    """How far down its lamp has come."""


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
    for gang, points in Counter(depth.points).most_common():
        if points:
            yield Seam(gang, points, round(y, 1), round(points * per_point, 1))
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
