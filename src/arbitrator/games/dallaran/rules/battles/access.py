"""Which battles a viewer can act on, and why not."""

from collections.abc import Iterable
from itertools import islice
from typing import ClassVar, Final

from arbitrator.engine.actions import Action, Subject
from arbitrator.engine.battles.results import STAGE_NEWS
from arbitrator.engine.commands import Command
from arbitrator.engine.refusal import Forbidden, Refusal, ensure
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn

from ..board.pieces import Battle, BattleId, Stage
from ..state import DallaranState

_NEWS: Final = {
    **STAGE_NEWS,
    "open": "has no result yet",
    "called_off": "was called off",
    "ceded": "was not fought, as the planet was ceded",
}


class AboutBattle(Command[DallaranState], frozen=True):
    """Offered for the battles of this round and the last. Ask about any other."""

    stages: ClassVar[tuple[Stage, ...]] = ("open",)

    battle: BattleId

    @classmethod
    def objection(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Refusal | None:
        """A player has a say in their own battles, and the arbitrator in all of them."""
        if viewer.seat and viewer.seat not in battle.sides:
            return Forbidden("That is not your battle.")
        if battle.stage not in cls.stages:
            return Refusal(f"battle_{battle.stage}", f"That battle {_NEWS[battle.stage]}.")
        return None

    @classmethod
    def offers_for(cls, state: DallaranState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        raise NotImplementedError

    def decide_for(self, turn: Turn[DallaranState], battle: Battle) -> None:
        raise NotImplementedError

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        for recent in islice(state.newest_rounds(), 1 if "open" in cls.stages else 2):
            for battle in recent.contests:
                if battle.stage in cls.stages and not cls.objection(state, viewer, battle):
                    yield from cls.offers_for(state, viewer, battle)

    @classmethod
    def offers_about(
        cls, state: DallaranState, viewer: Viewer, subject: Subject
    ) -> Iterable[Action]:
        battle = state.find_battle(subject.id) if subject.field == "battle" else None
        if battle and not cls.objection(state, viewer, battle):
            yield from cls.offers_for(state, viewer, battle)

    def decide(self, turn: Turn[DallaranState]) -> None:
        battle = turn.state.battle(self.battle)
        ensure(self.objection(turn.state, turn.actor, battle))
        self.decide_for(turn, battle)
