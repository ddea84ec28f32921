"""Dallaran's pages: the star map, briefings, a player's secrets and the scores."""

from pathlib import Path
from typing import Final

from arbitrator.engine.words import capitalised
from arbitrator.web.game_pages import GamePages, Tab

from ..rules.battles.fighting import result_in_words
from ..rules.battles.missions import mission_table
from . import history, moves, scores, screens, starmap, wording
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
        "player": screens.player,
        "battle": screens.battle,
        "secrets": screens.secrets,
        "desk": screens.desk,
        "wall": screens.wall,
    },
    helpers={
        "account_of": history.account_of,
        "battle_moves": moves.battle_moves,
        "capitalised": capitalised,
        "fought_by_round": history.fought_by_round,
        "globes": starmap.globes,
        "meter_bars": scores.meter_bars,
        "mission_table": mission_table,
        "ranked": scores.ranked,
        "result_in_words": result_in_words,
        "star_chart": starmap.chart,
        "wording": wording.FOR_TEMPLATES,
    },
    shelves={
        **dict.fromkeys(("begin_finale", "write_objective"), "Running the campaign"),
        "rename_planet": "House rules",
        "enter_cards": "Moving in part-way",
    },
    measures={"Planets": scores.planets_held},
    subjects=("battle",),
    players_example="The Ninth Crusade, Imperium\nHive Fleet Scylla, Tyranid",
    score_word="Points",
)
