"""Pages that are laid out for paper."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from arbitrator.engine.seats import SPECTATOR
from arbitrator.formats.publishing.exports import exports_of
from arbitrator.store.access import keys

from ..views import campaign_view, render_page
from ..visit import Visit


@require_safe
@campaign_view()
def cards(visit: Visit) -> HttpResponse:
    decks = exports_of(visit.rules.id).cards(visit.campaign.view(SPECTATOR))
    printable = {name: deck for name, deck in decks.items() if deck}
    return render_page(visit, "exchange/cards.html", decks=printable)


@require_safe
@campaign_view()
def battles(visit: Visit) -> HttpResponse:
    """Every battle that is still to be fought, or with `?battle=` only that one."""
    sheets = list(exports_of(visit.rules.id).battle_sheets(visit.campaign.view(SPECTATOR)))
    if (only := visit.request.GET.get("battle")) is not None:
        sheets = [sheet for sheet in sheets if sheet.id == only]
    return render_page(visit, "exchange/battles.html", sheets=sheets)


@require_safe
@campaign_view("arbitrator")
def poster(visit: Visit) -> HttpResponse:
    view, invitation = visit.page.view, keys.shared(visit.id).get("invitation")
    start_date = getattr(view.settings, "start_date", None) if view.status == "setup" else None
    return render_page(visit, "exchange/poster.html", invitation=invitation, start_date=start_date)
