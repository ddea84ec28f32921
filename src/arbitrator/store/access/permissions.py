"""What the keys that a caller holds let them do in one campaign."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, Self

from msgspec.structs import replace

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.refusal import Forbidden, Refusal
from arbitrator.engine.seats import SeatId, Viewer

from ..catalogue.rows import row_of
from ..journal import cache
from ..models import CampaignRow
from . import keys
from .keys import Grant, Role

_READERS: Final[tuple[Role, ...]] = ("player", "arbitrator", "spectator")


@dataclass(frozen=True)
class Access:
    row: CampaignRow
    campaign: Campaign[Any]
    grants: Sequence[Grant]
    """Those that open this campaign. The first player's is the seat in use."""

    @classmethod
    def to(cls, campaign_id: str, held: Sequence[Grant]) -> Self:
        if not held:
            raise no_key()
        forbidden = Forbidden("Your link does not open this campaign.")
        try:
            row = row_of(campaign_id)
        except Refusal:
            raise forbidden from None  # Whether it exists is not for a stranger to learn.
        if not (fitting := [grant for grant in held if _opens(row, grant)]):
            raise forbidden
        campaign = cache.load(row)
        mine = []
        for grant in fitting:
            if grant.seat is None or grant.seat in campaign.state.seats:
                mine.append(grant)
            elif grant.campaign != row.id:  # The rest of the club can watch a battle's game.
                mine.append(replace(grant, seat=None, role="spectator"))
        if not mine:
            raise Forbidden("Your seat has been taken off this campaign's list.")
        return cls(row, campaign, mine)

    @property
    def seats(self) -> list[SeatId]:
        return list(dict.fromkeys(grant.seat for grant in self.grants if grant.seat))

    @property
    def reads(self) -> bool:
        return bool(self.holds(*_READERS))

    def holds(self, *roles: Role) -> Grant | None:
        return next((grant for grant in self.grants if grant.role in roles), None)

    def require(self, role: Role) -> Grant:
        if grant := self.holds(role):
            return grant
        raise Forbidden(f"This takes the {role} link of the campaign.")

    def viewer(self, acting_for: str | None = None) -> Viewer:
        """The caller as a viewer. A seat comes first: an arbitrator who plays sees as a player."""
        if acting_for:
            self.require("arbitrator")
            return Viewer(True, self.campaign.state.seat(SeatId(acting_for)).id)
        if not self.reads:
            raise Forbidden("This link does not let you read the campaign.")
        seats = self.seats
        return Viewer(seat=seats[0]) if seats else Viewer(bool(self.holds("arbitrator")))

    def authority(self, actor: Viewer) -> Grant:
        """The key by which this actor may act."""
        if actor.arbitrator:
            return self.require("arbitrator")
        for grant in self.grants:
            if grant.seat and grant.seat == actor.seat:
                return grant
        raise Forbidden("You do not hold that seat." if actor.seat else "You can only watch.")


def no_key() -> Refusal:
    return Refusal("no_key", "This needs a link or key that works. Ask your arbitrator for one.")


def require_host(held: Sequence[Grant]) -> Grant:
    for grant in held:
        if grant.role == "host":
            return grant
    raise Forbidden("This takes the host's link.") if held else no_key()


def presented(key: str) -> list[Grant]:
    """The grants of a key that someone has just handed over, which is marked as used."""
    held = keys.grants([key])
    for grant in held:
        keys.mark_used(grant)
    return held


def _opens(row: CampaignRow, grant: Grant) -> bool:
    return grant.campaign == row.id or (grant.role in _READERS and grant.campaign == row.parent_id)
