"""A forecast's runs, as the geometry of a bar chart."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from arbitrator.forecast.report import Forecast

from .phrases import percent

_MOST_BARS: Final = 12
_NEVER: Final = "Never"
_WIDTH, _WIDEST_SLOT, _GAP = 340, 56, 4
_BASELINE, _TALLEST = 106, 88
_LEAST_FIGURE: Final = 0.005
"""A smaller share would be written as 0%."""


class Bar(NamedTuple):
    label: str
    figure: str
    kind: str
    """Its class in the stylesheet."""
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> float:
        return self.x + self.width / 2


class BarChart(NamedTuple):
    title: str
    bars: Sequence[Bar]
    in_words: str


def lengths(forecast: Forecast) -> BarChart:
    """When the runs ended. A wide spread has several lengths to a bar."""
    counts, shares = forecast.length, {}
    if counts:
        first, last = max(1, min(counts) - 1), max(counts) + 1
        step = (last - first) // _MOST_BARS + 1
        for low in range(first, last + 1, step):
            runs = sum(counts.get(length, 0) for length in range(low, low + step))
            shares[f"{low}+" if step > 1 else str(low)] = runs / forecast.runs
    if unfinished := forecast.runs - forecast.finished:
        shares[_NEVER] = unfinished / forecast.runs
    return _chart(f"The {forecast.unit} in which it ends", shares)


def leaders_share(forecast: Forecast) -> BarChart:
    """How much the leader ended with, up to the first band that is past every run."""
    finding = next(each for each in forecast.measures.values() if each.bands)
    step = 100 // len(finding.bands)
    last = max(place for place, runs in enumerate(finding.bands) if runs)
    bands = enumerate(finding.bands[: last + 2], 1)
    return _chart(finding.title, {f"≤{step * n}%": runs / forecast.runs for n, runs in bands})


def _chart(title: str, shares: Mapping[str, float]) -> BarChart:
    most = max(shares.values())
    slot = min(_WIDTH // len(shares), _WIDEST_SLOT)
    left = (_WIDTH - slot * len(shares) + _GAP) // 2
    bars = []
    for place, (label, share) in enumerate(shares.items()):
        figure = percent(share) if share >= _LEAST_FIGURE else ""
        kind = "most" if share == most else ""
        if label == _NEVER:
            kind = "never"
        height = max(round(share / most * _TALLEST), 1)
        x, y = left + place * slot, _BASELINE - height
        bars.append(Bar(label, figure, kind, x, y, slot - _GAP, height))
    sentences = (f"{label}: {percent(share)} of runs." for label, share in shares.items() if share)
    return BarChart(title, bars, " ".join(sentences))
