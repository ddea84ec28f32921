"""The home page. Its first card says what the viewer must do, and who else is awaited."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Final

from arbitrator.engine.seats import SeatId
from arbitrator.store.access import keys

from ..drawing.phrases import dotted
from ..forms import Form
from ..offers import of_kind
from ..page import Page
from ..visit import Visit
from . import forecasts

_MOST_TASKS: Final = 3


def screen(visit: Visit) -> Mapping[str, Any]:
    page = visit.page
    inviting = page.arbitrator and page.view.status == "setup"
    invitation = keys.shared(visit.id).get("invitation") if inviting else None
    return {"glance": Glance(page), "invitation": invitation, **forecasts.panel(visit)}


class Glance:
    """Nothing is worked out until it is asked for, since a game may have a home page of its own."""

    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def due(self) -> list[Form]:
        return of_kind(self._page.moves, "due")

    @property
    def others(self) -> list[tuple[SeatId, str]]:
        """Everyone else who is awaited, each with their task."""
        awaited = self._page.view.awaited.items()
        return [(seat, task) for seat, task in awaited if seat != self._page.viewer.seat]

    @property
    def heading(self) -> str:
        page, status = self._page, self._page.view.status
        if status == "finished":
            return "The campaign is over"
        if self.due:
            return "Your move"
        if status == "setup" and page.arbitrator:
            return "Gather the players"
        if status == "setup" and page.viewer.seat:
            return "You have your seat"
        if page.moves:
            return "Nothing is due from you"
        if page.viewer.seat or page.arbitrator:
            return "Nothing for you to do"
        return page.game.name

    @property
    def tasks(self) -> str:
        labels = list(dict.fromkeys(form.action.label for form in self.due))
        return dotted(*labels[:_MOST_TASKS])

    @property
    def otherwise_awaited(self) -> str:
        """What the campaign waits for when no player has a task."""
        if self._page.view.status != "setup":
            return "The arbitrator, to move things on"
        if self._page.arbitrator:
            return "Players to join through the invitation"
        return "The arbitrator, to start the campaign"

    @cached_property
    def undo(self) -> Form | None:
        """A player's own. The arbitrator's is on the desk and in the log."""
        viewer = self._page.viewer
        return self._page.undo_by(viewer) if viewer.own_seat else None
