"""Dominion's pages: Necromunda's, and the map of territories."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Final, cast

from arbitrator.games.necromunda.web import SHARED
from arbitrator.web.game_pages import Tab, plain
from arbitrator.web.page import Page
from arbitrator.web.problems import missing
from arbitrator.web.visit import Visit

from ..rules.views import DominionView
from .hexes import lay_out
from .houses import house_queries


def territory(visit: Visit) -> Mapping[str, Any]:
    for each in cast("DominionView", visit.page.view).board.territories:
        if each.id == visit.page.subject:
            return {"territory": each}
    raise missing()


def targets(page: Page) -> list[object]:
    """The territories that the viewer could challenge for now."""
    challenges = (form.action for form in page.moves if form.action.type == "issue_challenge")
    stakes = (field for action in challenges for field in action.fields if field.name == "stake")
    return [choice.value for field in stakes for choice in field.choices]


PAGES: Final = replace(
    SHARED,
    folders={"dominion": Path(__file__).parent, **SHARED.folders},
    icon="map",
    tabs=(Tab("map", "Map", "map"), *SHARED.tabs),
    screens={**SHARED.screens, "territory": territory, "map": plain},
    helpers={
        **SHARED.helpers,
        "house_queries": house_queries,
        "lay_out": lay_out,
        "targets": targets,
    },
    score_word="Territories",
)
