"""The home page, which is a different page in each phase of the game."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final, NamedTuple, cast

from msgspec.structs import replace

from arbitrator.web.forms import Form
from arbitrator.web.page import Page
from arbitrator.web.visit import Visit

from ..rules.control import MOST_UNNAMED
from ..rules.state import BlipMove, Casket, Fighter
from ..rules.views import Board, NestView

TICKS: Final = ("tick_blip", "tick_fighter", "count_unnamed")
_USUAL_UNNAMED: Final = 5

Steps = Mapping[str, Form]
"""The viewer's moves, by command."""


class MonsterSteps(NamedTuple):
    """The id of each form that a monster's buttons submit, or None if it is not offered."""

    activate: str | None
    wound: str | None
    heal: str | None
    kill: str | None
    asks_nearest: bool
    """Whether activating needs a second tap, to say whose fighter is nearest."""


def home(visit: Visit) -> Mapping[str, Any]:
    """Any seat may take any step, so a playing arbitrator uses their seat's offers. Only the
    start is the arbitrator's alone."""
    page = visit.page
    view = cast("NestView", page.view)
    forms = page.forms(tools=False, actor=page.viewer)
    if view.status == "setup":
        forms += page.desk_forms("start")
    steps = {form.action.type: form for form in forms}
    match view.phase:
        case "setup":
            context = {"body": "setup.html", "redraw": by_fixed(page.forms("redraw"), "what")}
        case "tally":
            context = _tally(page, view.board)
        case "rewards":
            context = _rewards(steps)
        case _:
            context = _table(page, view, steps, by_fixed(forms, "wounds"))
    return {"steps": steps, **context}


def by_fixed(forms: Iterable[Form], name: str) -> dict[Any, Form]:
    """The forms whose offers fix this field, by its value."""
    return {form.action.fixed[name]: form for form in forms if name in form.action.fixed}


def _table(page: Page, view: NestView, steps: Steps, wounds: Mapping[int, Form]) -> dict[str, Any]:
    board = view.board
    latest = next(page.log())
    ticks = by_fixed(page.forms("tick_blip", actor=page.viewer), "moved")
    activate, kill = steps.get("activate_monster"), steps.get("kill_monster")
    wound, heal = wounds.get(1), wounds.get(-1)
    asks_nearest = bool(activate and any(f.name == "nearest" for f in activate.action.fields))
    one_tap = (wound, heal, steps.get("drop_loot"), None if asks_nearest else activate)
    onward = steps.get("end_round") or steps.get("next_round")
    rolls = board.blips or view.phase == "end"
    return {
        "body": "table.html",
        "latest": latest,
        "callers": [gang.id for gang in board.gangs.values() if gang.calls_time],
        "blip_moves": list(_blip_moves(board, ticks)),
        "monster_steps": MonsterSteps(
            _id(activate), _id(wound), _id(heal), _id(kill), asks_nearest
        ),
        "caskets": list(_caskets(board, steps)),
        "onward": onward,
        "own_dice": onward.part("dice") if onward and onward.action.fields and rolls else None,
        "undo": page.undo if page.undo and not page.undo.action.fields else None,
        "hidden_forms": [*filter(None, one_tap), *ticks.values()],
    }


def _id(form: Form | None) -> str | None:
    return form.id if form else None


def _blip_moves(
    board: Board, ticks: Mapping[bool, Form]
) -> Iterator[tuple[BlipMove, bool, str | None]]:
    """Each move of a blip still in play, whether it is ticked, and the form that toggles that."""
    for move in board.moves:
        if move.blip in board.blip_numbers:
            moved = move.blip in board.moved
            yield move, moved, _id(ticks.get(not moved))


def _caskets(board: Board, steps: Steps) -> Iterator[tuple[Casket, Fighter | None, str | None]]:
    """Each casket, newest first, with its carrier and the form that picks it up or drops it."""
    for casket in reversed(board.caskets):
        if casket.carrier:
            carrier = board.fighters[casket.carrier]
            can_drop = board.gangs[carrier.gang].on_table
            yield casket, carrier, _id(steps.get("drop_loot")) if can_drop else None
        else:
            yield casket, None, _id(steps.get("pick_up_loot"))


def _tally(page: Page, board: Board) -> dict[str, Any]:
    ticks = page.forms(*TICKS, actor=page.viewer)
    return {
        "body": "tally.html",
        "present": [gang.id for gang in board.gangs.values() if gang.on_table],
        "tick_fighter": by_fixed(ticks, "there"),
        "count_unnamed": by_fixed(ticks, "gang"),
    }


def numbers_to_offer(counted: int) -> range:
    """The buttons for a gang's unnamed fighters: the usual numbers, and always one more.

    >>> numbers_to_offer(0), numbers_to_offer(5), numbers_to_offer(30)
    (range(0, 6), range(0, 7), range(0, 31))
    """
    highest = max(counted + 1, _USUAL_UNNAMED)
    return range(min(highest, MOST_UNNAMED) + 1)


def _rewards(steps: Steps) -> dict[str, Any]:
    """The counts of enemies Out of Action are made required, so that none is 0 by oversight."""
    filing = steps.get("file_result")
    controls = filing.controls.items() if filing else ()
    counts = {name: replace(c, required=True) for name, c in controls if not c.field.group}
    return {"body": "rewards.html", "filing": filing, "out_of_action": counts}
