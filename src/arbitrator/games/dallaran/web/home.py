"""Where on the home page each of the viewer's moves is offered."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, cast

from arbitrator.web.forms import Form
from arbitrator.web.page import Page
from arbitrator.web.visit import Visit

from ..rules.board.pieces import Battle
from ..rules.views import DallaranView
from .moves import fixing, planet_moves
from .questions import questions

_OTHER_ANSWER_TO: Final = {"decide_raid": "pick_raid_target", "play_on": "begin_finale"}
"""Optional moves that belong beside a question, when that is being asked."""
_ELSEWHERE: Final = ("give_order", "declare_painted")
"""Moves that are offered on the map, or on the army's page."""
_PROMPTS: Final = {
    "pick_planet": "Tap a planet to start on",
    "give_order": "Tap a planet to give your order",
    "play_joker": "Tap a planet to take its card",
}


def home(visit: Visit) -> Mapping[str, Any]:
    page = visit.page
    view = cast("DallaranView", page.view)
    board, seat = view.board, page.viewer.seat
    asked, rest = _split_moves(page)
    prompt = next((_PROMPTS[command] for command in asked if command in _PROMPTS), "")
    won = (b for b in board.battles if b.kind == "finale" and b.winner and not b.is_open)
    fought = [b for b in board.battles if b.stage == "fought" and seat in b.sides]
    own = board.dossier
    has_secrets = own and view.status == "running" and (view.past or own.order or own.cards)
    return {
        "questions": [list(questions(view, *each)) for each in asked.items()],
        "rest": page.unplaced(rest),
        "fights": _fights(page, view),
        "prompt": "Tap a planet to change your order" if seat in board.sealed else prompt,
        "map_secrets": own if has_secrets else None,
        "targets": list(planet_moves(page)),
        "hold": fixing(page.moves, "order", "hold"),
        "finale": next(won, None),
        "last_fought": fought[-1] if fought else None,
    }


def _split_moves(page: Page) -> tuple[dict[str, list[Form]], list[Form]]:
    """The moves that answer a question, by its command, and the other moves to offer."""
    setup = page.view.status == "setup"
    asked: dict[str, list[Form]] = {}
    rest = []
    for form in page.moves:  # Those that are due come first.
        command = form.action.type
        if form.action.kind == "due" and not setup:
            asked.setdefault(command, []).append(form)
        elif (question := _OTHER_ANSWER_TO.get(command, "")) in asked:
            asked[question].append(form)
        elif command not in _ELSEWHERE or (setup and command == "declare_painted"):
            rest.append(form)
    return asked, rest


def _fights(page: Page, view: DallaranView) -> Sequence[tuple[Battle, list[Form]]]:
    """The open battles that the viewer is in, or is awaited for, each with its moves."""
    fights = []
    for battle in view.now.open_battles:
        forms = fixing(page.moves, "battle", battle.id)
        if page.viewer.seat in battle.sides or any(f.action.kind == "due" for f in forms):
            fights.append((battle, forms))
    return fights
