"""Estimates from a sample of runs, each with its 95% interval."""

from collections.abc import Sequence
from math import ceil, floor, inf, sqrt
from statistics import NormalDist, fmean, stdev
from typing import Final

from msgspec import Struct

_Z95: Final = NormalDist().inv_cdf(0.975)
_Z99: Final = NormalDist().inv_cdf(0.995)


class Estimate(Struct, frozen=True):
    value: float
    interval: tuple[float, float]


def mean(values: Sequence[float]) -> Estimate:
    """
    >>> mean([1, 2, 3, 4, 5])
    Estimate(value=3.0, interval=(1.6141, 4.3859))
    """
    middle = fmean(values)
    margin = _Z95 * stdev(values) / sqrt(len(values)) if len(values) > 1 else inf
    return _rounded(middle, middle - margin, middle + margin)


def proportion(hits: float, trials: int) -> Estimate:
    """A proportion with Wilson's interval, which holds when something never or always happens.

    >>> proportion(0, 100)
    Estimate(value=0.0, interval=(0.0, 0.037))
    """
    seen, pull = hits / trials, _Z95**2 / trials
    middle = (seen + pull / 2) / (1 + pull)
    margin = sqrt(pull * seen * (1 - seen) + pull**2 / 4) / (1 + pull)
    return _rounded(seen, max(0.0, middle - margin), min(1.0, middle + margin))


def quantile(ordered: Sequence[float], share: float) -> float:
    """The least of the sorted values that has this share of them at or below it."""
    return ordered[max(0, ceil(share * len(ordered)) - 1)]


def median_length(lengths: Sequence[int | None]) -> int | None:
    """The median, counting an unfinished run (None) as longest. None if that is the median."""
    median = quantile(_ordered(lengths), 0.5)
    return None if median == inf else int(median)


def steady_median(lengths: Sequence[int | None]) -> int | None:
    """The median, if its 99% interval shows that other seeds would give it to within one.

    >>> steady_median([5, 6, 7] * 20), steady_median([3, 6, 9, 9] * 15)
    (6, None)
    """
    ordered, median = _ordered(lengths), median_length(lengths)
    middle, ranks = (len(ordered) - 1) / 2, _Z99 * sqrt(len(ordered)) / 2
    low = ordered[max(0, floor(middle - ranks))]
    high = ordered[min(len(ordered) - 1, ceil(middle + ranks))]
    return median if median and median - 1 <= low and high <= median + 1 else None


def _ordered(lengths: Sequence[int | None]) -> list[float]:
    return sorted(inf if length is None else length for length in lengths)


def _rounded(value: float, low: float, high: float) -> Estimate:
    return Estimate(round(value, 4), (round(low, 4), round(high, 4)))
