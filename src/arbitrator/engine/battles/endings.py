"""How the arbitrator ends an open battle without a report (C7)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from ..actions import Action, Choice, Field
from ..limits import Label
from ..refusal import Refusal
from ..seats import SeatId, Viewer
from ..state import State
from ..turn import Turn
from .commands import AboutBattle
from .results import CONFIRM, FORFEIT, VOID
from .state import AnyBattle, B, G


def forfeits(state: State, battle: AnyBattle) -> list[Choice]:
    """With more than two sides there is no "other side" to gain by one."""
    losers = battle.sides if len(battle.sides) == 2 else ()
    return [Choice(FORFEIT + loser, f"{state.name_of(loser)} forfeits") for loser in losers]


def forfeit_winner(battle: AnyBattle, forfeit: str) -> SeatId:
    return next(side for side in battle.sides if FORFEIT + side != forfeit)


def check_ending(endings: Iterable[Choice], how: str, title: str) -> None:
    values = [str(ending.value) for ending in endings]
    if how not in values:
        raise Refusal("unknown_ending", f"For {title}, choose one of: {', '.join(values)}.")


class EndBattle(AboutBattle[G, B], frozen=True):
    """A game implements `outcome` and `end`, and may add endings of its own."""

    by = "arbitrator"
    tool = True
    stages: ClassVar[tuple[str, ...]] = ("open", "reported")
    label: ClassVar[str] = "End {title} without a report"

    how: Label

    @classmethod
    def outcome(cls, state: G, battle: B, how: str) -> str:
        """Who gets what if the battle ends so."""
        raise NotImplementedError

    @classmethod
    def end(cls, turn: Turn[G], battle: B, how: str) -> None:
        raise NotImplementedError

    @classmethod
    def forfeits(cls, state: G, battle: B) -> list[Choice]:
        return forfeits(state, battle)

    @classmethod
    def endings(cls, state: G, battle: B) -> list[Choice]:
        """Each way to end the battle, with its outcome as a note."""
        choices = [Choice(VOID, "Void it"), *cls.forfeits(state, battle)]
        if battle.stage == "reported":
            choices.insert(0, Choice(CONFIRM, "Confirm the result"))
        return [replace(c, note=cls.outcome(state, battle, str(c.value))) for c in choices]

    @classmethod
    def offers_for(cls, state: G, viewer: Viewer, battle: B) -> Iterable[Action]:
        how = Field("how", "How", cls.endings(state, battle), VOID)
        label, warning = cls.label.format(title=state.title(battle)), cls.warning(state, battle)
        yield Action(cls, "tool", label, {"battle": battle.id}, [how], warning=warning)

    def decide_for(self, turn: Turn[G], battle: B) -> None:
        check_ending(self.endings(turn.state, battle), self.how, turn.state.title(battle))
        self.end(turn, battle, self.how)
