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
    return render_page(
        visit, "exchange/cards.html", decks={name: d for name, d in decks.items() if d}
    )


@require_safe
@campaign_view()
def battles(visit: Visit) -> HttpResponse:
    """Every battle that is still to be fought, or with `?battle=` only that one."""
    sheets = list(exports_of(visit.rules.id).battle_sheets(visit.campaign.view(SPECTATOR)))
    only = visit.request.GET
    chosen = [sheet for sheet in sheets if only.get("battle", sheet.id) == sheet.id]
    return render_page(visit, "exchange/battles.html", sheets=chosen)


@require_safe
@campaign_view("arbitrator")
def poster(visit: Visit) -> HttpResponse:
    return render_page(
        visit, "exchange/poster.html", invitation=keys.shared(visit.id).get("invitation")
    )
