"""A campaign's rules as a pack: download it, or edit or replace it after a preview (C12, C13)."""

from http import HTTPStatus
from typing import Any, Final

from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.engine.state import Settings, Tables
from arbitrator.engine.tools.house_rules import ChangeTables, SettingsChanged, TablesChanged, plain
from arbitrator.formats.packs.merging import merged
from arbitrator.formats.packs.pack_reader import read_pack
from arbitrator.formats.packs.pack_writer import write_pack
from arbitrator.formats.reading.files import decode
from arbitrator.store import moves
from arbitrator.store.previews import Preview

from ..drawing.memo import memoized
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
    data, posted = page.request.POST, page.request.method == "POST"
    text = data.get("text", "") if posted else _current(page)
    was = data.get("_was", _current(page))
    warnings: list[str] = []
    shown, refusal = None, None
    try:
        if posted:
            if (file := attached(page.request, "file")) is not None:
                text, warnings = decode(file)
            request = page.posted_by("arbitrator")
            if "_confirms" in data and moves.was_sent(page.id, request):
                return see_other(page.url("rules"))
            command = _edits(page, was, text)
            shown = Preview.of(command, _changes(page, command))
            if "_confirms" in data:
                ensure(shown.differs_from(data.get("_confirms", "")))
                receipt = moves.play(page.id, ARBITRATOR, command, request)
                return see_other(page.url("rules", done=receipt.id))
    except Refusal as refused:
        refusal = refused
    status = status_of(refusal) if refusal else HTTPStatus.OK
    context = {"text": text, "was": was, "shown": shown, "refusal": refusal, "warnings": warnings}
    return page.render("exchange/pack.html", status, **context)


def _edits(page: Page, was: str, text: str) -> ChangeTables:
    """Only what was changed in the editor, so that anything changed elsewhere since stays."""
    old, new = (read_pack(each.encode(), page.rules).in_full() for each in (was, text))
    state = page.access.campaign.state
    tables = _differences(old.tables, new.tables, plain(state.tables))
    return ChangeTables(tables, _differences(old.settings, new.settings, plain(state.settings)))


def _differences(was: dict[str, Any], mine: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    wanted = merged(was, mine, now)
    return {key: value for key, value in wanted.items() if value != now.get(key)}


def _current(page: Page) -> str:
    """Settings and tables are public: the founding of every campaign logs them."""
    state = page.access.campaign.state
    return _written(page.rules.id, state.settings, state.tables)


@memoized
def _written(ruleset: str, settings: Settings, tables: Tables) -> str:
    return write_pack(rule_set(ruleset), settings, tables)


def _changes(page: Page, command: ChangeTables) -> list[str]:
    """Only the changes themselves. What follows from them may draw cards, which is not shown."""
    after = page.access.campaign.play(ARBITRATOR, command, timezone.now(), moves.LIVE_DICE)
    changed = (e for e in after.latest.events if isinstance(e, SettingsChanged | TablesChanged))
    return [event.describe(page.name) for event in changed]
