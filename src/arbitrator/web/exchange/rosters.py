"""Importing a player's gang or army from another tool: upload, preview, confirm."""

import msgspec
from django.http import HttpResponse, QueryDict

from arbitrator.engine.input.reading import read, read_json
from arbitrator.engine.refusal import Forbidden, Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.formats.imports import RosterChoices, imports_of
from arbitrator.formats.rosters.detection import read_roster
from arbitrator.formats.rosters.roster import Roster
from arbitrator.store import moves
from arbitrator.store.access.keys import Submission

from ..posted import posted_actor, written_actor
from ..problems import missing, status_of
from ..routes import see_other
from ..views import campaign_view, render_page, takes_posts
from ..visit import Visit
from .files import sent_bytes


@takes_posts
@campaign_view("player", "arbitrator")
def upload(visit: Visit) -> HttpResponse:
    page = visit.page
    if not (use := imports_of(visit.rules.id).roster):
        raise missing()
    data, roster, refusal, merge = visit.request.POST, None, None, None
    # The form names its seat, as the browser may have switched to another since the preview.
    actor = posted_actor(data) if "_roster" in data else page.viewer
    seat = _seat_of(visit, actor)
    key = visit.access.authority(actor).key
    choices = RosterChoices(data.getlist("painted"), _under("answers", data), _under("shown", data))
    try:
        if "_roster" in data:
            roster = read(read_json(data.get("_roster", "").encode()), Roster)
            move = use.move(visit.rules, roster, choices)
            merge = use.preview(page.view, seat, move)
            receipt = moves.play(visit.id, actor, move, Submission.by(key, data.get("_nonce")))
            return see_other(page.url("player", seat, done=receipt.id))
        if visit.request.method == "POST":
            uploaded = read_roster(sent_bytes(visit.request))
            # Refuse now what could never be confirmed.
            move = use.move(visit.rules, uploaded, RosterChoices())
            roster, merge = uploaded, use.preview(page.view, seat, move)
    except Refusal as refused:
        refusal = refused
    return render_page(
        visit,
        "exchange/roster.html",
        status_of(refusal),
        seat=seat,
        acting=written_actor(actor),
        roster=roster,
        carried=msgspec.json.encode(roster).decode(),
        ticked=choices.painted,
        merge=merge,
        answers=choices.answers,
        shown=choices.shown,
        refusal=refusal,
    )


def _under(prefix: str, data: QueryDict) -> dict[str, str]:
    """The fields called `prefix.key`, by their keys."""
    named = (name for name in data if name.startswith(f"{prefix}."))
    return {name.removeprefix(f"{prefix}."): data.get(name, "") for name in named}


def _seat_of(visit: Visit, actor: Viewer) -> SeatId:
    if actor.seat is None:
        raise Forbidden("A roster belongs to a player. Take a seat, or act for a player, first.")
    visit.campaign.state.seat(actor.seat)  # It refuses a seat that there is not.
    return actor.seat
