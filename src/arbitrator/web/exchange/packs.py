"""A campaign's rules as a pack: download it, or edit or replace it after a preview (C12, C13)."""

from http import HTTPStatus
from typing import Final

from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from arbitrator.engine.house_rules import ChangeTables, SettingsChanged, TablesChanged
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.state import Settings, Tables
from arbitrator.exports.packs import write_pack
from arbitrator.imports.files import decode
from arbitrator.imports.packs import read_pack
from arbitrator.store import moves

from ..drawing.pure import pure
from ..page import Page, campaign_view, see_other
from ..problems import status_of
from .files import attached, saved_as

_TOML: Final = "application/toml; charset=utf-8"


@require_safe
@campaign_view()
def download(page: Page) -> HttpResponse:
    return HttpResponse(_current(page), _TOML, headers=saved_as(page.view.name, ".toml"))


@require_http_methods(["GET", "HEAD", "POST"])
@campaign_view("arbitrator")
def edit(page: Page) -> HttpResponse:
    data, changes, refusal = page.request.POST, None, None
    text = data.get("text", "") if page.request.method == "POST" else _current(page)
    warnings: list[str] = []
    try:
        if page.request.method == "POST":
            file = attached(page.request, "file")
            if file is not None:
                text, warnings = decode(file)
            pack = read_pack(text.encode(), page.rules).in_full()
            command = ChangeTables(pack.tables, pack.settings)
            if "_apply" in data and file is None:
                receipt = moves.play(page.id, ARBITRATOR, command, page.posted_by("arbitrator"))
                return see_other(page.url("rules", done=receipt.id))
            changes = _changes(page, command)
    except Refusal as refused:
        refusal = refused
    status = status_of(refusal) if refusal else HTTPStatus.OK
    context = {"text": text, "changes": changes, "refusal": refusal, "warnings": warnings}
    return page.render("exchange/pack.html", status, **context)


def _current(page: Page) -> str:
    """Settings and tables are public: the founding of every campaign logs them."""
    state = page.access.campaign.state
    return _written(page.rules.id, state.settings, state.tables)


@pure
def _written(ruleset: str, settings: Settings, tables: Tables) -> str:
    return write_pack(rule_set(ruleset), settings, tables)


def _changes(page: Page, command: ChangeTables) -> list[str]:
    """Only the changes themselves. What follows from them may draw cards, which is not shown."""
    after = page.access.campaign.play(ARBITRATOR, command, timezone.now(), moves.LIVE_DICE)
    changed = (e for e in after.latest.events if isinstance(e, SettingsChanged | TablesChanged))
    return [event.describe(page.name) for event in changed]
