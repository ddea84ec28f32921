"""What goes out: the week's summary, the calendar, spreadsheets, Discord and the full copy."""

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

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
from ..problems import status_of
from ..routes import see_other, url_for, with_query
from ..views import campaign_view, render_page, takes_posts
from ..visit import Visit
from .files import calendar_of, full_copy, spreadsheet_of


@takes_posts
@campaign_view()
def share(visit: Visit) -> HttpResponse:
    refusal = None
    if visit.request.method == "POST":
        submission = visit.posted_by("arbitrator")
        try:
            return _manage(visit, submission)
        except Malformed as refused:
            refusal = refused
    campaign = visit.campaign
    public = campaign.view(SPECTATOR)
    channel = outbox.channel(visit.id) if visit.page.arbitrator else None
    return render_page(
        visit,
        "exchange/share.html",
        status_of(refusal),
        refusal=refusal,
        summary=news.summary(public, campaign.log(SPECTATOR), timezone.now()),
        feed=feed_address(visit.id) if isinstance(public.settings, Schedule) else None,
        decks=list(exports_of(visit.rules.id).decks),
        channel=channel,
        channel_status=channel and _in_a_word(channel),
    )


def _in_a_word(channel: outbox.Channel) -> str:
    if channel.state == "stopped":
        return "Stopped"
    return "In trouble" if channel.trouble else "Connected"


def _manage(visit: Visit, submission: Submission) -> HttpResponse:
    match visit.request.POST.get("_do"):
        case "connect":
            outbox.connect(visit.id, visit.request.POST.get("address", ""))
        case "disconnect":
            outbox.disconnect(visit.id)
        case "renew":
            keys.share(visit.id, "feed", submission.derive("feed"))
        case _:
            raise Malformed("The form does not say what to do.")
    return see_other(visit.page.url("share"))


def feed_address(campaign_id: str) -> str:
    """A calendar program cannot send a cookie, so the address holds a key that opens only this."""
    if not (key := keys.shared(campaign_id).get("feed")):
        with transaction.atomic():
            moves.locked(campaign_id)
            key = keys.shared(campaign_id).get("feed")
            key = key or keys.share(campaign_id, "feed", keys.fresh())
    return settings.SITE.url + with_query(url_for("feed"), {"key": key})


@require_safe
def subscription(request: HttpRequest) -> HttpResponse:
    for grant in keys.grants([request.GET.get("key", "")]):
        if grant.role == "feed" and grant.campaign:
            return calendar_of(grant.campaign, cache.load(campaigns.row_of(grant.campaign)))
    raise no_key()


@require_safe
@campaign_view()
def calendar(visit: Visit) -> HttpResponse:
    return calendar_of(visit.id, visit.campaign)


@require_safe
@campaign_view()
def spreadsheet(visit: Visit, name: str) -> HttpResponse:
    return spreadsheet_of(visit.campaign, name)


@require_POST
def export(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    return full_copy(campaign_id, keyring.held(request))
