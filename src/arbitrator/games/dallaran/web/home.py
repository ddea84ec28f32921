"""Where on the home page each of the viewer's moves is offered."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, cast

from arbitrator.web.forms import Form
from arbitrator.web.page import Page
from arbitrator.web.visit import Visit

from ..rules.board.pieces import Battle
from ..rules.views import DallaranView

_OTHER_ANSWER_TO: Final = {"decide_raid": "pick_raid_target", "play_on": "begin_finale"}
"""Optional moves that belong beside a question, when that is being asked."""
_ELSEWHERE: Final = ("give_order", "declare_painted")
"""On the map, and on the army's page."""
_PROMPTS: Final = {
    "pick_planet": "Tap a planet to start on",
    "give_order": "Tap a planet to give your order",
    "play_joker": "Tap a planet to take its card",
}


def home(visit: Visit) -> Mapping[str, Any]:
    page = visit.page
    view = cast("DallaranView", page.view)
    setup = view.status == "setup"
    questions: dict[str, list[Form]] = {}
    rest = []
    for form in page.moves:  # Those that are due come first.
        command = form.action.type
        if form.action.kind == "due" and not setup:
            questions.setdefault(command, []).append(form)
        elif (asked := _OTHER_ANSWER_TO.get(command, "")) in questions:
            questions[asked].append(form)
        elif command not in _ELSEWHERE or (setup and command == "declare_painted"):
            rest.append(form)
    prompt = next((_PROMPTS[command] for command in questions if command in _PROMPTS), "")
    if page.viewer.seat in view.board.sealed:
        prompt = "Tap a planet to change your order"
    won = (b for b in view.board.battles if b.kind == "finale" and b.winner and not b.is_open)
    return {
        "questions": questions,
        "rest": page.unplaced(rest),
        "fights": _fights(page, view),
        "prompt": prompt,
        "hold": [f for f in page.moves if f.action.fixed.get("order") == "hold"],
        "finale": next(won, None),
    }


def _fights(page: Page, view: DallaranView) -> Sequence[tuple[Battle, list[Form]]]:
    """The open battles that the viewer is in, or is awaited for, each with its moves."""
    fights = []
    for battle in view.now.open_battles:
        forms = [form for form in page.moves if form.action.fixed.get("battle") == battle.id]
        if page.viewer.seat in battle.sides or any(f.action.kind == "due" for f in forms):
            fights.append((battle, forms))
    return fights
