"""Underhells' pages: Necromunda's, the picture of the descent, and each gang's points."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Final, cast

from arbitrator.games.necromunda.web import SHARED
from arbitrator.web import screens
from arbitrator.web.game_pages import Tab, plain
from arbitrator.web.visit import Visit

from ..rules.advice import paces
from ..rules.views import UnderhellsView
from .drawing import by_cycle, cross_section

_POINTS_PAGE: Final = 50


def home(visit: Visit) -> Mapping[str, Any]:
    """A view has no clock, so its paces are dated here. All that they rest on is public."""
    setting_up = visit.page.view.status == "setup"
    return {"paces": list(paces(visit.campaign.state, visit.page.today)) if setting_up else []}


def points(visit: Visit) -> Mapping[str, Any]:
    """A gang's gains, latest first, from the one before `before`."""
    found = screens.player(visit)
    gains = cast("UnderhellsView", visit.page.view).gains.get(found["player"].id, ())
    end = min(visit.number("before") or len(gains), len(gains))
    start = max(0, end - _POINTS_PAGE)
    return {**found, "gains": gains[start:end][::-1], "earlier": start}


PAGES: Final = replace(
    SHARED,
    folders={"underhells": Path(__file__).parent, **SHARED.folders},
    icon="descent",
    tabs=(Tab("descent", "Descent", "descent"), *SHARED.tabs),
    screens={**SHARED.screens, "home": home, "descent": plain, "points": points},
    helpers={**SHARED.helpers, "by_cycle": by_cycle, "cross_section": cross_section},
    players_example="Iron Saints, Goliath, Archeo-hunter\nBrood Kin, Malstrain",
    score_word="Points",
)
