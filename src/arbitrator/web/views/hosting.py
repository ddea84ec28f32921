"""The front page, and what the host does there."""

from http import HTTPStatus
from typing import Any

import msgspec
import tzlocal
from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from arbitrator.engine.campaign import Charter
from arbitrator.engine.refusal import Malformed, Refusal
from arbitrator.engine.registry import installed, rule_set
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.tools.house_rules import setting_fields
from arbitrator.forecast.registry import model_of
from arbitrator.formats.packs.pack_reader import read_pack
from arbitrator.formats.reading.values import tidy
from arbitrator.formats.sheets.sign_up import read_pasted
from arbitrator.store.access import seating
from arbitrator.store.access.keys import Submission
from arbitrator.store.access.permissions import require_host
from arbitrator.store.catalogue import campaigns, transfers
from arbitrator.store.models import CampaignRow

from .. import keyring
from ..drawing.rendering import render
from ..exchange.founding import fill_in
from ..forms import control, posted_values
from ..game_pages import pages_of
from ..problems import status_of
from ..routes import url_for
from . import takes_posts


@require_safe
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
        "icons": {rules.id: pages_of(rules.id).icon for rules in installed()},
    }
    return render(request, "index.html", context)


@takes_posts
def new(request: HttpRequest, ruleset: str) -> HttpResponse:
    """A file that comes with the form only fills it in, which is its preview."""
    host, rules = require_host(keyring.held(request)), rule_set(ruleset)
    data, refusal, notes = request.POST.copy(), None, list[str]()
    if posted := request.method == "POST":
        try:
            if not (notes := fill_in(data, request, rules)):
                asked = Submission.by(host.key, data.get("_nonce"))
                made = campaigns.found(ruleset, _charter(rules, data), asked, player_keys=False)
                home = url_for("campaign:home", made.id)
                return keyring.enter(request, made.keys.arbitrator, home)
        except Refusal as refused:
            refusal = refused
    usual = msgspec.convert({"time_zone": tzlocal.get_localzone_name()}, rules.settings_type)
    controls = [
        control(rules.settings_type, field, "new", data if posted else None)
        for field in setting_fields(usual)
        if field.name not in model_of(ruleset).asks_for  # The forecast has its own form.
    ]
    context = {"rules": rules, "typed": data, "refusal": refusal, "settings": controls}
    status = status_of(refusal) if refusal else HTTPStatus.OK
    return render(request, "new.html", {**context, "notes": notes}, pages_of(ruleset), status)


def _charter(rules: RuleSet[Any], data: QueryDict) -> Charter:
    pack = data.get("_pack_text", "")
    return Charter(
        data.get("_name", ""),
        read_pasted(data.get("_players", ""), rules).players_for(rules),
        posted_values(rules.settings_type, data),
        read_pack(pack.encode(), rules).tables if pack else {},
    )


@takes_posts
def manage(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Recovering a lost arbitrator's link, and deleting a campaign."""
    host, row = require_host(keyring.held(request)), campaigns.row_of(campaign_id)
    if request.method != "POST":
        return render(request, "manage.html", {"row": row, "refusal": None})
    if request.POST.get("_do") == "delete":
        return _delete(request, row)
    key = Submission.by(host.key, request.POST.get("_nonce")).derive("arbitrator", row.id)
    seating.appoint(row.id, "The host", key)
    return keyring.enter(request, key, url_for("campaign:people", row.id))


def _delete(request: HttpRequest, row: CampaignRow) -> HttpResponse:
    if tidy(request.POST.get("name", "")).casefold() != tidy(row.name).casefold():
        refusal = Malformed("That is not the campaign's name, so nothing was deleted.")
        return render(request, "manage.html", {"row": row, "refusal": refusal}, status=400)
    saved = transfers.delete(row.id, settings.SITE.data)
    return render(request, "exchange/deleted.html", {"name": row.name, "saved": saved})
