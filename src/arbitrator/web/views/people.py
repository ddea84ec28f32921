"""The arbitrator's page of links and seats, and each browser's page about its own keys."""

from typing import Final

from django.db import transaction
from django.http import HttpResponse

from arbitrator.engine.refusal import Malformed, Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.store import moves
from arbitrator.store.access import keys, seating

from .. import keyring
from ..routes import see_other, url_for
from ..visit import Visit
from . import campaign_view, render_page, takes_posts

_SHARED: Final[dict[str, keys.SharedRole]] = {"invitation": "invitation", "spectator": "spectator"}


@takes_posts
@campaign_view("arbitrator")
def people(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return _manage(visit)
    mine = {keys.digest(grant.key) for grant in visit.access.grants}
    shared, links = keys.shared(visit.id), seating.links(visit.id)
    return render_page(visit, "people.html", mine=mine, shared=shared, **links._asdict())


def _manage(visit: Visit) -> HttpResponse:
    data, submission = visit.request.POST, visit.posted_by("arbitrator")
    match data.get("_do", "").partition(":"):
        case ("free", _, seat):
            seating.free(visit.id, SeatId(seat), submission)
        case ("renew", _, role) if role in _SHARED:
            keys.share(visit.id, _SHARED[role], submission.derive(role))
        case ("close", _, role) if role in _SHARED:
            keys.revoke(keys.live(visit.id, _SHARED[role]))
        case ("deputy", _, _):
            key = seating.appoint(visit.id, data.get("name", ""), submission.derive("deputy"))
            return render_page(visit, "link.html", key=key, purpose="deputy")
        case ("dismiss", _, digest):
            _dismiss(visit, digest)
        case _:
            raise Malformed("The form does not say what to do.")
    return see_other(visit.page.url("people"))


@transaction.atomic
def _dismiss(visit: Visit, digest: str) -> None:
    moves.locked(visit.id)  # Two arbitrators must not stop each other's links at once.
    arbitrators = keys.live(visit.id, "arbitrator")
    keys.revoke(arbitrators.filter(digest=digest))
    if not arbitrators.exists():
        raise Refusal("last_arbitrator", "A campaign needs at least one arbitrator's link.")


@takes_posts
@campaign_view()
def me(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _device_page(visit)
    request, data = visit.request, visit.request.POST
    do, _, seat = data.get("_do", "").partition(":")
    if do == "leave":
        return keyring.leave(request, visit.access.grants, url_for("index"))
    grant = visit.access.authority(Viewer(seat=SeatId(seat)))
    if do == "device":
        key = keys.Submission.by(grant.key, data.get("_nonce")).derive("device")
        return render_page(visit, "link.html", key=keys.copy(grant.key, key), purpose="device")
    return keyring.enter(request, grant.key, url_for("campaign:home", visit.id))


def _device_page(visit: Visit) -> HttpResponse:
    may_join = bool(visit.access.holds("invitation", "arbitrator"))
    return render_page(visit, "me.html", may_join=may_join, parent=visit.access.row.parent_id)
