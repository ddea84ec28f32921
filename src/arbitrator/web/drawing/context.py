"""Names, addresses and the clock of one campaign's pages, as a plain value."""

from collections.abc import Mapping
from datetime import datetime
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from markupsafe import Markup, escape
from msgspec import Struct

from arbitrator.engine.seats import SeatId

from .heraldry import emblem


class CampaignContext(Struct, frozen=True):
    id: str
    acting_for: str
    names: Mapping[SeatId, str]
    time_zone: str

    def url(self, screen: str = "", subject: object = "", **query: object) -> str:
        """An address in this campaign. An arbitrator who is acting for a seat goes on doing so."""
        path = f"/c/{self.id}/{f'{screen}/' if screen else ''}{f'{subject}/' if subject else ''}"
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


def with_query(path: str, query: Mapping[str, object]) -> str:
    given = {name: value for name, value in query.items() if value not in ("", None)}
    return f"{path}?{urlencode(given)}" if given else path
