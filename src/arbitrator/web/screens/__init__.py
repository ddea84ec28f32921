"""The screens that every game has."""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import Any, Final

from msgspec.structs import fields

from arbitrator.engine.registry import rule_set
from arbitrator.engine.tools.house_rules import setting_fields
from arbitrator.store.notifications import outbox

from ..forms import Form
from ..game_pages import Screen, pages_of, plain
from ..offers import of_kind
from ..page import whole_number
from ..problems import missing
from ..visit import Visit
from . import battles, forecasts, home, showing

_LOG_PAGE: Final = 30
_ELSEWHERE: Final = ("change_settings", "change_tables")
"""Tools that the page of rules shows."""
_SHELVES: Final = {
    "Running the campaign": ("announce", "move_deadline"),
    "Overrides": (),
    "Players": ("add_player", "remove_player", "set_presence"),
}


def log(visit: Visit) -> Mapping[str, Any]:
    before = visit.number("before")
    entries = list(islice(visit.page.log(before), _LOG_PAGE + 1))
    return {"entries": entries[:_LOG_PAGE], "more": len(entries) > _LOG_PAGE}


def why(visit: Visit) -> Mapping[str, Any]:
    page = visit.page
    if not (entry := page.log_entry(whole_number(page.subject))):
        raise missing()
    return {"entry": entry, "rules": page.rules_behind(*entry.kinds)}


def player(visit: Visit) -> Mapping[str, Any]:
    page = visit.page
    for each in page.view.players.values():
        if each.id == page.subject:
            return {"player": each, "mine": each.id == page.viewer.seat}
    raise missing()


def rules(visit: Visit) -> Mapping[str, Any]:
    view = visit.page.view
    settings = setting_fields(view.settings)
    locked = view.settings.set_up_only if view.status != "setup" else ()
    fixed = {each.name: each for each in settings if each.name in locked}
    return {"settings": settings, "fixed": fixed}


def desk(visit: Visit) -> Mapping[str, Any]:
    visit.access.require("arbitrator")
    tools = visit.page.unplaced(visit.page.desk_forms(*_desk_commands(visit.rules.id)))
    shelf_of = {command: shelf for shelf, commands in _SHELVES.items() for command in commands}
    shelf_of.update(pages_of(visit.rules.id).shelves)
    shelves: dict[str, list[Form]] = {shelf: [] for shelf in _SHELVES}
    for form in of_kind(tools, "tool"):
        shelf = shelf_of.get(form.action.type, "Overrides")
        shelves.setdefault(shelf, []).append(form)
    return {"tools": tools, "shelves": shelves, "discord_trouble": outbox.channel(visit.id).trouble}


@cache
def _desk_commands(ruleset: str) -> list[str]:
    """The types of command that the desk shows: not those that need a subject, such as a battle."""
    subjects = pages_of(ruleset).subjects
    return [
        command.tag()
        for command in rule_set(ruleset).offered
        if command.tag() not in _ELSEWHERE
        and not any(field.required and field.name in subjects for field in fields(command))
    ]


SHARED: Final[Mapping[str, Screen]] = {
    "home": home.screen,
    "standings": plain,
    "announcements": plain,
    "log": log,
    "why": why,
    "player": player,
    "battle": battles.battle,
    "results": battles.results,
    "rules": rules,
    "desk": desk,
    "forecast": forecasts.screen,
    "wall": showing.wall,
    "chronicle": showing.chronicle,
}
