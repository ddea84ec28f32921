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

from ..forms import Sent
from ..game_pages import pages_of
from ..page import whole_number
from ..posted import posted_actor, posted_command, posted_terms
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
    submission = Submission.by(visit.access.authority(actor).key, data.get("_nonce"))
    if expires := whole_number(data.get("_expires", "")):
        submission = replace(submission, expires=expires)
    command = None
    try:
        command = posted_command(visit.rules, data)
        confirms = data.get("_confirms") if command.previewed else None
        if command.previewed and confirms is None:
            visit.page.sent = Sent(data, preview=preview(visit.id, visit.campaign, actor, command))
            return _draw(visit)
        with explained():
            receipt = moves.play(
                visit.id, actor, command, submission, terms=terms, confirms=confirms
            )
    except Refusal as refusal:
        return _refuse(visit, refusal, command)
    return see_other(visit.page.here(done=receipt.id))


def _refuse(visit: Visit, refusal: Refusal, command: Command[Any] | None) -> HttpResponse:
    """Somebody else's move may be the cause, so show the campaign as it is now."""
    now = visit_to(visit.request, visit.id, visit.access.grants)
    now.page.screen, now.page.subject = visit.page.screen, visit.page.subject
    data: QueryDict = visit.request.POST
    shown = None
    if command and refusal.code == "preview_changed":
        shown = preview(now.id, now.campaign, posted_actor(data), command)
    if now.page.fate == "lost":  # After a restore, the same form may be about something else.
        data = QueryDict()
    now.page.sent = Sent(data, refusal, shown)
    return _draw(now, status_of(refusal))


def _draw(visit: Visit, status: int = HTTPStatus.OK) -> HttpResponse:
    page = visit.page
    context: dict[str, Any] = {}
    for screens in (SHARED, pages_of(visit.rules.id).screens):
        if screen := screens.get(page.screen):
            context.update(screen(visit))
    return render_page(visit, f"pages/{page.screen}.html", status, **context)
