"""The home page: the viewer's moves, sorted onto its cards."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Final, NamedTuple, cast

from arbitrator.engine.words import counted
from arbitrator.web.forms import Form
from arbitrator.web.page import Page
from arbitrator.web.visit import Visit

from ..rules.challenges.scenarios import NEST
from ..rules.views import NecromundaView

_CARDS: Final = {
    "issue_challenge": "challenge",
    "pass": "challenge",
    "collect_income": "income",
    "answer_correction": "correction",
}
_SUBJECTS: Final = ("battle", "trade", "captive")
_MOST_TASKS: Final = 3


class Moves(NamedTuple):
    """A player's moves, by the kind of card that holds them."""

    challenge: list[Form]
    income: list[Form]
    correction: list[Form]
    battle: list[Form]
    trade: list[Form]
    captive: list[Form]
    other: list[Form]


def screen(visit: Visit, by_hand: Collection[str] = ()) -> Mapping[str, Any]:
    """`by_hand` are commands about a battle that a game draws only on the battle's page."""
    page, view = visit.page, cast("NecromundaView", visit.page.view)
    moves = _sorted(page.moves)
    due = [form for form in page.moves if form.action.kind == "due"]
    own = {battle.id: battle for battle in view.board.battles if page.viewer.seat in battle.sides}
    drawn = [form for form in moves.battle if form.action.type not in by_hand]
    return {
        "offers": moves,
        "task_labels": _task_labels(view, due),
        "desk_alert": _desk_alert(page, view),
        "due_challenge": next((f for f in due if f.action.type == "issue_challenge"), None),
        "own_battles": [
            (battle, [form for form in drawn if form.action.fixed["battle"] == battle.id])
            for battle in own.values()
        ],
        "other_battles": [battle for battle in view.board.battles if battle.id not in own],
        "other_moves": moves.other + [f for f in drawn if f.action.fixed["battle"] not in own],
    }


def _sorted(moves: Iterable[Form]) -> Moves:
    cards: dict[str, list[Form]] = {card: [] for card in Moves._fields}
    for form in moves:
        subject = next((each for each in _SUBJECTS if each in form.action.fixed), "other")
        cards[_CARDS.get(form.action.type, subject)].append(form)
    return Moves(**cards)


def _task_labels(view: NecromundaView, due: Iterable[Form]) -> list[str]:
    """The first few things that are due. A nest is played in the app, and not just reported."""
    nests = {battle.id for battle in view.board.battles if battle.scenario == NEST}
    labels: dict[str, str] = {}
    for action in (form.action for form in due):
        in_nest = action.type == "report_battle" and action.fixed["battle"] in nests
        labels.setdefault(action.label, "Clear the nest" if in_nest else action.label)
    return list(labels.values())[:_MOST_TASKS]


def _desk_alert(page: Page, view: NecromundaView) -> str:
    """Why the arbitrator is needed at the desk, if they are."""
    if not page.arbitrator or page.acting_for:
        return ""
    if view.disputes:
        return f"{counted(len(view.disputes), 'result')} in dispute"
    return "This cycle is overdue" if page.overdue else ""
