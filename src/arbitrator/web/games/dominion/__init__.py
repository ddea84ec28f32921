"""Dominion's pages: Necromunda's, and the map of territories."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final, cast

from arbitrator.rules.dominion.views import DominionView

from ...looks import plain
from ...page import Page
from ...problems import missing
from ..necromunda import SHARED
from .hexes import lay_out


def territory(page: Page) -> Mapping[str, Any]:
    for each in cast("DominionView", page.view).board.territories:
        if each.id == page.subject:
            return {"territory": each}
    raise missing()


LOOK: Final = replace(
    SHARED,
    folders=("dominion", *SHARED.folders),
    screens={**SHARED.screens, "territory": territory, "map": plain},
    helpers={**SHARED.helpers, "lay_out": lay_out},
    score_word="Territories",
)
