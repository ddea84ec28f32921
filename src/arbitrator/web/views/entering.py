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
from ..problems import status_of
from ..routes import url_for
from ..visit import Visit
from . import campaign_view, render_page, takes_posts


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
    place = url_for("index")
    if grant.campaign:
        route = "campaign:join" if grant.role == "invitation" else "campaign:home"
        place = url_for(route, grant.campaign)
    return keyring.enter(request, key, place)


@takes_posts
@campaign_view("invitation", "arbitrator")
def join(visit: Visit) -> HttpResponse:
    status = HTTPStatus.OK
    if visit.request.method == "POST":
        try:
            request = visit.posted_by("arbitrator" if visit.page.arbitrator else "invitation")
            key = seating.claim(visit.id, _wanted(visit), request)
        except Refusal as refusal:
            visit.page.sent, status = Sent(visit.request.POST, refusal), status_of(refusal)
        else:
            return keyring.enter(visit.request, key, url_for("campaign:home", visit.id))
    return render_page(
        visit, "join.html", status, taken=seating.taken(visit.id), newcomer=_newcomer(visit)
    )


def _wanted(visit: Visit) -> SeatId | AddPlayer[Any]:
    data, join = visit.request.POST, visit.rules.join
    if seat := data.get("_seat"):
        return SeatId(seat)
    return read(posted_values(join, data), join, from_text=True)


def _newcomer(visit: Visit) -> Form | None:
    offers = visit.page.forms(visit.rules.join.tag(), actor=ARBITRATOR)
    return offers[0] if offers else None
