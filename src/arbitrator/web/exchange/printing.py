"""Pages that are laid out for paper."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from arbitrator.engine.seats import SPECTATOR
from arbitrator.formats.publishing.exports import exports_of
from arbitrator.store.access import keys

from ..page import Page, campaign_view


@require_safe
@campaign_view()
def cards(page: Page) -> HttpResponse:
    decks = exports_of(page.rules.id).cards(page.access.campaign.view(SPECTATOR))
    return page.render("exchange/cards.html", decks={name: d for name, d in decks.items() if d})


@require_safe
@campaign_view()
def battles(page: Page) -> HttpResponse:
    """Every battle that is still to be fought, or with `?battle=` only that one."""
    sheets = list(exports_of(page.rules.id).battle_sheets(page.access.campaign.view(SPECTATOR)))
    only = page.request.GET
    chosen = [sheet for sheet in sheets if only.get("battle", sheet.id) == sheet.id]
    return page.render("exchange/battles.html", sheets=chosen)


@require_safe
@campaign_view("arbitrator")
def poster(page: Page) -> HttpResponse:
    return page.render("exchange/poster.html", invitation=keys.shared(page.id).get("invitation"))
