"""Showing a campaign's screens, and taking the moves that are posted from them."""

from http import HTTPStatus

from django.http import HttpResponse

from arbitrator.engine.refusal import Refusal
from arbitrator.store import moves
from arbitrator.store.access import Access
from arbitrator.store.faults import explained
from arbitrator.store.keys import Request

from ..forms import Sent, posted_actor, posted_command
from ..page import Page, campaign_view, see_other
from ..problems import missing, status_of
from ..screens import SHARED
from . import takes_posts


@takes_posts
@campaign_view()
def show(page: Page, screen: str = "home", subject: str = "") -> HttpResponse:
    if screen not in page.look.screens and screen not in SHARED:
        raise missing()
    page.screen, page.subject = screen, subject
    if page.request.method == "POST":
        return _post(page)
    return _draw(page)


def _post(page: Page) -> HttpResponse:
    data = page.request.POST
    actor = posted_actor(data)
    request = Request.by(page.access.authority(actor).key, data.get("_nonce"))
    try:
        command = posted_command(page.rules, data)
        if "_preview" in data:
            page.sent = Sent(data, preview=moves.preview(page.access.campaign, actor, command))
            return _draw(page)
        with explained():
            receipt = moves.play(page.id, actor, command, request)
    except Refusal as refusal:
        # Somebody else's move may be the cause, so show the campaign as it is now.
        now = Page(page.request, Access.to(page.id, page.access.grants))
        now.screen, now.subject, now.sent = page.screen, page.subject, Sent(data, refusal)
        return _draw(now, status_of(refusal))
    return see_other(page.here(done=receipt.id))


def _draw(page: Page, status: int = HTTPStatus.OK) -> HttpResponse:
    screens = [each[page.screen] for each in (SHARED, page.look.screens) if page.screen in each]
    context = {name: value for screen in screens for name, value in screen(page).items()}
    return page.render(f"pages/{page.screen}.html", status, **context)
