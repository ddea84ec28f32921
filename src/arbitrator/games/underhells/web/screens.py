"""Underhells' own screens, and what it adds to Necromunda's."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, cast

from arbitrator.engine.seats import SeatId
from arbitrator.games.necromunda.web import battle as necromunda_battle
from arbitrator.games.necromunda.web import home as necromunda_home
from arbitrator.web import screens
from arbitrator.web.visit import Visit

from ..rules.advice import paces
from ..rules.state import Founding
from ..rules.views import Depth, UnderhellsView

_POINTS_PAGE: Final = 50
_EARLIER_HORRORS: Final = 6
_HORROR_COMMANDS: Final = ("roll_horror", "sway_horrors")


def home(visit: Visit) -> Mapping[str, Any]:
    """The view's paces have no dates, so they are worked out again, from public state."""
    setting_up = visit.page.view.status == "setup"
    dated = list(paces(visit.campaign.state, visit.page.today)) if setting_up else []
    return {**necromunda_home.screen(visit, by_hand=_HORROR_COMMANDS), "paces": dated}


def battle(visit: Visit) -> Mapping[str, Any]:
    context = necromunda_battle.screen(visit)
    haunting = cast("UnderhellsView", visit.page.view).haunting(context["battle"].id)
    horrors = [sighting.horror for sighting in haunting.sightings]
    return {
        **context,
        "by_hand": _HORROR_COMMANDS,
        "haunting": haunting,
        "horrors": horrors,
        "earlier_horrors": list(reversed(horrors[:-1]))[:_EARLIER_HORRORS],
    }


def descent(visit: Visit) -> Mapping[str, Any]:
    view = cast("UnderhellsView", visit.page.view)
    depths = view.board.descent
    return {
        "scores": [(player, _points_by_region(depths, player.id)) for player in view.standings],
        "next_region": next((each.region for each in depths if each.progress != "explored"), None),
    }


def _points_by_region(depths: Sequence[Depth], gang: SeatId) -> str:
    earned = ((depth.points[gang], depth.region.capitalize()) for depth in depths)
    return " · ".join(f"{points} in {region}" for points, region in earned if points) or "None yet"


def points(visit: Visit) -> Mapping[str, Any]:
    """A page of a gang's gains, latest first. `before` is how many there are up to its first."""
    found = screens.player(visit)
    gains = cast("UnderhellsView", visit.page.view).gains.get(found["player"].id, ())
    end = min(visit.number("before") or len(gains), len(gains))
    start = max(0, end - _POINTS_PAGE)
    return {**found, "gains": gains[start:end][::-1], "earlier": start}


def founding_in_words(founding: Founding) -> str:
    facts = [founding.allegiance.capitalize()]
    if founding.enclave:
        facts.append(f"{founding.enclave} enclave")
    if spending := founding.spending:
        lost = f", {spending.lost:,} lost" if spending.lost else ""
        facts.append(f"{spending.left:,} credits left{lost}")
    return " · ".join(facts)


def rolls_in_words(rolls: Sequence[int]) -> str:
    """
    >>> rolls_in_words([7]), rolls_in_words([2, 3, 4]), rolls_in_words([2, 12])
    ('7', '2–4', '2, 12')
    """
    first, last = min(rolls), max(rolls)
    if first < last < first + len(rolls):
        return f"{first}–{last}"
    return ", ".join(map(str, rolls))
