"""What has happened, arranged for a round's page and for the chronicle."""

from typing import Any

from msgspec.structs import replace

from arbitrator.engine.events import Event
from arbitrator.engine.seats import SeatId

from ..rules.battles.fighting import BattleEnded, BattleJoined
from ..rules.board.cards import ArtifactFound, CardTaken
from ..rules.board.cluster import PlanetChanged
from ..rules.board.pieces import Battle, Round
from ..rules.orders.fronts import InvasionLapsed
from ..rules.orders.reveal import OrderFoiled, OrderRevealed
from ..rules.rounds.scoring import RoundScored
from ..rules.views import DallaranView


def fought_by_round(view: DallaranView) -> dict[int, list[Battle]]:
    """The battles that were fought to a result, for each round that has any."""
    rounds: dict[int, list[Battle]] = {}
    for battle in view.battles():
        if battle.stage == "fought":
            rounds.setdefault(battle.round, []).append(battle)
    return rounds


def account_of(view: DallaranView, played: Round) -> list[tuple[SeatId | None, str, str]]:
    """Each line of a round's story: the seat that it is about, its sentence and its CSS class."""
    lines, amended = [], False
    for event in played.account:
        # A planet that changes hands after a battle is amended along with that battle.
        if not (isinstance(event, PlanetChanged) and event.cause == "battle"):
            amended = _is_amended(played, event)
        style = "amended" if amended else ""
        if isinstance(event, OrderRevealed):
            style = "revealed"
        current = replace(event, scores=played.scores) if isinstance(event, RoundScored) else event
        if sentence := current.describe(view.name_of):
            lines.append((_actor(event), sentence, style))
    return lines


def _is_amended(played: Round, event: Event[Any]) -> bool:
    """Whether the event reports a result that no longer stands."""
    match event:
        case BattleEnded():
            now = played.battles[event.battle.id]
            return (now.stage, now.winner) != (event.battle.stage, event.battle.winner)
        case PlanetChanged(cause="cession"):
            return played.unfought_id(event.after.id) in played.battles
        case InvasionLapsed():
            return played.unfought_id(event.planet) in played.battles
    return False


def _actor(event: Event[Any]) -> SeatId | None:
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
