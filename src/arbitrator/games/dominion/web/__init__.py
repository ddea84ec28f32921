"""Dominion's pages: Necromunda's, and the map of territories."""

from dataclasses import replace
from pathlib import Path
from typing import Final

from arbitrator.games.necromunda.web import SHARED
from arbitrator.web.game_pages import Tab

from . import hexes, houses, territories

PAGES: Final = replace(
    SHARED,
    folders={"dominion": Path(__file__).parent, **SHARED.folders},
    icon="map",
    tabs=(Tab("map", "Map", "map"), *SHARED.tabs),
    screens={**SHARED.screens, "territory": territories.territory, "map": territories.whole_map},
    helpers={
        **SHARED.helpers,
        "fits_a_phone": hexes.fits_a_phone,
        "house_queries": houses.house_queries,
        "lay_out": hexes.lay_out,
        "square_across": hexes.square_across,
        "targets": territories.targets,
        "unclaimed": territories.unclaimed,
    },
    score_word="Territories",
)
