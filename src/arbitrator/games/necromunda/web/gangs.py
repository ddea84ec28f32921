"""A gang's own page, and how gangs compare."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, Final, NamedTuple, cast

from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View
from arbitrator.web.forms import Form
from arbitrator.web.visit import Visit

from ..rules.gangs.gang import Fighter
from ..rules.views import NecromundaView, Race

_PAST_BATTLES: Final = 6


class FighterRow(NamedTuple):
    fighter: Fighter
    edits: Sequence[Form]

    @property
    def details(self) -> str:
        parts = (self.fighter.role, f"{self.fighter.cost} credits", f"{self.fighter.xp} XP")
        return " · ".join(filter(None, parts))

    @property
    def returned(self) -> bool:
        """Whether one of its forms has come back to its sender."""
        return any(form.returned for form in self.edits)


def screen(visit: Visit) -> Mapping[str, Any]:
    page, view = visit.page, cast("NecromundaView", visit.page.view)
    gang = view.board.gangs[SeatId(page.subject)]
    edits = []
    if gang.fighters and gang.id == page.viewer.seat:
        edits = page.forms("list_fighter", "strike_off_fighter", actor=page.viewer)
    ahead = (battle for battle in view.board.battles if gang.id in battle.sides)
    past = (battle for battle in view.history() if gang.id in battle.sides)
    return {
        "gang": gang,
        "captives": [each for each in view.board.captives if gang.id in (each.owner, each.captor)],
        "fighters": [
            FighterRow(each, [f for f in edits if f.action.fixed.get("fighter") == each.id])
            for each in gang.fighters
        ],
        "latest_battles": [*ahead, *islice(past, _PAST_BATTLES)],
        "by_hand": ("enter_figures", "confirm_figures"),
    }


def figure(name: str, view: View, gang: SeatId) -> int:
    return cast("NecromundaView", view).board.gangs[gang].figure(name)


def front_runners(race: Race, places: int) -> list[tuple[SeatId, int]]:
    """All of a Triumph's leaders, then the next best gangs until the `places` are filled."""
    ranked = [(gang, total) for gang, total in Counter(race.figures).most_common() if total]
    return ranked[: max(places, len(race.leaders))]
