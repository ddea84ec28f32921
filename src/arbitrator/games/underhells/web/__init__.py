"""Underhells' pages: Necromunda's, the picture of the descent, and each gang's points."""

from dataclasses import replace
from pathlib import Path
from typing import Final

from arbitrator.games.necromunda.web import SHARED
from arbitrator.web.game_pages import Tab

from . import drawing, screens

PAGES: Final = replace(
    SHARED,
    folders={"underhells": Path(__file__).parent, **SHARED.folders},
    icon="descent",
    tabs=(Tab("descent", "Descent", "descent"), *SHARED.tabs),
    screens={
        **SHARED.screens,
        "home": screens.home,
        "battle": screens.battle,
        "descent": screens.descent,
        "points": screens.points,
    },
    helpers={
        **SHARED.helpers,
        "bars": drawing.bars,
        "cross_section": drawing.cross_section,
        "founding_in_words": screens.founding_in_words,
        "rolls_in_words": screens.rolls_in_words,
    },
    players_example="Iron Saints, Goliath, Archeo-hunter\nBrood Kin, Malstrain",
    score_word="Points",
)
