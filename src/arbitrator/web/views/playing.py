"""Showing a campaign's screens, and taking the moves that are posted from them."""

from http import HTTPStatus
from typing import Any

from django.http import HttpResponse, QueryDict
from msgspec.structs import replace

from arbitrator.engine.commands import Command
from arbitrator.engine.refusal import Refusal
from arbitrator.store import moves
from arbitrator.store.access.keys import Submission
from arbitrator.store.access.permissions import Access
from arbitrator.store.maintenance.faults import explained
from arbitrator.store.previews import preview

from ..forms import Sent, posted_actor, posted_command, posted_terms
from ..page import Page, campaign_view, see_other, whole_number
from ..problems import missing, status_of
from ..screens import SHARED
from . import takes_posts


@takes_posts
@campaign_view()
def show(page: Page, screen: str = "home", subject: str = "") -> HttpResponse:
    if screen not in page.game_pages.screens and screen not in SHARED:
        raise missing()
    page.screen, page.subject = screen, subject
    if page.request.method == "POST":
        return _post(page)
    return _draw(page)


def _post(page: Page) -> HttpResponse:
    data = page.request.POST
    actor, terms = posted_actor(data), posted_terms(data)
    request = Submission.by(page.access.authority(actor).key, data.get("_nonce"))
    if expires := whole_number(data.get("_expires", "")):
        request = replace(request, expires=expires)
    command = None
    try:
        command = posted_command(page.rules, data)
        confirms = data.get("_confirms") if command.previewed else None
        if command.previewed and confirms is None:
            page.sent = Sent(data, preview=preview(page.id, page.access.campaign, actor, command))
            return _draw(page)
        with explained():
            receipt = moves.play(page.id, actor, command, request, terms=terms, confirms=confirms)
    except Refusal as refusal:
        return _refuse(page, refusal, command)
    return see_other(page.here(done=receipt.id))


def _refuse(page: Page, refusal: Refusal, command: Command[Any] | None) -> HttpResponse:
    """Somebody else's move may be the cause, so show the campaign as it is now."""
    now = Page(page.request, Access.to(page.id, page.access.grants))
    now.screen, now.subject = page.screen, page.subject
    data, shown = page.request.POST, None
    if command and refusal.code == "preview_changed":
        shown = preview(now.id, now.access.campaign, posted_actor(data), command)
    # In another history, the same form may be about something else.
    now.sent = Sent(QueryDict() if now.fate == "lost" else data, refusal, shown)
    return _draw(now, status_of(refusal))


def _draw(page: Page, status: int = HTTPStatus.OK) -> HttpResponse:
    screens = [
        each[page.screen] for each in (SHARED, page.game_pages.screens) if page.screen in each
    ]
    context = {name: value for screen in screens for name, value in screen(page).items()}
    return page.render(f"pages/{page.screen}.html", status, **context)
