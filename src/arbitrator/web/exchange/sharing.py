"""What goes out: the week's summary, the calendar, spreadsheets, Discord and the full copy."""

from http import HTTPStatus
from urllib.parse import urlencode

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from arbitrator.engine.calendar import Schedule
from arbitrator.engine.refusal import Malformed
from arbitrator.engine.seats import SPECTATOR
from arbitrator.formats.publishing import news
from arbitrator.formats.publishing.exports import exports_of
from arbitrator.store import moves
from arbitrator.store.access import keys
from arbitrator.store.access.keys import Submission
from arbitrator.store.access.permissions import no_key
from arbitrator.store.catalogue import campaigns
from arbitrator.store.journal import cache
from arbitrator.store.notifications import outbox

from .. import keyring
from ..page import Page, campaign_view, see_other
from ..problems import status_of
from .files import calendar_of, full_copy, spreadsheet_of


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view()
def share(page: Page) -> HttpResponse:
    refusal = None
    if page.request.method == "POST":
        asked = page.posted_by("arbitrator")
        try:
            return _manage(page, asked)
        except Malformed as refused:
            refusal = refused
    campaign = page.access.campaign
    public = campaign.view(SPECTATOR)
    return page.render(
        "exchange/share.html",
        status_of(refusal) if refusal else HTTPStatus.OK,
        refusal=refusal,
        summary=news.summary(public, campaign.log(SPECTATOR), timezone.now()),
        feed=feed_address(page.id) if isinstance(public.settings, Schedule) else None,
        decks=list(exports_of(page.rules.id).decks),
        channel=outbox.channel(page.id) if page.arbitrator else None,
    )


def _manage(page: Page, asked: Submission) -> HttpResponse:
    match page.request.POST.get("_do"):
        case "connect":
            outbox.connect(page.id, page.request.POST.get("address", ""))
        case "disconnect":
            outbox.disconnect(page.id)
        case "renew":
            keys.share(page.id, "feed", asked.derive("feed"))
        case _:
            raise Malformed("The form does not say what to do.")
    return see_other(page.url("share"))


def feed_address(campaign_id: str) -> str:
    """A calendar program cannot send a cookie, so the address holds a key that opens only this."""
    if not (key := keys.shared(campaign_id).get("feed")):
        with transaction.atomic():
            moves.locked(campaign_id)
            key = keys.shared(campaign_id).get("feed")
            key = key or keys.share(campaign_id, "feed", keys.fresh())
    return f"{settings.SITE.url}/calendar.ics?{urlencode({'key': key})}"


@require_safe
def subscription(request: HttpRequest) -> HttpResponse:
    for grant in keys.grants([request.GET.get("key", "")]):
        if grant.role == "feed" and grant.campaign:
            return calendar_of(grant.campaign, cache.load(campaigns.row_of(grant.campaign)))
    raise no_key()


@require_safe
@campaign_view()
def calendar(page: Page) -> HttpResponse:
    return calendar_of(page.id, page.access.campaign)


@require_safe
@campaign_view()
def spreadsheet(page: Page, name: str) -> HttpResponse:
    return spreadsheet_of(page.access.campaign, name)


@require_POST
def export(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    return full_copy(campaign_id, keyring.held(request))
