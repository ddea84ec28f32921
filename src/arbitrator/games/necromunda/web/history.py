"""Lists of battles: for their own page, the wall display, the chronicle and a gang's page."""

from collections.abc import Iterable, Mapping
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, Final, cast

from arbitrator.engine.seats import SeatId
from arbitrator.web.visit import Visit

from ..rules.battles.battle import Battle
from ..rules.views import NecromundaView

_PAGE: Final = 20
_RECENT: Final = 12


def screen(visit: Visit) -> Mapping[str, Any]:
    """A page of past battles, latest first. The first page has the open ones too."""
    view, before = cast("NecromundaView", visit.page.view), visit.number("before")
    past = list(islice(view.history(before), _PAGE + 1))
    return {
        "open": () if before else view.board.battles,
        "cycles": _by_cycle(past[:_PAGE])[::-1],
        "earlier": past[_PAGE - 1].id if len(past) > _PAGE else None,
    }


def this_cycle(view: NecromundaView) -> list[Battle]:
    """The open battles, then the latest of those that were fought in this cycle."""
    fought = (battle for battle in islice(view.history(), _RECENT) if battle.stage == "fought")
    return [*view.board.battles, *(battle for battle in fought if battle.cycle == view.round)]


def fought_by_cycle(view: NecromundaView) -> list[tuple[int, list[Battle]]]:
    """Every battle that was fought, earliest first."""
    return _by_cycle([battle for battle in view.history() if battle.stage == "fought"][::-1])


def battles_with_loot(view: NecromundaView, gang: SeatId) -> list[Battle]:
    """The battles from which the gang carried loot, latest first."""
    return [battle for battle in view.history() if gang in battle.loot and battle.stage == "fought"]


def _by_cycle(battles: Iterable[Battle]) -> list[tuple[int, list[Battle]]]:
    cycle = attrgetter("cycle")
    return [(number, list(same)) for number, same in groupby(sorted(battles, key=cycle), cycle)]
