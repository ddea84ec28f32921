"""Ready-made battles, for a game whose results are only a winner or a draw.

The game subclasses `SimpleState`, lists `COMMANDS` and `EVENTS`, and calls `call_battle`. If it
works its scores out from `battles`, as `wins` does, an amendment needs no code of its own.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, Self

from msgspec import Struct
from msgspec.structs import replace

from ..events import Event, Namer, Public, events_in
from ..seats import SeatId, Viewer
from ..turn import Turn
from ..views import View
from ..words import listed
from . import corrections, reports, winners
from .results import BattleSummary, Remark
from .state import BattleState


class Battle(Struct, frozen=True):
    id: str
    round: int
    sides: tuple[SeatId, ...]
    scenario: str = ""
    stage: str = "open"
    winner: SeatId | None = None
    reporter: SeatId | None = None
    dispute: Remark | None = None
    stories: Mapping[SeatId, str] = {}

    @property
    def title(self) -> str:
        """As a sentence names it."""
        return f"battle {self.id}"


class SimpleState(BattleState[Battle], frozen=True, kw_only=True):
    battles: Mapping[str, Battle] = {}

    def find_battle(self, battle_id: str) -> Battle | None:
        return self.battles.get(battle_id)

    def current_battles(self, viewer: Viewer, *, recent: bool) -> Iterable[Battle]:
        past = (battle for battle in self.battles.values() if battle.stage == "fought")
        return [*self.open_battles, *(b for b in past if recent and b.round >= self.round - 1)]

    def with_battle(self, battle_id: str, **changes: Any) -> Self:
        battle = replace(self.battles[battle_id], **changes)
        return replace(self, battles={**self.battles, battle_id: battle})

    def title(self, battle: Battle) -> str:
        return battle.title

    @property
    def open_battles(self) -> list[Battle]:
        return [battle for battle in self.battles.values() if battle.stage != "fought"]

    def wins(self, seat: SeatId) -> int:
        return sum(b.stage == "fought" and b.winner == seat for b in self.battles.values())


class BattleCalled(Public[SimpleState], frozen=True, tag="battle_called"):
    battle: Battle

    def apply(self, state: SimpleState) -> SimpleState:
        return replace(state, battles={**state.battles, self.battle.id: self.battle})

    def describe(self, name: Namer) -> str:
        sides = listed(map(name, self.battle.sides))
        return f"{sides} will fight {self.battle.scenario or 'a battle'}."


def call_battle(turn: Turn[SimpleState], sides: Iterable[SeatId], scenario: str = "") -> None:
    battle_id = str(len(turn.state.battles) + 1)
    turn.emit(BattleCalled(Battle(battle_id, turn.state.round, tuple(sides), scenario)))


def awaited(state: SimpleState) -> dict[SeatId, str]:
    return winners.awaited(state, state.open_battles) if state.status == "running" else {}


class SimpleView(View, frozen=True, kw_only=True):
    battles: Mapping[str, Battle]

    def battle_summaries(self) -> Iterator[BattleSummary]:
        for battle in self.battles.values():
            result = winners.outcome_in_words(battle.title, battle.winner, self.name_of)
            yield BattleSummary(
                id=battle.id,
                round=battle.round,
                title=" v ".join(map(self.name_of, battle.sides)),
                stage=battle.stage,
                sides=battle.sides,
                scenario=battle.scenario,
                winners=[battle.winner] if battle.winner else [],
                draw=battle.stage == "fought" and not battle.winner,
                result="" if battle.stage == "open" else result,
                dispute=battle.dispute,
                stories=battle.stories,
            )


AFTER_A_RESULT: Final = (
    winners.AnswerCorrection,
    winners.ProposeCorrection,
    reports.DisputeResult,
    reports.TellStory,
    reports.UpholdResult,
    winners.AmendResult,
)
"""Enough for a game that has its own way to report."""
COMMANDS: Final = (winners.ReportBattle, winners.ConfirmResult, *AFTER_A_RESULT)
EVENTS: Final[Sequence[type[Event[Any]]]] = (
    BattleCalled,
    *events_in(reports, winners),
    *corrections.EVENTS,
)
