"""Dallaran's pages: the star map, briefings, a player's secrets and the scores."""

from typing import Final

from arbitrator.rules.dallaran.missions import mission_table

from ...looks import Look, Tab
from . import screens, starmap

LOOK: Final = Look(
    folders=("dallaran",),
    tabs=(
        Tab("round", "Rounds", "planet"),
        Tab("secrets", "Secrets", "lock"),
        Tab("standings", "Scores", "trophy"),
    ),
    screens={
        "round": screens.round_,
        "planet": screens.planet,
        "battle": screens.battle,
        "secrets": screens.secrets,
        "desk": screens.desk,
    },
    helpers={
        "chart": starmap.chart,
        "mission_table": mission_table,
        "planet_moves": screens.planet_moves,
    },
    subjects=("battle",),
    players_example="The Ninth Crusade, Imperium\nHive Fleet Scylla, Tyranid",
    score_word="Points",
)
