"""The base of every command that is about one battle."""

from collections.abc import Iterable
from typing import ClassVar, Generic

from ..actions import Action, Subject
from ..commands import Command
from ..refusal import Refusal, ensure
from ..seats import Viewer
from ..turn import Turn
from .state import B, G, has_say


class AboutBattle(Command[G], Generic[G, B], frozen=True):
    """Finds the battle, and holds both the offer and the decision to one `objection`."""

    stages: ClassVar[tuple[str, ...]] = ("open",)

    battle: str

    @classmethod
    def objection(cls, state: G, viewer: Viewer, battle: B) -> Refusal | None:
        """What else stands in the way, for a battle of the viewer's at one of the `stages`."""
        return None

    @classmethod
    def offers_for(cls, state: G, viewer: Viewer, battle: B) -> Iterable[Action]:
        raise NotImplementedError

    def decide_for(self, turn: Turn[G], battle: B) -> None:
        raise NotImplementedError

    @classmethod
    def warning(cls, state: G, battle: B) -> str:
        """For a shared command's offer: what it does in this game that cannot be undone."""
        return ""

    @classmethod
    def out_of_reach(cls, state: G, viewer: Viewer, battle: B) -> Refusal | None:
        """The refusal for another's battle or another stage. Override it only to reword that."""
        return state.not_at(viewer, battle, *cls.stages)

    @classmethod
    def offers(cls, state: G, viewer: Viewer) -> Iterable[Action]:
        battles = state.current_battles(viewer, recent="finished" in cls.during)
        return cls._offers_among(state, viewer, battles)

    @classmethod
    def offers_about(cls, state: G, viewer: Viewer, subject: Subject) -> Iterable[Action]:
        battle = state.find_battle(subject.id) if subject.field == "battle" else None
        return cls._offers_among(state, viewer, [battle] if battle else [])

    @classmethod
    def _offers_among(cls, state: G, viewer: Viewer, battles: Iterable[B]) -> Iterable[Action]:
        for battle in battles:
            within_reach = battle.stage in cls.stages and has_say(viewer, battle)
            if within_reach and not cls.objection(state, viewer, battle):
                yield from cls.offers_for(state, viewer, battle)

    def decide(self, turn: Turn[G]) -> None:
        battle = turn.state.battle(self.battle)
        ensure(self.out_of_reach(turn.state, turn.actor, battle))
        ensure(self.objection(turn.state, turn.actor, battle))
        self.decide_for(turn, battle)


class AboutResult(AboutBattle[G, B], frozen=True):
    """A tool for a result however old. Only the latest are listed; ask about any other."""

    during = ("running", "finished")
    tool = True
    stages: ClassVar[tuple[str, ...]] = ("fought",)
