"""Showing a campaign's screens, and taking the moves that are posted from them."""

from http import HTTPStatus
from typing import Any

from django.http import HttpResponse, QueryDict
from msgspec.structs import replace

from arbitrator.engine.commands import Command
from arbitrator.engine.refusal import Refusal
from arbitrator.store import moves
from arbitrator.store.access.keys import Submission
from arbitrator.store.maintenance.faults import explained
from arbitrator.store.previews import preview

from ..forms import Sent, posted_actor, posted_command, posted_terms
from ..game_pages import pages_of
from ..page import whole_number
from ..problems import missing, status_of
from ..routes import see_other
from ..screens import SHARED
from ..visit import Visit
from . import campaign_view, render_page, takes_posts, visit_to


@takes_posts
@campaign_view()
def show(visit: Visit, screen: str = "home", subject: str = "") -> HttpResponse:
    if screen not in pages_of(visit.rules.id).screens and screen not in SHARED:
        raise missing()
    visit.page.screen, visit.page.subject = screen, subject
    if visit.request.method == "POST":
        return _post(visit)
    return _draw(visit)


def _post(visit: Visit) -> HttpResponse:
    data = visit.request.POST
    actor, terms = posted_actor(data), posted_terms(data)
    request = Submission.by(visit.access.authority(actor).key, data.get("_nonce"))
    if expires := whole_number(data.get("_expires", "")):
        request = replace(request, expires=expires)
    command = None
    try:
        command = posted_command(visit.rules, data)
        confirms = data.get("_confirms") if command.previewed else None
        if command.previewed and confirms is None:
            visit.page.sent = Sent(data, preview=preview(visit.id, visit.campaign, actor, command))
            return _draw(visit)
        with explained():
            receipt = moves.play(visit.id, actor, command, request, terms=terms, confirms=confirms)
    except Refusal as refusal:
        return _refuse(visit, refusal, command)
    return see_other(visit.page.here(done=receipt.id))


def _refuse(visit: Visit, refusal: Refusal, command: Command[Any] | None) -> HttpResponse:
    """Somebody else's move may be the cause, so show the campaign as it is now."""
    now = visit_to(visit.request, visit.id, visit.access.grants)
    now.page.screen, now.page.subject = visit.page.screen, visit.page.subject
    data, shown = visit.request.POST, None
    if command and refusal.code == "preview_changed":
        shown = preview(now.id, now.campaign, posted_actor(data), command)
    # In another history, the same form may be about something else.
    now.page.sent = Sent(QueryDict() if now.page.fate == "lost" else data, refusal, shown)
    return _draw(now, status_of(refusal))


def _draw(visit: Visit, status: int = HTTPStatus.OK) -> HttpResponse:
    page = visit.page
    screens = [
        each[page.screen]
        for each in (SHARED, pages_of(visit.rules.id).screens)
        if page.screen in each
    ]
    context = {name: value for screen in screens for name, value in screen(visit).items()}
    return render_page(visit, f"pages/{page.screen}.html", status, **context)
