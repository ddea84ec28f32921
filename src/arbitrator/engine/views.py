"""What a viewer may know. Pages, the API and bots are given views and never the state."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from .battles.results import BattleSummary
from .seats import FORMER_PLAYER, Presence, SeatId
from .state import Announcement, Correction, Period, Settings, State, Status


class Player(Struct, frozen=True):
    id: SeatId
    name: str
    player: str
    faction: str
    presence: Presence
    score: int

    @property
    def rank(self) -> tuple[bool, int]:
        """Sorts the best first, and those who have left the campaign last."""
        return self.presence == "retired", -self.score


class View(Struct, frozen=True, kw_only=True):
    """What every game shows. A game subclasses it to add what its own pages need."""

    name: str
    status: Status
    phase: str
    round: int
    period: Period | None
    periods: tuple[Period, ...]
    """The dates of each round so far."""
    round_word: str
    settings: Settings
    announcements: tuple[Announcement, ...]
    corrections: Mapping[str, Correction]
    players: Mapping[SeatId, Player]
    awaited: Mapping[SeatId, str]
    """Each seat with a due action, and what it is to do, as in "to answer a challenge"."""
    board: Any
    """The game's own picture of the campaign, which the API serves as JSON."""

    @property
    def standings(self) -> list[Player]:
        return sorted(self.players.values(), key=lambda player: player.rank)

    @property
    def remaining(self) -> list[Player]:
        """Everyone who has not left, whether playing or sitting out."""
        return [player for player in self.players.values() if player.presence != "retired"]

    def name_of(self, seat: SeatId) -> str:
        return self.players[seat].name if seat in self.players else FORMER_PLAYER

    def battle_summaries(self) -> Iterator[BattleSummary]:
        """Every battle, oldest first. A game that has battles overrides it."""
        return iter(())

    def latest_battles(self, most: int, skip: int = 0) -> list[BattleSummary]:
        """Newest first."""
        return list(self.battle_summaries())[::-1][skip : skip + most]

    def battle_summary(self, battle_id: str) -> BattleSummary | None:
        """Override it where a campaign can have too many battles to search."""
        return next((each for each in self.battle_summaries() if each.id == battle_id), None)


def leaders(figures: Mapping[SeatId, int]) -> list[SeatId]:
    """Those who share the best figure. Nobody leads with nothing."""
    best = max(figures.values(), default=0)
    return [seat for seat, figure in figures.items() if figure == best > 0]


def outline(state: State, score: Callable[[SeatId], int]) -> dict[str, Any]:
    """The fields of a `View` that follow from the shared state, all of which is public."""
    return {
        "name": state.name,
        "status": state.status,
        "phase": state.phase,
        "round": state.round,
        "period": state.periods[-1] if state.periods else None,
        "periods": state.periods,
        "round_word": state.round_word,
        "settings": state.settings,
        "announcements": state.announcements,
        "corrections": state.corrections,
        "players": {
            seat.id: Player(
                seat.id, seat.name, seat.player, seat.faction, seat.presence, score(seat.id)
            )
            for seat in state.seats.values()
        },
    }
