"""Names, addresses and the clock of one campaign's pages, as a plain value."""

from collections.abc import Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from markupsafe import Markup, escape
from msgspec import Struct

from arbitrator.engine.seats import SeatId

from ..routes import campaign_url, with_query
from .heraldry import emblem


class CampaignContext(Struct, frozen=True):
    id: str
    acting_for: str
    names: Mapping[SeatId, str]
    time_zone: str

    def url(self, name: str = "home", subject: object = "", **query: object) -> str:
        """A screen or a named route of this campaign. Whoever acts for a seat goes on doing so."""
        path = campaign_url(self.id, name, subject) if subject else campaign_url(self.id, name)
        if query or self.acting_for:
            return with_query(path, {"for": self.acting_for, **query})
        return path

    def name(self, seat: SeatId) -> str:
        return self.names.get(seat, "A former player")

    def chip(self, seat: SeatId) -> Markup:
        """A player's emblem and name."""
        name = escape(self.name(seat))
        return Markup(f'<span class="chip">{emblem(seat)}<bdi>{name}</bdi></span>')

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.time_zone))
