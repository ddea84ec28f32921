"""Screens for showing off: the shop's TV and the chronicle. Whoever opens one sees no secret."""

from collections.abc import Mapping
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.history.chronicle import in_hindsight, landmark, round_ends
from arbitrator.engine.history.journal import Entry
from arbitrator.engine.views import View

from ..drawing.charts import chart
from ..game_pages import pages_of
from ..page import whole_number
from ..problems import missing
from ..visit import Visit


def wall(visit: Visit) -> Mapping[str, Any]:
    visit.page.spectate()
    return {}


def chronicle(visit: Visit) -> Mapping[str, Any]:
    """With a round as its subject, the picture is of that round's end."""
    page = visit.page
    page.spectate()
    campaign = visit.campaign
    past, _ = _past(campaign, landmark(campaign))
    ends = [*in_hindsight(past, page.view), page.view]
    wanted = whole_number(page.subject) if page.subject else ends[-1].round
    if not (shown := [view for view in ends if view.round == wanted]):
        raise missing()
    measures = {pages_of(visit.rules.id).score_word: lambda view, seat: view.players[seat].score}
    charts = {
        name: chart(ends, each)
        for name, each in {**measures, **pages_of(visit.rules.id).measures}.items()
    }
    return {"ends": ends, "then": shown[-1], "charts": charts if len(ends) > 1 else {}}


@cached(LRUCache(8), key=lambda campaign, entry: id(entry), lock=Lock())
def _past(campaign: Campaign[Any], entry: Entry) -> tuple[list[View], Entry]:
    """The journal is replayed once a round. The entry is kept so that its id is not reused."""
    return round_ends(campaign), entry
