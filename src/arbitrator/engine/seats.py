"""Who plays, and who is looking."""

from typing import Final, Literal, NewType

from msgspec import Struct

from .refusal import Forbidden

SeatId = NewType("SeatId", str)
Presence = Literal["active", "paused", "retired"]

FORMER_PLAYER: Final = "A former player"
ARBITRATOR_ONLY: Final = "Only the arbitrator can do that."
NO_SEAT: Final = "This is a player's move. Say which player you are acting for."


class Seat(Struct, frozen=True):
    """A place in a campaign. `name` is the gang's or army's, and `player` the person's."""

    id: SeatId
    name: str
    player: str = ""
    faction: str = ""
    presence: Presence = "active"


class Viewer(Struct, frozen=True):
    """The one who looks or acts: a spectator, a player or the arbitrator.

    With both fields set it is the arbitrator standing in for a seat, who may make that seat's
    moves but does not share its secrets.
    """

    arbitrator: bool = False
    seat: SeatId | None = None

    @property
    def own_seat(self) -> SeatId | None:
        """The seat whose secrets this viewer may know."""
        return None if self.arbitrator else self.seat

    @property
    def mover(self) -> SeatId:
        """The seat whose moves this viewer makes."""
        if self.seat is None:
            raise Forbidden(NO_SEAT)
        return self.seat


SPECTATOR: Final = Viewer()
ARBITRATOR: Final = Viewer(arbitrator=True)
