"""Dominion's forecast. Its calendar fixes its length, so this measures whether a lead snowballs."""

from typing import Final

from msgspec.structs import replace

from arbitrator.forecast.model import BATTLES, LEADER, Model, left_with_nothing, no_secrets
from arbitrator.games.necromunda import bots as necromunda

from .rules.tables import MAX_CYCLES

_HOUSES: Final = ("Cawdor", "Delaque", "Escher", "Goliath", "Orlock", "Van Saar")

MODEL: Final = Model(
    unit="cycle",
    play=necromunda.play,
    measures=(
        BATTLES,
        replace(LEADER, title="The leader's share of the territories held"),
        left_with_nothing("territory"),
    ),
    habits=necromunda.HABITS,
    horizon=3 * MAX_CYCLES,
    mix=necromunda.MIX,
    factions=[{"faction": house} for house in _HOUSES],
    resample_secrets=no_secrets,
)
