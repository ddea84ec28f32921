"""Underhells' forecast, which can advise on the points that decide a campaign's length."""

from bisect import bisect_left
from functools import cache
from typing import Final

from msgspec.structs import replace

from arbitrator.forecast.model import (
    BATTLES,
    LEADER,
    Fit,
    Lever,
    Model,
    Sampler,
    left_with_nothing,
    no_secrets,
)
from arbitrator.forecast.statistics import median_length, steady_median
from arbitrator.games.necromunda import bots as necromunda

from .rules.tables import ALLEGIANCES
from .rules.views import UnderhellsView

_SETTING: Final = "points_per_player"
_TYPICAL: Final = 8
"""The rulebook expects seven to nine cycles."""
_VALUES: Final = range(1, 101)
_SEARCH_RUNS: Final = 6
"""The runs that each step of the search gets."""


def _fit(sample: Sampler, view: UnderhellsView, aim: int) -> Fit | None:
    """Bisect for the points that give the aim's length. More points never shorten a campaign.

    With a target date, the nearest value is passed over for a lower one if it would run late.
    """

    @cache
    def length(value: int) -> int:
        outcomes = sample({_SETTING: value}, aim + 2, _SEARCH_RUNS)
        return median_length([outcome.length for outcome in outcomes]) or aim + 3

    most = 4
    while most < len(_VALUES) and length(most) < aim:
        most *= 2
    place = bisect_left(_VALUES[:most], aim, key=length)
    nearest = sorted(_VALUES[max(0, place - 1) : place + 1], key=lambda v: abs(length(v) - aim))
    lower = _VALUES[max(0, place - 2) : max(0, place - 1)]
    overruns = []
    for value in (*nearest, *lower):
        outcomes = sample({_SETTING: value}, aim + 4)
        if median := steady_median([outcome.length for outcome in outcomes]):
            fit = Fit({_SETTING: value}, median)
            if median <= aim or not view.settings.target_end:
                return fit
            overruns.append(fit)
    return min(overruns, key=lambda fit: fit.median, default=None)


MODEL: Final = Model(
    unit="cycle",
    play=necromunda.play,
    measures=(
        BATTLES,
        replace(LEADER, title="The leader's share of the Exploration points"),
        left_with_nothing("Exploration points"),
    ),
    habits=necromunda.HABITS,
    mix=necromunda.MIX,
    factions=[{"allegiance": allegiance} for allegiance in ALLEGIANCES],
    lever=Lever(
        nouns={_SETTING: "the points a player"},
        usual_aim=lambda view: _TYPICAL,
        fit=_fit,
        target=lambda view: view.settings.target_end,
    ),
    resample_secrets=no_secrets,
)
