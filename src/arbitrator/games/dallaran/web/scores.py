"""The scores, arranged for the table, the meter and the chronicle's chart."""

from collections.abc import Iterator, Mapping
from typing import cast

from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View

from ..rules.board.pieces import Score
from ..rules.views import DallaranView


def planets_held(view: View, seat: SeatId) -> int:
    return sum(each.holder == seat for each in cast("DallaranView", view).planets.values())


def ranked(scores: Mapping[SeatId, Score]) -> list[tuple[SeatId, Score]]:
    return sorted(scores.items(), key=lambda each: -each[1].total)


def meter_bars(scores: Mapping[SeatId, Score]) -> Iterator[tuple[SeatId, int, int]]:
    """Each seat that has points, with the start and the width of its bar. They lie end to end."""
    start = 0
    for seat, score in scores.items():
        if score.total > 0:
            yield seat, start, score.total
            start += score.total
