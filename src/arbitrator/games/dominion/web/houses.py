"""Asking a player or the arbitrator about gangs that may be counted as the wrong House."""

from typing import Final, NamedTuple, cast

from arbitrator.engine.seats import SeatId
from arbitrator.web.forms import Form
from arbitrator.web.page import Page

from ..rules.houses import Doubt
from ..rules.views import DominionView

_MOST_AT_ONCE: Final = 4
"""The rest appear as these are settled."""


class HouseQuery(NamedTuple):
    """A doubt, and the forms with which this viewer can settle it."""

    gang: SeatId
    doubt: Doubt
    accept: Form | None
    retype: Form | None
    rule: Form | None


def house_queries(page: Page, about: SeatId | None = None) -> list[HouseQuery]:
    """The doubts that the viewer can settle: a player their own gang's, and the arbitrator any."""
    view, own = cast("DominionView", page.view), page.viewer.seat
    if view.status == "finished":
        return []
    doubts = view.board.house_doubts
    gangs = [gang for gang in doubts if page.arbitrator or gang == own]
    if about:
        gangs = [gang for gang in gangs if gang == about]
    return [_query(page, gang, doubts[gang]) for gang in gangs[:_MOST_AT_ONCE]]


def _query(page: Page, gang: SeatId, doubt: Doubt) -> HouseQuery:
    own = gang == page.viewer.seat
    if own:
        [details] = page.forms("describe_gang", actor=page.viewer)
    else:
        [details] = page.forms_for(gang, "describe_gang")
    rulings = (form.part(f"house {gang}") for form in page.desk_forms("count_as_house"))
    return HouseQuery(
        gang,
        doubt,
        accept=details.part("likely type") if doubt.likely_type else None,
        retype=details.part("another type") if own else None,
        rule=next(rulings, None),
    )
