"""From a link to a cookie, and from the invitation to a seat."""

from http import HTTPStatus
from typing import Any, Final

from django.http import HttpRequest, HttpResponse

from arbitrator.engine.input.reading import read
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.roster import AddPlayer
from arbitrator.engine.seats import ARBITRATOR, SeatId
from arbitrator.store.access import keys, seating
from arbitrator.store.access.permissions import presented

from .. import keyring
from ..drawing.rendering import render
from ..forms import Sent
from ..posted import posted_values
from ..problems import status_of
from ..routes import url_for
from ..visit import Visit
from . import campaign_view, render_page, takes_posts

_GREETINGS: Final = {
    "host": ("This is the host’s link", "Continue as host"),
    "arbitrator": ("You are asked to run a campaign", "Continue as arbitrator"),
    "invitation": ("You are invited to a campaign", "Join the campaign"),
    "player": ("This link opens your seat", "Take your seat"),
    "spectator": ("Follow a campaign", "Watch"),
}
"""The heading and the button for each role's link."""


@takes_posts
def enter(request: HttpRequest) -> HttpResponse:
    """Opening a link only shows a button, so a chat program's preview neither uses nor sees it."""
    posted = request.method == "POST"
    key = request.POST.get("key", "") if posted else request.GET.get("key", "")
    grants = presented(key) if posted else keys.grants([key])
    grant = next(iter(grants), None)
    if not grant or grant.role == "feed":
        raise Refusal("no_key", "This link does not work any more. Ask for a new one.")
    if not posted:
        heading, button = _GREETINGS[grant.role]
        return render(request, "enter.html", {"key": key, "heading": heading, "button": button})
    place = url_for("index")
    if grant.campaign:
        route = "campaign:join" if grant.role == "invitation" else "campaign:home"
        place = url_for(route, grant.campaign)
    return keyring.enter(request, key, place)


@takes_posts
@campaign_view("invitation", "arbitrator")
def join(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _join_page(visit)
    try:
        submission = visit.posted_by("arbitrator" if visit.page.arbitrator else "invitation")
        key = seating.claim(visit.id, _wanted(visit), submission)
    except Refusal as refusal:
        visit.page.sent = Sent(visit.request.POST, refusal)
        return _join_page(visit, status_of(refusal))
    return keyring.enter(visit.request, key, url_for("campaign:home", visit.id))


def _join_page(visit: Visit, status: int = HTTPStatus.OK) -> HttpResponse:
    page, taken = visit.page, seating.taken(visit.id)
    notes = dict.fromkeys(taken, "Taken") | dict.fromkeys(page.seats, "Yours")
    seats = {each.id: notes.get(each.id, each.faction) for each in page.view.remaining}
    offers = page.forms(visit.rules.join.tag(), actor=ARBITRATOR)
    return render_page(
        visit,
        "join.html",
        status,
        seats=seats,
        taken=taken,
        none_free=all(seat in taken for seat in seats),
        newcomer=offers[0] if offers else None,
    )


def _wanted(visit: Visit) -> SeatId | AddPlayer[Any]:
    data, join = visit.request.POST, visit.rules.join
    if seat := data.get("_seat"):
        return SeatId(seat)
    return read(posted_values(join, data), join, from_text=True)
