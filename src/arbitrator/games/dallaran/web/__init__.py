"""Dallaran's pages: the star map, briefings, a player's secrets and the scores."""

from pathlib import Path
from typing import Final

from arbitrator.web.game_pages import GamePages, Tab

from ..rules.battles.fighting import result_in_words
from ..rules.battles.missions import mission_table
from . import screens, starmap
from .home import home

PAGES: Final = GamePages(
    folders={"dallaran": Path(__file__).parent},
    icon="planet",
    tabs=(
        Tab("round", "Rounds", "planet"),
        Tab("secrets", "Secrets", "lock"),
        Tab("standings", "Scores", "trophy"),
    ),
    screens={
        "home": home,
        "round": screens.round_,
        "planet": screens.planet,
        "battle": screens.battle,
        "secrets": screens.secrets,
        "desk": screens.desk,
    },
    helpers={
        "account_of": screens.account_of,
        "counts_as": screens.counts_as,
        "star_chart": starmap.chart,
        "result_in_words": result_in_words,
        "mission_table": mission_table,
        "planet_moves": screens.planet_moves,
    },
    shelves={
        **dict.fromkeys(("begin_finale", "write_objective"), "Running the campaign"),
        "rename_planet": "House rules",
        "enter_cards": "Moving in part-way",
    },
    measures={"Planets": screens.planets_held},
    subjects=("battle",),
    players_example="The Ninth Crusade, Imperium\nHive Fleet Scylla, Tyranid",
    score_word="Points",
)
