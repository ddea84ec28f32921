"""The pages that Dominion and Underhells share: gangs, battles and Triumphs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Final, NamedTuple, cast

from django.http import HttpResponse
from django.urls import path

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View
from arbitrator.store.catalogue.campaigns import games_of
from arbitrator.web.forms import Form
from arbitrator.web.game_pages import GamePages, Tab
from arbitrator.web.problems import missing
from arbitrator.web.routes import see_other, url_for
from arbitrator.web.views import campaign_view
from arbitrator.web.visit import Visit

from ..hooks import forget_missing_games
from ..rules.battles.battle import Battle, BattleId
from ..rules.battles.results import outcome_in_words
from ..rules.challenges.scenarios import NEST
from ..rules.cycles import DOWNTIME_CREDITS
from ..rules.gangs.gang import FIGURES, STASH
from ..rules.views import NecromundaView
from .score_sheet import score_sheet

_BATTLES_PAGE: Final = 20
_CARDS: Final = {
    "issue_challenge": "challenge",
    "pass": "challenge",
    "collect_income": "income",
    "answer_correction": "correction",
}
_BEHIND: Final = {
    "reported": ("result_claimed",),
    "fought": ("battle_fought", "territory_passed", "gains_noted"),
    "declined": ("challenge_declined",),
    "withdrawn": ("challenge_withdrawn",),
    "void": ("battle_voided",),
    "forfeited": ("battle_forfeited",),
}
_SUBJECTS: Final = ("battle", "trade", "captive")


def battle(visit: Visit) -> Mapping[str, Any]:
    if not (found := cast("NecromundaView", visit.page.view).battle(BattleId(visit.page.subject))):
        raise missing()
    return {"battle": found, "behind": _events_behind(found)}


def _events_behind(battle: Battle) -> Sequence[str]:
    """The tags of the events whose rules explain how the battle stands."""
    if battle.kind in ("arranged", "side") and not battle.lines:
        return ("battle_arranged",)
    return _BEHIND.get(battle.stage, ("challenge_issued", "scenario_settled"))


def battles(visit: Visit) -> Mapping[str, Any]:
    before = visit.number("before")
    past = list(islice(cast("NecromundaView", visit.page.view).history(before), _BATTLES_PAGE + 1))
    return {"past": past[:_BATTLES_PAGE], "more": len(past) > _BATTLES_PAGE, "first": not before}


class Moves(NamedTuple):
    """A player's moves, by the kind of card on the home page that holds them."""

    challenge: list[Form]
    income: list[Form]
    correction: list[Form]
    battle: list[Form]
    trade: list[Form]
    captive: list[Form]
    other: list[Form]


def sorted_moves(moves: Iterable[Form]) -> Moves:
    cards: dict[str, list[Form]] = {card: [] for card in Moves._fields}
    for form in moves:
        subject = next((each for each in _SUBJECTS if each in form.action.fixed), "other")
        cards[_CARDS.get(form.action.type, subject)].append(form)
    return Moves(**cards)


def _figure(name: str, view: View, gang: SeatId) -> int:
    return cast("NecromundaView", view).board.gangs[gang].figure(name)


@campaign_view()
def nest_game(visit: Visit, battle: str) -> HttpResponse:
    """The way from a campaign's battle sheet to its game, or back if the game has gone."""
    if game := games_of(visit.id).get(battle):
        return see_other(url_for("campaign:home", game.id))
    # The address is open to every game's campaigns.
    if isinstance(visit.page.view, NecromundaView) and battle in forget_missing_games(visit.id):
        return see_other(visit.page.url("battle", battle))
    raise Refusal("not_found", "That battle has no game on this server.")


SHARED: Final = GamePages(
    folders={"necromunda": Path(__file__).parent},
    tabs=(Tab("battles", "Battles", "swords"), Tab("standings", "Standings", "trophy")),
    screens={"battle": battle, "battles": battles},
    helpers={
        "DOWNTIME_CREDITS": DOWNTIME_CREDITS,
        "NEST": NEST,
        "STASH": STASH,
        "outcome_in_words": outcome_in_words,
        "score_sheet": score_sheet,
        "sorted_moves": sorted_moves,
    },
    shelves={
        **dict.fromkeys(("close_cycle", "add_cycle", "arrange_battle"), "Running the campaign"),
        **dict.fromkeys(("redraw", "add_territories"), "Running the campaign"),
        **dict.fromkeys(("add_scenario", "add_card", "track_resource"), "Your own additions"),
        **dict.fromkeys(("enter_map", "set_figures", "start_under_way"), "Moving in part-way"),
        "count_as_house": "Players",
    },
    measures={FIGURES[name]: partial(_figure, name) for name in ("reputation", "wealth")},
    urls=(path("nest/<slug:battle>/", nest_game, name="nest"),),
    subjects=("battle", "fighter"),
    players_example="Iron Saints, Goliath\nThe Ash Queens, Escher, 1050",
)
