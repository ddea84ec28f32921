"""Who has which link: the arbitrator's list of them, and a browser's own."""

from typing import Final

from django.db import transaction
from django.http import HttpResponse

from arbitrator.engine.refusal import Malformed, Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.store import moves
from arbitrator.store.access import keys, seating

from .. import keyring
from ..page import Page, campaign_view, see_other
from . import takes_posts

_SHARED: Final[dict[str, keys.SharedRole]] = {"invitation": "invitation", "spectator": "spectator"}


@takes_posts
@campaign_view("arbitrator")
def people(page: Page) -> HttpResponse:
    if page.request.method == "POST":
        return _manage(page)
    mine = {keys.digest(grant.key) for grant in page.access.grants}
    links = seating.links(page.id)
    return page.render("people.html", mine=mine, shared=keys.shared(page.id), **links._asdict())


def _manage(page: Page) -> HttpResponse:
    data, request = page.request.POST, page.posted_by("arbitrator")
    match data.get("_do", "").partition(":"):
        case ("free", _, seat):
            seating.free(page.id, SeatId(seat), request)
        case ("renew", _, role) if role in _SHARED:
            keys.share(page.id, _SHARED[role], request.derive(role))
        case ("close", _, role) if role in _SHARED:
            keys.revoke(keys.live(page.id, _SHARED[role]))
        case ("deputy", _, _):
            key = seating.appoint(page.id, data.get("name", ""), request.derive("deputy"))
            return page.render("link.html", key=key, purpose="deputy")
        case ("dismiss", _, digest):
            _dismiss(page, digest)
        case _:
            raise Malformed("The form does not say what to do.")
    return see_other(page.url("people"))


@transaction.atomic
def _dismiss(page: Page, digest: str) -> None:
    moves.locked(page.id)  # Two arbitrators must not stop each other's links at once.
    arbitrators = keys.live(page.id, "arbitrator")
    keys.revoke(arbitrators.filter(digest=digest))
    if not arbitrators.exists():
        raise Refusal("last_arbitrator", "A campaign needs at least one arbitrator's link.")


@takes_posts
@campaign_view()
def me(page: Page) -> HttpResponse:
    if page.request.method != "POST":
        return page.render("me.html")
    request, data = page.request, page.request.POST
    do, _, seat = data.get("_do", "").partition(":")
    if do == "leave":
        return keyring.without_keys(request, see_other("/"), {g.key for g in page.access.grants})
    grant = page.access.authority(Viewer(seat=SeatId(seat)))
    if do == "device":
        key = keys.Submission.by(grant.key, data.get("_nonce")).derive("device")
        return page.render("link.html", key=keys.copy(grant.key, key), purpose="device")
    return keyring.with_key(request, see_other(f"/c/{page.id}/"), grant.key)
