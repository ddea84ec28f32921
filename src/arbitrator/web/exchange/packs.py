"""A campaign's rules as a pack: download it, or edit or replace it after a preview."""

from typing import Any, Final

from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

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
from ..problems import status_of
from ..routes import see_other
from ..views import campaign_view, render_page, takes_posts
from ..visit import Visit
from .files import attached, saved_as

_TOML: Final = "application/toml; charset=utf-8"


@require_safe
@campaign_view()
def download(visit: Visit) -> HttpResponse:
    return HttpResponse(_current(visit), _TOML, headers=saved_as(visit.page.view.name, ".toml"))


@takes_posts
@campaign_view("arbitrator")
def edit(visit: Visit) -> HttpResponse:
    data, posted = visit.request.POST, visit.request.method == "POST"
    was = data.get("_was", "") if "_was" in data else _current(visit)
    text = data.get("text", "") if posted else was
    warnings: list[str] = []
    shown, refusal = None, None
    try:
        if posted:
            if (file := attached(visit.request, "file")) is not None:
                text, warnings = decode(file)
            submission = visit.posted_by("arbitrator")
            if "_confirms" in data and moves.was_sent(visit.id, submission):
                return see_other(visit.page.url("rules"))
            command = _edits(visit, was, text)
            shown = Preview.of(command, _changes(visit, command))
            if "_confirms" in data:
                ensure(shown.differs_from(data.get("_confirms", "")))
                receipt = moves.play(visit.id, ARBITRATOR, command, submission)
                return see_other(visit.page.url("rules", done=receipt.id))
    except Refusal as refused:
        refusal = refused
    context = {"text": text, "was": was, "shown": shown, "refusal": refusal, "warnings": warnings}
    return render_page(visit, "exchange/pack.html", status_of(refusal), **context)


def _edits(visit: Visit, was: str, text: str) -> ChangeTables:
    """Only what was changed in the editor, so that anything changed elsewhere since stays."""
    old, new = (read_pack(each.encode(), visit.rules).in_full() for each in (was, text))
    state = visit.campaign.state
    tables = _differences(old.tables, new.tables, plain(state.tables))
    return ChangeTables(tables, _differences(old.settings, new.settings, plain(state.settings)))


def _differences(was: dict[str, Any], mine: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    wanted = merged(was, mine, now)
    return {key: value for key, value in wanted.items() if value != now.get(key)}


def _current(visit: Visit) -> str:
    """Settings and tables are public: the founding of every campaign logs them."""
    state = visit.campaign.state
    return _written(visit.rules.id, state.settings, state.tables)


@memoized
def _written(ruleset: str, settings: Settings, tables: Tables) -> str:
    return write_pack(rule_set(ruleset), settings, tables)


def _changes(visit: Visit, command: ChangeTables) -> list[str]:
    """The changes in words. Their consequences are left out, since those may draw cards."""
    after = visit.campaign.play(ARBITRATOR, command, timezone.now(), moves.LIVE_DICE)
    changed = SettingsChanged | TablesChanged
    events = (event for event in after.latest.events if isinstance(event, changed))
    return [event.describe(visit.page.name) for event in events]
