"""The part of a campaign's state that every game has. A game adds its own fields to it."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, ClassVar, Literal, TypeVar
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from .input.reading import Checked
from .refusal import Refusal, ensure
from .seats import FORMER_PLAYER, Seat, SeatId

Status = Literal["setup", "running", "finished"]


class Settings(Checked, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """House rules. Each has a default, and a `Meta` title that labels it on a page."""

    set_up_only: ClassVar[Mapping[str, str]] = {}
    """The settings that cannot change after the start, each with what to do instead."""

    time_zone: Annotated[
        str, Meta(title="Time zone", description="Such as Europe/London.", max_length=64)
    ] = "UTC"

    def check(self) -> None:
        try:
            ZoneInfo(self.time_zone)
        except (KeyError, ValueError, OSError):
            raise ValueError(f"“{self.time_zone}” is not a time zone like Europe/London") from None


class Tables(Checked, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    """A game's cards and charts. Each campaign keeps its own copy."""


class Period(Struct, frozen=True):
    """The calendar days of one cycle or round."""

    first: date
    last: date


class Announcement(Struct, frozen=True):
    day: date
    text: str


class Correction(Struct, frozen=True):
    """Another result for a battle, which one of its sides has proposed to the others (C3)."""

    number: int
    by: SeatId
    reason: str
    words: tuple[str, ...]
    """All that it says, as sentences."""
    waiting_for: tuple[SeatId, ...]
    agreed: tuple[SeatId, ...]


class State(Struct, frozen=True, kw_only=True):
    round_word: ClassVar[str] = "cycle"
    """What the game calls one turn of its calendar."""

    name: str
    settings: Settings
    tables: Tables
    status: Status = "setup"
    phase: str = "setup"
    round: int = 0
    seats: Mapping[SeatId, Seat] = {}
    seats_made: int = 0
    """How many seats were ever added. Ids are not reused, so an old key cannot open a new seat."""
    periods: tuple[Period, ...] = ()
    """The dates of each round that has opened."""
    deadlines: Mapping[int, date] = {}
    """Last days that the arbitrator has set for rounds to come."""
    announcements: tuple[Announcement, ...] = ()
    """Newest first."""
    corrections: Mapping[str, Correction] = {}
    """Those that wait for an answer, by their battle's id."""
    corrections_proposed: int = 0

    @property
    def active(self) -> list[SeatId]:
        return [seat.id for seat in self.seats.values() if seat.presence == "active"]

    @property
    def remaining(self) -> list[SeatId]:
        """Everyone who has not left, whether playing or sitting out."""
        return [seat.id for seat in self.seats.values() if seat.presence != "retired"]

    def is_active(self, seat_id: SeatId) -> bool:
        return self.seats[seat_id].presence == "active"

    def has_left(self, seat_id: SeatId) -> bool:
        return self.seats[seat_id].presence == "retired"

    def gone(self, seat_id: SeatId) -> Refusal | None:
        """A refusal if the seat has left: nothing more can be done by it or for it (C10)."""
        if (seat := self.seat(seat_id)).presence == "retired":
            return Refusal("retired", f"{seat.name} has left the campaign.")
        return None

    def stale(self, meant: int | None) -> Refusal | None:
        """A refusal if `meant`, the round in which a form was offered, is not the current one."""
        if meant not in (None, self.round):
            word = self.round_word
            return Refusal("stale", f"It is now {word} {self.round}, not {word} {meant}.")
        return None

    def player(self, seat_id: SeatId) -> SeatId:
        """The id that a command names. It is refused if that player is unknown or has left."""
        ensure(self.gone(seat_id))
        return seat_id

    def seat(self, seat_id: SeatId) -> Seat:
        """The seat that a command names. An unknown id is refused."""
        if seat_id not in self.seats:
            raise Refusal("unknown_player", f"This campaign has no player “{seat_id}”.")
        return self.seats[seat_id]

    def name_of(self, seat_id: SeatId) -> str:
        """What to call a seat in the log, where it may have been removed since."""
        seat = self.seats.get(seat_id)
        return seat.name if seat else FORMER_PLAYER


S = TypeVar("S", bound=State)
S_co = TypeVar("S_co", bound=State, covariant=True)
