"""Which battles a viewer can act on, and why not."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Final

from arbitrator.engine.actions import Action, Subject
from arbitrator.engine.battles.results import STAGE_NEWS
from arbitrator.engine.commands import Command
from arbitrator.engine.refusal import Forbidden, Refusal
from arbitrator.engine.seats import Viewer

from ..state import N, NecromundaState
from .battle import Battle, BattleId, Stage

_RECENT: Final = 3
_NEWS: Final = {
    **STAGE_NEWS,
    "issued": "has not been accepted yet",
    "accepted": "is accepted, and has no result yet",
    "declined": "was declined",
    "withdrawn": "was withdrawn",
}


def has_say(viewer: Viewer, battle: Battle) -> bool:
    """A gang has a say in its own battles, and the arbitrator in all of them."""
    return viewer.seat in battle.sides if viewer.seat else viewer.arbitrator


def not_at(
    state: NecromundaState, viewer: Viewer, battle: Battle, *stages: Stage
) -> Refusal | None:
    if not has_say(viewer, battle):
        return Forbidden(f"{state.title(battle)} is not your battle.")
    if battle.stage not in stages:
        return Refusal(f"battle_{battle.stage}", f"{state.title(battle)} {_NEWS[battle.stage]}.")
    return None


def battles_at(state: NecromundaState, viewer: Viewer, *stages: Stage) -> list[Battle]:
    """The open battles at these stages in which the viewer has a say."""
    return [b for b in state.open.values() if b.stage in stages and has_say(viewer, b)]


class AboutBattle(Command[N], frozen=True):
    battle: BattleId


class AboutAnyBattle(AboutBattle[N], frozen=True):
    """A command for battles however old. Only the latest are listed; ask about any other."""

    during = ("running", "finished")
    tool = True

    @classmethod
    def offers_for(cls, state: N, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        raise NotImplementedError

    @classmethod
    def offers(cls, state: N, viewer: Viewer) -> Iterable[Action]:
        mine = partial(has_say, viewer)
        recent = islice(filter(mine, state.latest_closed()), _RECENT)
        for battle in (*filter(mine, state.open.values()), *recent):
            yield from cls.offers_for(state, viewer, battle)

    @classmethod
    def offers_about(cls, state: N, viewer: Viewer, subject: Subject) -> Iterable[Action]:
        battle_id = BattleId(subject.id)
        battle = state.open.get(battle_id) or state.closed.get(battle_id)
        if subject.field == "battle" and battle and has_say(viewer, battle):
            yield from cls.offers_for(state, viewer, battle)
