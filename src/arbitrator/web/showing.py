"""Screens for showing off: the shop's TV and the chronicle. Whoever opens one sees no secret."""

from collections.abc import Mapping
from typing import Any

from arbitrator.engine.chronicle import round_ends
from arbitrator.engine.seats import SPECTATOR

from .charts import chart
from .page import Page, whole_number
from .problems import missing


def wall(page: Page) -> Mapping[str, Any]:
    page.viewer = SPECTATOR
    return {}


def chronicle(page: Page) -> Mapping[str, Any]:
    """With a round as its subject, the picture is of that round's end."""
    page.viewer = SPECTATOR
    ends = round_ends(page.access.campaign)
    wanted = whole_number(page.subject) if page.subject else ends[-1].round
    if not (shown := [view for view in ends if view.round == wanted]):
        raise missing()
    measures = {page.look.score_word: lambda view, seat: view.players[seat].score}
    charts = {name: chart(ends, each) for name, each in {**measures, **page.look.measures}.items()}
    return {"ends": ends, "then": shown[-1], "charts": charts if len(ends) > 1 else {}}
