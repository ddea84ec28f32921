"""Dallaran's forecast bots: they explore while they can, then invade, and enshrine their finds."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean
from typing import Any, Final

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.limits import MAX_FIGURE
from arbitrator.engine.seats import SeatId
from arbitrator.forecast.bots import random_picks
from arbitrator.forecast.model import (
    BATTLES,
    LEADER,
    Fit,
    Lever,
    Model,
    Outcome,
    Sampler,
    left_with_nothing,
    top_scores,
)
from arbitrator.forecast.statistics import steady_median
from arbitrator.forecast.trial import Trial, field_of

from .rules.board.resampling import resample_secrets
from .rules.views import DallaranView

_GOOD_LENGTH: Final = 6
_ORDER_WEIGHTS: Final = {"explore": 12, "invade": 4, "hq": 1, "shrine": 8}
"""How keen a bot is on each order that is open to it. It holds only if there is none."""
_SEEN_THERE: Final = 20
_SEEN_OTHER: Final = 0.2
_NOTHING: Final = left_with_nothing("planet")
_NEVER_REACHED: Final = 10_000
_OVERRUN: Final = 3
"""How many rounds past the aim the runs for advice are played."""


def play(trial: Trial, last_round: int) -> Outcome:
    totals: dict[int, int] = {}
    view: DallaranView = trial.view()
    while view.phase != "finale" and view.round <= last_round:
        if trial.habits.painting:
            _paint(trial, view)
        played = view.round
        _play_round(trial)
        view = trial.view()
        totals[played] = view.board.total
        if view.round == played:
            break
    return _outcome(view, totals)


def _play_round(trial: Trial) -> None:
    """Play until the next round opens, or the arbitrator is asked to go to the finale."""
    playing = trial.round
    while trial.round == playing:
        if seat := trial.awaited:
            _move(trial, seat)
        elif not trial.attempt(None, "close_round"):
            return


def _paint(trial: Trial, view: DallaranView) -> None:
    for seat, army in view.board.armies.items():
        painted = army.painted + trial.random.randint(0, 2 * trial.habits.painting)
        trial.attempt(seat, "declare_painted", {"points": min(painted, MAX_FIGURE)})


def _move(trial: Trial, seat: SeatId) -> None:
    habits = trial.habits
    if orders := trial.offers(seat, "give_order"):
        _give_order(trial, seat, orders)
    elif answers := trial.offers(seat, "answer_invasion") or trial.offers(seat, "answer_raid"):
        trial.play(seat, _offer_with(answers, "fight", not trial.chance(habits.declines)))
    elif reports := trial.offers(seat, "report_battle"):
        trial.play(seat, reports[0], {"winner": trial.result(field_of(reports[0], "winner"))})
    elif (due := trial.due(seat))[0].type == "decide_raid":
        trial.play(seat, _offer_with(due, "raid", trial.chance(habits.raids)))
    else:
        action = trial.random.choice(due)
        trial.play(seat, action, random_picks(action, trial.random))


def _offer_with(actions: list[Action], name: str, value: Any) -> Action:
    return next((action for action in actions if action.fixed.get(name) == value), actions[0])


def _give_order(trial: Trial, seat: SeatId, orders: list[Action]) -> None:
    weights = [_ORDER_WEIGHTS.get(action.fixed["order"], 0) for action in orders]
    [order] = trial.random.choices(orders, weights) if any(weights) else orders[:1]
    if order.fixed["order"] == "invade":
        planet = _invasion_target(trial, seat, field_of(order, "planet"))
        trial.play(seat, order, {"planet": planet})
    else:
        trial.play(seat, order, {field.name: trial.any_of(field) for field in order.fields})


def _invasion_target(trial: Trial, seat: SeatId, planets: Field) -> Any:
    """Pick a planet: preferably one seen to hold the bot's artifact, or else one never seen."""
    view: DallaranView = trial.view(seat)
    hunts, cards = view.board.armies[seat].hunts, view.tables.cards_by_name
    weights = {}
    for planet in view.board.planets:
        if name := planet.card or (planet.last_seen and planet.last_seen.card):
            weights[str(planet.id)] = _SEEN_THERE if cards[name].artifact == hunts else _SEEN_OTHER
    values = [str(choice.value) for choice in planets.choices]
    return trial.random.choices(values, [weights.get(value, 1) for value in values])[0]


def _outcome(view: DallaranView, totals: dict[int, int]) -> Outcome:
    """The run's figures. One stopped only for running long counts as unfinished (A17)."""
    board = view.board
    players = [player.id for player in view.remaining]
    fought = [battle for battle in view.battles() if battle.stage == "fought"]
    leaders, share = top_scores(view)
    figures = {
        BATTLES.key: sum(len(battle.sides) for battle in fought) / max(1, len(players)),
        LEADER.key: share,
        _NOTHING.key: not {planet.holder for planet in board.planets}.issuperset(players),
    }
    reached = view.phase == "wrap-up" and board.total >= board.threshold
    length = view.round if reached or view.phase == "finale" else None
    kinds = Counter(battle.kind.capitalize() for battle in fought)
    return Outcome(length, figures, leaders, kinds, totals)


def _fit(sample: Sampler, view: DallaranView, aim: int) -> Fit | None:
    """Find the threshold for an aim. No bot looks at it, so one set of runs serves every value.

    Scores level off once every planet is held, which in a large club is at once. No threshold
    then marks a later round, so the earliest final round has to.
    """
    outcomes = sample({"threshold": _NEVER_REACHED}, aim + _OVERRUN)
    alone = _best_threshold(outcomes, view.settings.earliest_final_round, aim)
    if alone and abs(alone.median - aim) <= 1:
        return alone
    return _best_threshold(outcomes, aim, aim) or alone


def _best_threshold(outcomes: Sequence[Outcome], earliest: int, aim: int) -> Fit | None:
    runs = [{r: total for r, total in each.totals.items() if r >= earliest} for each in outcomes]
    fits = []
    for value in {peak for run in runs for peak in accumulate(run.values(), max)}:
        lengths = [next((r for r, total in run.items() if total >= value), None) for run in runs]
        if 0 < value < _NEVER_REACHED and (median := steady_median(lengths)):
            drift = abs(fmean(length or aim + _OVERRUN + 1 for length in lengths) - aim)
            fits.append((abs(median - aim), drift, value, median))
    if not fits:
        return None
    _, _, threshold, median = min(fits)
    return Fit({"threshold": threshold, "earliest_final_round": earliest}, median)


MODEL: Final = Model(
    unit="round",
    play=play,
    measures=(BATTLES, LEADER, _NOTHING),
    habits=("declines", "draws", "skill", "raids", "painting"),
    horizon=1000,
    mix="Kinds of battle",
    lever=Lever(
        nouns={"threshold": "the threshold", "earliest_final_round": "the earliest final round"},
        usual_aim=lambda view: _GOOD_LENGTH,
        fit=_fit,
    ),
    resample_secrets=resample_secrets,
)
