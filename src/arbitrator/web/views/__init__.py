"""Django views: check access, return early, act, redirect."""

from collections.abc import Callable, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate, Final, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from arbitrator.store.access.keys import Grant, Role
from arbitrator.store.access.permissions import Access

from .. import keyring
from ..drawing.rendering import render
from ..game_pages import pages_of
from ..routes import see_other
from ..visit import Visit

P = ParamSpec("P")

takes_posts: Final = require_http_methods(["GET", "HEAD", "POST"])


def campaign_view(
    *roles: Role,
) -> Callable[[Callable[Concatenate[Visit, P], HttpResponse]], Callable[..., HttpResponse]]:
    """Turn a function of a `Visit` into a Django view for any of these roles, or for any reader."""

    def decorate(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def checked(request: HttpRequest, campaign_id: str, **arguments: str) -> HttpResponse:
            visit = visit_to(request, campaign_id, keyring.held(request))
            access, page = visit.access, visit.page
            if roles and not access.holds(*roles):
                access.require(roles[0])
            if not roles and not access.reads:
                access.require("invitation")
                return see_other(page.url("join"))
            if request.method == "GET" and request.GET.get("seen") == page.bookmark:
                return HttpResponse(status=HTTPStatus.NO_CONTENT)  # A poll, with nothing new.
            return view(visit, **arguments)

        return checked

    return decorate


def visit_to(request: HttpRequest, campaign_id: str, held: Sequence[Grant]) -> Visit:
    """A visit to the campaign as it stands now."""
    access = Access.to(campaign_id, held)
    return Visit(request, access, pages_of(access.campaign.rules.id).subjects)


def render_page(visit: Visit, template: str, /, status: int = 200, **context: Any) -> HttpResponse:
    """Render one of the game's templates with `page` and `view`, besides the `context`."""
    page = visit.page
    page.screen = page.screen or template.removesuffix(".html")
    context = {"page": page, "view": page.view, **context}
    return render(visit.request, template, context, pages_of(visit.rules.id), status, page.bookmark)
