"""The front page, and what the host does there."""

from collections.abc import Sequence
from typing import Any, NamedTuple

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
from ..drawing.phrases import STATUSES
from ..drawing.rendering import render
from ..exchange.founding import fill_in
from ..forms import control
from ..game_pages import pages_of
from ..posted import posted_values
from ..problems import status_of
from ..routes import url_for
from . import takes_posts


class Listing(NamedTuple):
    """A campaign on the front page."""

    id: str
    name: str
    game: str
    status: str
    url: str


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    held = keyring.held(request)
    host = any(grant.role == "host" for grant in held)
    mine = {grant.campaign for grant in held if grant.campaign}
    rows = campaigns.newest_first().filter(parent=None)
    names = {rules.id: rules.name for rules in installed()}
    listings = []
    for row in rows if host else rows.filter(id__in=mine):
        game = names.get(row.ruleset, row.ruleset)
        url = url_for("campaign:home" if row.id in mine else "manage", row.id)
        listings.append(Listing(row.id, row.name, game, STATUSES[row.status], url))
    games = [(rules, pages_of(rules.id).icon) for rules in installed()]
    return render(request, "index.html", {"host": host, "campaigns": listings, "games": games})


@takes_posts
def new(request: HttpRequest, ruleset: str) -> HttpResponse:
    """Found a campaign. If files come with the form, it is filled in from them and shown again."""
    host, rules = require_host(keyring.held(request)), rule_set(ruleset)
    data = request.POST.copy()
    if request.method != "POST":
        return _new_page(request, rules, data)
    try:
        if notes := fill_in(data, request, rules):
            return _new_page(request, rules, data, notes)
        submission = Submission.by(host.key, data.get("_nonce"))
        made = campaigns.found(ruleset, _charter(rules, data), submission, player_keys=False)
    except Refusal as refusal:
        return _new_page(request, rules, data, refusal=refusal)
    return keyring.enter(request, made.keys.arbitrator, url_for("campaign:home", made.id))


def _new_page(
    request: HttpRequest,
    rules: RuleSet[Any],
    typed: QueryDict,
    notes: Sequence[str] = (),
    refusal: Refusal | None = None,
) -> HttpResponse:
    usual = msgspec.convert({"time_zone": tzlocal.get_localzone_name()}, rules.settings_type)
    controls = [
        control(rules.settings_type, field, "new", typed if request.method == "POST" else None)
        for field in setting_fields(usual)
        if field.name not in model_of(rules.id).asks_for  # The forecast has its own form.
    ]
    context = {
        "rules": rules,
        "typed": typed,
        "notes": notes,
        "refusal": refusal,
        "settings": controls,
        "settings_refused": refusal and refusal.detail.startswith("Settings"),
    }
    return render(request, "new.html", context, pages_of(rules.id), status_of(refusal))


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
        return _manage_page(request, row)
    if request.POST.get("_do") == "delete":
        return _delete(request, row)
    key = Submission.by(host.key, request.POST.get("_nonce")).derive("arbitrator", row.id)
    seating.appoint(row.id, "The host", key)
    return keyring.enter(request, key, url_for("campaign:people", row.id))


def _manage_page(
    request: HttpRequest, row: CampaignRow, refusal: Refusal | None = None
) -> HttpResponse:
    context = {"id": row.id, "name": row.name, "refusal": refusal}
    return render(request, "manage.html", context, status=status_of(refusal))


def _delete(request: HttpRequest, row: CampaignRow) -> HttpResponse:
    if tidy(request.POST.get("name", "")).casefold() != tidy(row.name).casefold():
        refusal = Malformed("That is not the campaign's name, so nothing was deleted.")
        return _manage_page(request, row, refusal)
    saved = transfers.delete(row.id, settings.SITE.data)
    return render(request, "exchange/deleted.html", {"name": row.name, "saved": saved})
