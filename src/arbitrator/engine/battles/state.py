"""What the shared commands need to know of a game's battles."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from ..refusal import Forbidden, Refusal
from ..seats import SeatId, Viewer
from ..state import State
from .results import Remark


class AnyBattle(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def sides(self) -> tuple[SeatId, ...]: ...
    @property
    def stage(self) -> str: ...
    @property
    def reporter(self) -> SeatId | None: ...
    @property
    def dispute(self) -> Remark | None: ...
    @property
    def stories(self) -> Mapping[SeatId, str]: ...


B = TypeVar("B", bound=AnyBattle)


class BattleState(State, Generic[B], frozen=True, kw_only=True):
    """The state of a game that has battles. It implements the first four methods."""

    stage_news: ClassVar[Mapping[str, str]] = {
        "open": "has no result yet",
        "reported": "has been reported, and the result waits for confirmation",
        "fought": "has already been reported. If it is wrong, propose a correction or dispute it",
        "forfeited": "was forfeited",
        "void": "is void",
    }
    """Why a battle at each stage cannot take a move. A game adds its own stages."""

    def find_battle(self, battle_id: str) -> B | None:
        raise NotImplementedError

    def current_battles(self, viewer: Viewer, *, recent: bool) -> Iterable[B]:
        """Those to list moves for: at least the open ones, and if `recent`, a few that are over."""
        raise NotImplementedError

    def with_battle(self, battle_id: str, **changes: Any) -> Self:
        raise NotImplementedError

    def title(self, battle: B) -> str:
        """What to call it in the middle of a sentence."""
        raise NotImplementedError

    def title_in_refusals(self, battle: B) -> str | None:
        """A refusal says "that battle", unless the game gives a title here."""
        return None

    def battle(self, battle_id: str) -> B:
        """The battle that a command names."""
        if battle := self.find_battle(battle_id):
            return battle
        raise Refusal("unknown_battle", f"There is no battle “{battle_id[:80]}”.")

    def not_at(self, viewer: Viewer, battle: B, *stages: str) -> Refusal | None:
        """Refuses a battle that is not the viewer's, or not at one of these stages."""
        if not has_say(viewer, battle):
            return Forbidden(f"{self.title_in_refusals(battle) or 'That'} is not your battle.")
        if battle.stage not in stages:
            title = self.title_in_refusals(battle) or "That battle"
            return Refusal(f"battle_{battle.stage}", f"{title} {self.stage_news[battle.stage]}.")
        return None


G = TypeVar("G", bound=BattleState[Any])


def has_say(viewer: Viewer, battle: AnyBattle) -> bool:
    """A player has a say in their own battles, and the arbitrator in all of them."""
    return viewer.seat in battle.sides if viewer.seat else viewer.arbitrator
