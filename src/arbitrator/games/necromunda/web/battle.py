"""What one battle's page adds to the shared one, and the link to its nest game."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple, cast

from django.http import HttpResponse

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId
from arbitrator.store.catalogue.campaigns import games_of
from arbitrator.web.forms import Form
from arbitrator.web.problems import missing
from arbitrator.web.routes import see_other, url_for
from arbitrator.web.views import campaign_view
from arbitrator.web.visit import Visit

from ..hooks import forget_missing_games
from ..rules.battles.battle import Battle, BattleId
from ..rules.gangs.gang import Line
from ..rules.views import NecromundaView

_AHEAD: Final = ("issued", "accepted")
_STAGES: Final = {"issued": "Unanswered", "accepted": "To be fought", "reported": "To be confirmed"}
_EVENTS: Final = {
    "reported": ("result_claimed",),
    "fought": ("battle_fought", "territory_passed", "gains_noted"),
    "declined": ("challenge_declined",),
    "withdrawn": ("challenge_withdrawn",),
    "void": ("battle_voided",),
    "forfeited": ("battle_forfeited",),
}
_RULINGS: Final = ("amend_result", "uphold_result")


class Corner(NamedTuple):
    """One gang's card on a battle's page."""

    gang: SeatId
    ledger: Sequence[tuple[Line, str]]
    """Each line, with the unit of its amount."""
    credits: int
    income_waits: bool


class Offers(NamedTuple):
    """A battle's forms, by the card that holds them."""

    ruling: Sequence[Form]
    ready: Sequence[Form]
    tools: Sequence[Form]
    due: bool


def screen(visit: Visit) -> Mapping[str, Any]:
    view = cast("NecromundaView", visit.page.view)
    if not (battle := view.battle(BattleId(visit.page.subject))):
        raise missing()
    return {
        "battle": battle,
        "ahead": battle.stage in _AHEAD,
        "corners": list(_corners(view, battle)),
        "rules": visit.page.rules_behind(*_events_behind(battle)),
        "by_hand": (),  # The commands that a game draws itself.
    }


def _corners(view: NecromundaView, battle: Battle) -> Iterator[Corner]:
    """Once a battle is over, a gang has a corner only if it was paid or has told its story."""
    units = {**view.figure_names, "reputation": "Rep", "rating": "rating"}
    unpaid = {payout.gang for payout in view.board.payouts if payout.battle == battle.id}
    for gang in battle.sides:
        lines = [line for line in battle.lines if line.gang == gang]
        if battle.id not in view.closed or lines or gang in battle.stories:
            ledger = [(line, units.get(line.figure, line.figure)) for line in lines]
            credits = sum(line.amount for line in lines if line.figure == "credits")
            yield Corner(gang, ledger, credits, gang in unpaid)


def _events_behind(battle: Battle) -> Sequence[str]:
    """The tags of the events whose rules explain how the battle stands."""
    if battle.kind in ("arranged", "side") and not battle.lines:
        return ("battle_arranged",)
    return _EVENTS.get(battle.stage, ("challenge_issued", "scenario_settled"))


def offers(
    battle: Battle, ready: Iterable[Form], tools: Iterable[Form], by_hand: Collection[str]
) -> Offers:
    """Sort the shared screen's forms. The tools that settle a dispute get a card of their own."""
    ready = [form for form in ready if form.action.type not in by_hand]
    tools = [form for form in tools if form.action.type not in by_hand]
    rulings = _RULINGS if battle.dispute else ()
    return Offers(
        ruling=[form for form in tools if form.action.type in rulings],
        ready=ready,
        tools=[form for form in tools if form.action.type not in rulings],
        due=any(form.action.kind == "due" for form in ready),
    )


def stage_in_words(battle: Battle) -> str:
    if battle.stage == "fought" and not battle.counts:
        return "Side battle"
    if battle.stage == "fought" and battle.result and battle.result.draw:
        return "A draw"
    if battle.stage == "accepted" and battle.carried:
        return "Carried over"
    return _STAGES.get(battle.stage, battle.stage.capitalize())


def nest_offer(forms: Iterable[Form]) -> Form | None:
    """The offer to play the battle as a nest game, if there is one."""
    return next((form for form in forms if form.action.type == "open_nest"), None)


@campaign_view()
def nest_game(visit: Visit, battle: str) -> HttpResponse:
    """Redirect to a battle's nest game, or back to the battle if that game has been deleted."""
    if game := games_of(visit.id).get(battle):
        return see_other(url_for("campaign:home", game.id))
    # This route matches a campaign of any game.
    if isinstance(visit.page.view, NecromundaView) and battle in forget_missing_games(visit.id):
        return see_other(visit.page.url("battle", battle))
    raise Refusal("not_found", "That battle has no game on this server.")
