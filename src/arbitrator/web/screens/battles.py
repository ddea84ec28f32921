"""Any game's battles, from its view's summaries."""

from collections.abc import Mapping
from typing import Any, Final

from ..problems import missing
from ..visit import Visit

_PAGE: Final = 20


def battle(visit: Visit) -> Mapping[str, Any]:
    """One battle, and the offers about it. A proposed correction has a card with its own."""
    page = visit.page
    if not (summary := page.view.battle_summary(page.subject)):
        raise missing()
    offers = page.forms(about=("battle", summary.id))
    offers = [form for form in offers if form.action.type != "answer_correction"]
    return {
        "summary": summary,
        "ready": [form for form in offers if form.action.kind != "tool"],
        "tools": [form for form in offers if form.action.kind == "tool"],
    }


def results(visit: Visit) -> Mapping[str, Any]:
    """Every battle, newest first, a page at a time."""
    skip = visit.number("skip") or 0
    found = visit.page.view.latest_battles(_PAGE + 1, skip)
    return {"summaries": found[:_PAGE], "older": skip + _PAGE if len(found) > _PAGE else None}
