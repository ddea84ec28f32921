"""What each of Dallaran's screens needs beyond the view."""

from collections.abc import Mapping
from typing import Any, Final, cast

from msgspec.structs import replace

from arbitrator.engine.events import Event
from arbitrator.engine.seats import ARBITRATOR, SeatId
from arbitrator.engine.views import View
from arbitrator.web.forms import Form
from arbitrator.web.page import Page, whole_number
from arbitrator.web.problems import missing
from arbitrator.web.visit import Visit

from ..rules.battles.fighting import BattleEnded, BattleJoined
from ..rules.board.cards import ArtifactFound, CardTaken
from ..rules.board.cluster import PlanetChanged
from ..rules.board.pieces import Round
from ..rules.board.secrets import Dossier
from ..rules.orders.fronts import InvasionLapsed
from ..rules.orders.reveal import OrderFoiled, OrderRevealed
from ..rules.rounds.scoring import RoundScored
from ..rules.views import DallaranView

_RUNAWAY_PLANETS: Final = 4
"""The gap in planets from first to last at which the desk offers aid."""


def _view(visit: Visit) -> DallaranView:
    return cast("DallaranView", visit.page.view)


def planets_held(view: View, seat: SeatId) -> int:
    return sum(each.holder == seat for each in cast("DallaranView", view).planets.values())


def counts_as(view: DallaranView, seat: SeatId) -> str:
    """The faction that was typed, and the one that the rules take it for."""
    typed, hunts = view.players[seat].faction, view.board.armies[seat].hunts
    return f"{typed}, counts as {hunts}" if typed and typed != hunts else f"Counts as {hunts}"


def planet_moves(page: Page) -> Mapping[str, list[Form]]:
    """The moves that are made by tapping a planet, by planet."""
    moves: dict[str, list[Form]] = {}
    for form in page.moves:
        for field in form.action.fields:
            for choice in field.choices if field.name == "planet" else ():
                moves.setdefault(str(choice.value), []).append(form)
    return moves


def account_of(view: DallaranView, played: Round) -> list[tuple[SeatId | None, str, str]]:
    """Each sentence of a round's story, with whose deed it is and the class of its line."""
    lines, amended = [], False
    for event in played.account:
        follows_a_battle = isinstance(event, PlanetChanged) and event.cause == "battle"
        amended = amended if follows_a_battle else _is_amended(played, event)
        style = "revealed" if isinstance(event, OrderRevealed) else "amended" if amended else ""
        told = replace(event, scores=played.scores) if isinstance(event, RoundScored) else event
        if sentence := told.describe(view.name_of):
            lines.append((_doer(event), sentence, style))
    return lines


def _is_amended(played: Round, event: Event[Any]) -> bool:
    """Whether the event tells of a result that no longer stands."""
    match event:
        case BattleEnded():
            now = played.battles[event.battle.id]
            return (now.stage, now.winner) != (event.battle.stage, event.battle.winner)
        case PlanetChanged(cause="cession"):
            return played.unfought_id(event.after.id) in played.battles
        case InvasionLapsed():
            return played.unfought_id(event.planet) in played.battles
    return False


def _doer(event: Event[Any]) -> SeatId | None:
    match event:
        case OrderRevealed():
            return event.move.seat
        case PlanetChanged():
            return event.after.holder
        case BattleJoined():
            return event.battle.defender if event.battle.planet else None
        case BattleEnded():
            return event.battle.winner
        case OrderFoiled() | ArtifactFound() | CardTaken():
            return event.seat
    return None


def round_(visit: Visit) -> Mapping[str, Any]:
    view = _view(visit)
    if not visit.page.subject:  # The latest that has something to tell.
        return {"played": view.past[-1] if view.past and not view.now.moves else view.now}
    if not (played := view.rounds.get(whole_number(visit.page.subject) or 0)):
        raise missing()
    return {"played": played}


def planet(visit: Visit) -> Mapping[str, Any]:
    view = _view(visit)
    for known in view.board.planets:
        if known.id == visit.page.subject:
            fought = [b for b in view.contests() if b.planet and b.planet.id == known.id]
            return {"planet": known, "fought": fought[:-6:-1]}
    raise missing()


def battle(visit: Visit) -> Mapping[str, Any]:
    for each in _view(visit).contests():
        if each.id == visit.page.subject:
            return {"battle": each}
    raise missing()


def _looked_at(visit: Visit) -> Mapping[SeatId, Dossier]:
    """An arbitrator who also plays sees as a player, so this needs their other view."""
    if not visit.page.arbitrator:
        return {}
    return cast("DallaranView", visit.campaign.view(ARBITRATOR)).board.looked_at


def secrets(visit: Visit) -> Mapping[str, Any]:
    return {"looked_at": _looked_at(visit)}


def desk(visit: Visit) -> Mapping[str, Any]:
    view = _view(visit)
    held = {seat: score.planets for seat, score in view.board.scores.items()}
    ranked = sorted(held, key=held.__getitem__)
    gap = held[ranked[-1]] - held[ranked[0]] if ranked and view.status == "running" else 0
    return {
        "disputes": [each for each in view.battles() if each.dispute],
        "runaway": (ranked[-1], ranked[0], gap) if gap >= _RUNAWAY_PLANETS else None,
        "looked_at": _looked_at(visit),
    }
