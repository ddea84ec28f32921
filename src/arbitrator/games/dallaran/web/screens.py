"""What each of Dallaran's screens needs beyond the view.

A shared screen of the same name runs first, and answers 404 for an unknown player or battle.
"""

from collections.abc import Mapping
from typing import Any, Final, cast

from arbitrator.engine.seats import ARBITRATOR, SeatId
from arbitrator.engine.words import listed
from arbitrator.web.drawing.phrases import dotted
from arbitrator.web.page import whole_number
from arbitrator.web.problems import missing
from arbitrator.web.visit import Visit

from ..rules.board.secrets import Dossier
from ..rules.views import DallaranView
from . import wording
from .moves import fixing, planet_moves

_HURRYING: Final = (
    "play_joker",
    "close_round",
    "skip_pick",
    "close_orders",
    "skip_raiders",
    "split_invasion",
)
"""The arbitrator's tools that move a stalled round on, in the order shown."""
_RUNAWAY_PLANETS: Final = 4
"""The gap in planets from first to last at which the desk offers aid."""
_PLANETS_BATTLES: Final = 5
_PLAYERS_BATTLES: Final = 10
_BATTLES_TO_FILL_THE_WALL: Final = 3


def _view(visit: Visit) -> DallaranView:
    return cast("DallaranView", visit.page.view)


def round_(visit: Visit) -> Mapping[str, Any]:
    """By default it is this round, or the last one until this round's orders are revealed."""
    view = _view(visit)
    rounds = view.rounds
    played = view.past[-1] if view.past and not view.now.moves else view.now
    if subject := visit.page.subject:
        if (number := whole_number(subject) or 0) not in rounds:
            raise missing()
        played = rounds[number]
    before, after = rounds.get(played.number - 1), rounds.get(played.number + 1)
    return {"played": played, "before": before, "after": after}


def planet(visit: Visit) -> Mapping[str, Any]:
    page, view = visit.page, _view(visit)
    if not (known := next((p for p in view.board.planets if p.id == page.subject), None)):
        raise missing()
    public = view.planets[known.id]
    holder = page.name(known.holder) if known.holder else "Free"
    moves = planet_moves(page).get(known.id, ())
    fought = [b for b in reversed(view.contests()) if b.planet and b.planet.id == known.id]
    return {
        "planet": known,
        "subtitle": dotted(public.designation, holder, listed(public.buildings)),
        "buttons": [(form, *wording.planet_button(public, form.action)) for form in moves],
        "answers": fixing(page.moves, "planet", known.id),
        "fought": fought[:_PLANETS_BATTLES],
    }


def player(visit: Visit) -> Mapping[str, Any]:
    view, seat = _view(visit), SeatId(visit.page.subject)
    fought = [each for each in reversed(view.battles()) if seat in each.sides]
    return {
        "army": view.board.armies[seat],
        "held": [each for each in view.planets.values() if each.holder == seat],
        "wins": sum(each.victor == seat and not each.is_open for each in fought),
        "fought": fought[:_PLAYERS_BATTLES],
    }


def battle(visit: Visit) -> Mapping[str, Any]:
    return {"battle": next(b for b in _view(visit).contests() if b.id == visit.page.subject)}


def secrets(visit: Visit) -> Mapping[str, Any]:
    return {"looked_at": _looked_at(visit)}


def _looked_at(visit: Visit) -> Mapping[SeatId, Dossier]:
    """The secrets that the arbitrator has looked at. A playing arbitrator's page has a player's
    view, which lacks them."""
    if not visit.page.arbitrator:
        return {}
    return cast("DallaranView", visit.campaign.view(ARBITRATOR)).board.looked_at


def desk(visit: Visit) -> Mapping[str, Any]:
    page, view = visit.page, _view(visit)
    return {
        "placed_elsewhere": _HURRYING,
        "hurry": [form for form in page.desk_forms(*_HURRYING) if form.action.kind == "tool"],
        "disputes": [each for each in view.battles() if each.dispute],
        "painting_disputes": [f for f in page.desk_forms("adjust_army") if f.action.fixed],
        "runaway": _runaway(view),
        "looked_at": _looked_at(visit),
    }


def _runaway(view: DallaranView) -> tuple[SeatId, SeatId, int] | None:
    """Who has most planets, who has fewest, and the gap, if it is wide enough to call for aid."""
    held = {seat: score.planets for seat, score in view.board.scores.items()}
    if not held or view.status != "running":
        return None
    ranked = sorted(held, key=held.__getitem__)
    last, leader = ranked[0], ranked[-1]
    gap = held[leader] - held[last]
    return (leader, last, gap) if gap >= _RUNAWAY_PLANETS else None


def wall(visit: Visit) -> Mapping[str, Any]:
    view = _view(visit)
    board = view.board
    has_room = len(board.battles) < _BATTLES_TO_FILL_THE_WALL and view.phase != "finale"
    return {
        "ordering": sorted(board.ordering, key=lambda seat: seat in board.sealed),
        "revealed": board.moves if has_room else (),
    }
