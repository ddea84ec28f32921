"""Underhells lasts as long as the club takes to earn its points."""

from bisect import bisect_left
from datetime import date
from functools import cache
from typing import Final

from msgspec.structs import replace

from arbitrator.rules.underhells.tables import ALLEGIANCES
from arbitrator.rules.underhells.views import UnderhellsView

from ..model import BATTLES, LEADER, Fit, Lever, Model, Sampler, left_with_nothing, no_secrets
from ..statistics import median_length, steady_median
from . import necromunda

_SETTING: Final = "points_per_player"
_TYPICAL: Final = 8
"""The rulebook expects seven to nine cycles."""
_VALUES: Final = range(1, 101)
_SCOUTS: Final = 6
"""The runs that each step of the search gets."""


def _usual_aim(view: UnderhellsView) -> int:
    settings = view.settings
    first: date | None = settings.start_date
    if not first or not settings.target_end or settings.target_end < first:
        return _TYPICAL
    return max(1, min(52, ((settings.target_end - first).days + 1) // settings.cycle_days))


def _fit(sample: Sampler, view: UnderhellsView, aim: int) -> Fit | None:
    """More points never shorten a campaign, so search for where the length passes the aim."""

    @cache
    def length(value: int) -> int:
        outcomes = sample({_SETTING: value}, aim + 2, _SCOUTS)
        return median_length([outcome.length for outcome in outcomes]) or aim + 3

    most = 4
    while most < len(_VALUES) and length(most) < aim:
        most *= 2
    place = bisect_left(_VALUES[:most], aim, key=length)
    for value in sorted(_VALUES[max(0, place - 1) : place + 1], key=lambda v: abs(length(v) - aim)):
        outcomes = sample({_SETTING: value}, aim + 4)
        if median := steady_median([outcome.length for outcome in outcomes]):
            return Fit({_SETTING: value}, median)
    return None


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
    lever=Lever(nouns={_SETTING: "the points a player"}, usual_aim=_usual_aim, fit=_fit),
    imagine=no_secrets,
)
