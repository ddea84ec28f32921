"""What the arbitrator's desk draws attention to."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Any, Final, cast

from arbitrator.web.visit import Visit

from ..rules.views import NecromundaView

_MOST_STALE: Final = 6


def screen(visit: Visit) -> Mapping[str, Any]:
    page, view = visit.page, cast("NecromundaView", visit.page.view)
    stalest = sorted(view.stale_ratings().items(), key=itemgetter(1))
    cycle_remedies = ("close_cycle", "move_deadline") if page.overdue else ()
    return {
        "overdue": view.overdue(page.today),
        "cycle_remedies": cycle_remedies,
        "stale": stalest[:_MOST_STALE],
        "more_stale": len(stalest[_MOST_STALE:]),
        "runaway": view.runaway(),
        "placed_elsewhere": ("skip", *cycle_remedies),
    }
