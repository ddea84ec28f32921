"""The wall display and the chronicle. Each is drawn as for a spectator, whoever opens it."""

from collections.abc import Mapping, Sequence
from itertools import islice
from threading import Lock
from typing import Any, Final

from cachetools import LRUCache

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.history.chronicle import in_hindsight, landmark, round_ends
from arbitrator.engine.history.journal import Entry
from arbitrator.engine.views import View

from ..drawing.charts import Chart, chart
from ..game_pages import GamePages, pages_of
from ..page import whole_number
from ..problems import missing
from ..visit import Visit

_MOST_HEADLINES: Final = 8

_pasts: LRUCache[str, tuple[Entry | None, list[View]]] = LRUCache(8)
_pasts_lock = Lock()


def wall(visit: Visit) -> Mapping[str, Any]:
    visit.page.spectate()
    standing = (entry for entry in visit.page.log() if not entry.undone)
    news = (entry for entry in standing if entry.tags[0] != "announced")
    return {"headlines": list(islice(news, _MOST_HEADLINES))}


def chronicle(visit: Visit) -> Mapping[str, Any]:
    """With a round as its subject, the picture is of that round's end."""
    page = visit.page
    page.spectate()
    past = _past(visit.id, visit.campaign)
    ends = [*in_hindsight(past, page.view), page.view]
    by_round = {view.round: view for view in ends}
    wanted = whole_number(page.subject) if page.subject else page.view.round
    if wanted is None or wanted not in by_round:
        raise missing()
    return {
        "ends": ends,
        "then": by_round[wanted],
        "picture_heading": _picture_heading(by_round[wanted], page.view),
        "round_numbers": list(by_round) if len(ends) > 1 else [],
        "charts": _charts(pages_of(visit.rules.id), ends) if len(ends) > 1 else {},
        "over": page.view.status == "finished",
        "downloading": False,
    }


def _picture_heading(then: View, now: View) -> str:
    if then is now:
        return "How it ended" if now.status == "finished" else "As it stands"
    return f"At the end of {now.round_word} {then.round}" if then.round else "At the start"


def _charts(game_pages: GamePages, ends: Sequence[View]) -> dict[str, Chart]:
    measures = {game_pages.score_word: lambda view, seat: view.players[seat].score}
    measures.update(game_pages.measures)
    return {name: chart(ends, measure) for name, measure in measures.items()}


def _past(campaign_id: str, campaign: Campaign[Any]) -> list[View]:
    """The end of each earlier round. It takes a replay, so it is kept until the next one opens."""
    entry = landmark(campaign)
    with _pasts_lock:
        kept_for, ends = _pasts.get(campaign_id, (None, []))
    if kept_for is not entry:
        ends = round_ends(campaign)
        with _pasts_lock:
            _pasts[campaign_id] = (entry, ends)
    return ends
