"""The front page, and what the host does there."""

from http import HTTPStatus

import msgspec
import tzlocal
from django.http import HttpRequest, HttpResponse

from arbitrator.engine.campaign import Charter
from arbitrator.engine.house_rules import setting_fields
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.registry import installed, rule_set
from arbitrator.imports.sheets import read_pasted
from arbitrator.store import campaigns, seating
from arbitrator.store.access import require_host
from arbitrator.store.keys import Request

from .. import keyring
from ..forms import control, posted_values
from ..looks import look_of
from ..page import see_other
from ..problems import status_of
from ..rendering import render


def index(request: HttpRequest) -> HttpResponse:
    held = keyring.held(request)
    host = any(grant.role == "host" for grant in held)
    mine = {grant.campaign for grant in held if grant.campaign}
    rows = campaigns.newest_first().filter(parent=None)
    context = {
        "host": host,
        "mine": mine,
        "rows": rows if host else rows.filter(id__in=mine),
        "games": {rules.id: rules for rules in installed()},
    }
    return render(request, "index.html", context)


def new(request: HttpRequest, ruleset: str) -> HttpResponse:
    host, rules = require_host(keyring.held(request)), rule_set(ruleset)
    data, refusal = request.POST, None
    if posted := request.method == "POST":
        try:
            charter = Charter(
                data.get("_name", ""),
                read_pasted(data.get("_players", "")).players_for(rules),
                posted_values(rules.settings_type, data),
            )
            asked = Request.by(host.key, data.get("_nonce"))
            made = campaigns.found(ruleset, charter, asked, player_keys=False)
        except Refusal as refused:
            refusal = refused
        else:
            return keyring.with_key(request, see_other(f"/c/{made.id}/"), made.keys.arbitrator)
    usual = msgspec.convert({"time_zone": tzlocal.get_localzone_name()}, rules.settings_type)
    settings = [
        control(rules.settings_type, field, "new", data if posted else None)
        for field in setting_fields(usual)
    ]
    context = {"rules": rules, "typed": data, "refusal": refusal, "settings": settings}
    status = status_of(refusal) if refusal else HTTPStatus.OK
    return render(request, "new.html", context, look_of(ruleset), status)


def manage(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Recovering a lost arbitrator's link."""
    host, row = require_host(keyring.held(request)), campaigns.row_of(campaign_id)
    if request.method != "POST":
        return render(request, "manage.html", {"row": row})
    key = Request.by(host.key, request.POST.get("_nonce")).derive("arbitrator", row.id)
    seating.appoint(row.id, "The host", key)
    return keyring.with_key(request, see_other(f"/c/{row.id}/people/"), key)
