"""What the pages of crews and cards, and the desk, need beyond the view."""

from collections.abc import Mapping
from typing import Any, Final, cast
from zlib import crc32

from arbitrator.web.visit import Visit

from ..rules.views import NestView
from .home import TICKS, by_fixed

_CORRECTIONS: Final = ("correct_kill", "correct_casket", "correct_first_to_nest")
_CREW_TOOLS: Final = ("add_player", "remove_player", "add_fighter", "value_crew")
_CARD_TOOLS: Final = ("save_monster", "save_loot", "remove_card")
_BLIPS_IN_A_FULL_SET: Final = 32


def crews(visit: Visit) -> Mapping[str, Any]:
    """Anyone can correct a slip. A playing arbitrator can also end play for everyone."""
    page = visit.page
    gangs = cast("NestView", page.view).board.gangs.values()
    tools = page.forms("add_fighter", "bottle_out", "leave_table")
    return {
        "editing": page.forms("edit_fighter", about=("fighter", page.subject)),
        "gang_tools": {form.action.type: form for form in tools},
        "value_crew": by_fixed(page.forms("value_crew"), "gang"),
        "corrections": page.forms(*_CORRECTIONS),
        "time_called": any(gang.calls_time for gang in gangs),
        "calls": page.forms("call_time", actor=page.viewer),
        "endings": page.desk_forms("call_time") if page.viewer.seat else [],
        "roster": page.desk_forms("add_player", "remove_player"),
    }


def cards(visit: Visit) -> Mapping[str, Any]:
    """The editor of the card at the page's address. Without one, all the cards."""
    page = visit.page
    view = cast("NestView", page.view)
    tables, deal = view.tables, view.board.deal
    monster = next((c for c in tables.monsters if card_address(c.name) == page.subject), None)
    item = next((c for c in tables.items if card_address(c.name) == page.subject), None)
    card = monster or item
    dealt = {each.name for each in deal.monsters} if deal else set()
    return {
        "monster": monster,
        "item": item,
        "editing": page.desk_forms(about=("was", card.name)) if card else [],
        "bestiary": {
            "In this game": [each for each in tables.monsters if each.name in dealt],
            "The rest of the bestiary": [
                each for each in tables.monsters if each.name not in dealt
            ],
        },
    }


def card_address(name: str) -> str:
    """A card's part of its URL. A name may hold any character, so this is a hash of it."""
    return str(crc32(name.encode()))


def printable(visit: Visit) -> Mapping[str, Any]:
    view = cast("NestView", visit.page.view)
    tables, deal = view.tables, view.board.deal
    if visit.page.subject == "all" or not deal:
        return {"monsters": tables.monsters, "items": tables.items, "blips": _BLIPS_IN_A_FULL_SET}
    items = deal.items if view.settings.loot_cards else [None] * len(deal.items)
    return {"monsters": deal.monsters, "items": items, "blips": deal.amounts.blips}


def desk(visit: Visit) -> Mapping[str, Any]:
    """Play belongs on the table screen, so the desk keeps only the tools with no other place."""
    return {"tools": (), "placed_elsewhere": (*_CORRECTIONS, *TICKS, *_CREW_TOOLS, *_CARD_TOOLS)}
