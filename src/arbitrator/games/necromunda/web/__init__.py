"""The pages that Dominion and Underhells share: gangs, battles and Triumphs."""

from functools import partial
from pathlib import Path
from typing import Final

from django.urls import path

from arbitrator.engine.words import capitalised
from arbitrator.web.game_pages import GamePages, Tab

from ..rules.battles.results import outcome_in_words
from ..rules.challenges.scenarios import NEST
from ..rules.cycles.opening import DOWNTIME_CREDITS
from ..rules.gangs.gang import FIGURES, STASH
from . import battle, desk, gangs, history, home, list_preview, score_sheet

SHARED: Final = GamePages(
    folders={"necromunda": Path(__file__).parent},
    tabs=(Tab("battles", "Battles", "swords"), Tab("standings", "Standings", "trophy")),
    screens={
        "home": home.screen,
        "battle": battle.screen,
        "battles": history.screen,
        "player": gangs.screen,
        "desk": desk.screen,
    },
    helpers={
        "DOWNTIME_CREDITS": DOWNTIME_CREDITS,
        "NEST": NEST,
        "STASH": STASH,
        "battle_offers": battle.offers,
        "capitalised": capitalised,
        "fought_by_cycle": history.fought_by_cycle,
        "front_runners": gangs.front_runners,
        "has_score_sheet": score_sheet.has_score_sheet,
        "list_preview": list_preview.list_preview,
        "battles_with_loot": history.battles_with_loot,
        "nest_offer": battle.nest_offer,
        "outcome_in_words": outcome_in_words,
        "score_sheet": score_sheet.score_sheet,
        "stage_in_words": battle.stage_in_words,
        "this_cycle": history.this_cycle,
    },
    shelves={
        **dict.fromkeys(("close_cycle", "add_cycle", "arrange_battle"), "Running the campaign"),
        **dict.fromkeys(("redraw", "add_territories"), "Running the campaign"),
        **dict.fromkeys(("add_scenario", "add_card", "track_resource"), "Your own additions"),
        **dict.fromkeys(("enter_map", "set_figures", "start_under_way"), "Moving in part-way"),
        "count_as_house": "Players",
    },
    measures={FIGURES[name]: partial(gangs.figure, name) for name in ("reputation", "wealth")},
    urls=(path("nest/<slug:battle>/", battle.nest_game, name="nest"),),
    subjects=("battle", "fighter"),
    players_example="Iron Saints, Goliath\nThe Ash Queens, Escher, 1050",
)
