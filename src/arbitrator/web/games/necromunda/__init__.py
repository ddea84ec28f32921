"""The pages that Dominion and Underhells share: gangs, battles and Triumphs."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, Final, cast

from arbitrator.rules.necromunda.battle import BattleId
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


SHARED: Final = Look(
    folders=("necromunda",),
    tabs=(Tab("battles", "Battles", "swords"), Tab("standings", "Standings", "trophy")),
    screens={"battle": battle, "battles": battles},
    helpers={"NEST": NEST},
    subjects=("battle", "fighter"),
    players_example="Iron Saints, Goliath\nThe Ash Queens, Escher, 1050",
    round_word="Cycle",
)
