"""From a link to a cookie, and from the invitation to a seat."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse

from arbitrator.engine.input.reading import read
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.roster import AddPlayer
from arbitrator.engine.seats import ARBITRATOR, SeatId
from arbitrator.store.access import keys, seating
from arbitrator.store.access.permissions import presented

from .. import keyring
from ..drawing.rendering import render
from ..forms import Form, Sent, posted_values
from ..page import Page, campaign_view, see_other
from ..problems import status_of
from . import takes_posts


@takes_posts
def enter(request: HttpRequest) -> HttpResponse:
    """Opening a link only shows a button, so a chat program's preview neither uses nor sees it."""
    posted = request.method == "POST"
    key = (request.POST if posted else request.GET).get("key", "")
    grant = next(iter(presented(key) if posted else keys.grants([key])), None)
    if not grant or grant.role == "feed":
        raise Refusal("no_key", "This link does not work any more. Ask for a new one.")
    if not posted:
        return render(request, "enter.html", {"key": key, "role": grant.role})
    place = f"/c/{grant.campaign}/" if grant.campaign else "/"
    place += "join/" if grant.role == "invitation" else ""
    return keyring.with_key(request, see_other(place), key)


@takes_posts
@campaign_view("invitation", "arbitrator")
def join(page: Page) -> HttpResponse:
    status = HTTPStatus.OK
    if page.request.method == "POST":
        try:
            request = page.posted_by("arbitrator" if page.arbitrator else "invitation")
            key = seating.claim(page.id, _wanted(page), request)
        except Refusal as refusal:
            page.sent, status = Sent(page.request.POST, refusal), status_of(refusal)
        else:
            return keyring.with_key(page.request, see_other(f"/c/{page.id}/"), key)
    return page.render("join.html", status, taken=seating.taken(page.id), newcomer=_newcomer(page))


def _wanted(page: Page) -> SeatId | AddPlayer[Any]:
    data, join = page.request.POST, page.rules.join
    if seat := data.get("_seat"):
        return SeatId(seat)
    return read(posted_values(join, data), join, from_text=True)


def _newcomer(page: Page) -> Form | None:
    offers = page.forms(page.rules.join.tag(), actor=ARBITRATOR)
    return offers[0] if offers else None
