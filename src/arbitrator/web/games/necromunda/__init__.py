"""The pages that Dominion and Underhells share: gangs, battles and Triumphs."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import Any, Final, cast

from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View
from arbitrator.rules.necromunda.battle import BattleId
from arbitrator.rules.necromunda.gang import FIGURES
from arbitrator.rules.necromunda.results import outcome_in_words
from arbitrator.rules.necromunda.scenarios import NEST
from arbitrator.rules.necromunda.views import NecromundaView

from ...looks import Look, Tab
from ...page import Page, whole_number
from ...problems import missing

_BATTLES_PAGE: Final = 20


def battle(page: Page) -> Mapping[str, Any]:
    if not (found := cast("NecromundaView", page.view).battle(BattleId(page.subject))):
        raise missing()
    return {"battle": found}


def battles(page: Page) -> Mapping[str, Any]:
    before = whole_number(page.request.GET.get("before", ""))
    past = list(islice(cast("NecromundaView", page.view).history(before), _BATTLES_PAGE + 1))
    return {"past": past[:_BATTLES_PAGE], "more": len(past) > _BATTLES_PAGE, "first": not before}


def _figure(name: str, view: View, gang: SeatId) -> int:
    return cast("NecromundaView", view).board.gangs[gang].figure(name)


SHARED: Final = Look(
    folders=("necromunda",),
    tabs=(Tab("battles", "Battles", "swords"), Tab("standings", "Standings", "trophy")),
    screens={"battle": battle, "battles": battles},
    helpers={"NEST": NEST, "outcome_in_words": outcome_in_words},
    shelves={
        **dict.fromkeys(("close_cycle", "add_cycle", "arrange_battle"), "Running the campaign"),
        **dict.fromkeys(("redraw", "add_territories"), "Running the campaign"),
        **dict.fromkeys(("add_scenario", "add_card", "track_resource"), "House rules"),
        **dict.fromkeys(("enter_map", "set_figures", "start_under_way"), "Moving in part-way"),
        "count_as_house": "Players",
    },
    measures={FIGURES[name]: partial(_figure, name) for name in ("reputation", "wealth")},
    subjects=("battle", "fighter"),
    players_example="Iron Saints, Goliath\nThe Ash Queens, Escher, 1050",
    round_word="Cycle",
)
