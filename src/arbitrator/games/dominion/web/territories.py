"""The pages of the map and of one territory."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, Final, cast

from arbitrator.games.necromunda.rules.stakes.state import Territory
from arbitrator.web.forms import Form
from arbitrator.web.page import Page
from arbitrator.web.problems import missing
from arbitrator.web.visit import Visit

from ..rules.views import DominionView

_PAST_BATTLES: Final = 6


def whole_map(visit: Visit) -> Mapping[str, Any]:
    view = cast("DominionView", visit.page.view)
    held = defaultdict(list)
    for each in view.board.territories:
        held[each.holder].append(each.name)
    return {"holders": [(gang.id, held[gang.id]) for gang in view.standings if gang.score]}


def territory(visit: Visit) -> Mapping[str, Any]:
    page, view = visit.page, cast("DominionView", visit.page.view)
    if not (found := next((t for t in view.board.territories if t.id == page.subject), None)):
        raise missing()
    whom = f"Challenge {page.name(found.holder)}" if found.holder else "Challenge"
    past = (battle for battle in view.history() if battle.stake and battle.stake.id == found.id)
    challenges = page.forms("issue_challenge", tools=False)
    return {
        "territory": found,
        "challenges": [form for form in challenges if found.id in _stakes(form)],
        "challenge_label": f"{whom} for {found.name}",
        "past": list(islice(past, _PAST_BATTLES)),
    }


def targets(page: Page) -> list[object]:
    """The ids of the territories that the viewer could challenge for now."""
    challenges = (form for form in page.moves if form.action.type == "issue_challenge")
    return [stake for form in challenges for stake in _stakes(form)]


def _stakes(challenge: Form) -> list[object]:
    fields = (field for field in challenge.action.fields if field.name == "stake")
    return [choice.value for field in fields for choice in field.choices]


def unclaimed(territories: Sequence[Territory]) -> str:
    left = sum(not each.holder for each in territories)
    return f"{left} of {len(territories)} unclaimed" if left else "All claimed"
