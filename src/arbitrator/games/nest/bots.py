"""A nest game with no combat: each blip is revealed, each monster dies, and the nest is held."""

from collections import Counter
from statistics import fmean
from typing import Final

from arbitrator.engine.seats import SeatId
from arbitrator.forecast.model import Measure, Model, Outcome, top_scores
from arbitrator.forecast.trial import Trial, field_of

from .rules.views import NestView

_BANDS: Final = {"far": 4, "near": 3, "close": 1}
"""Half the blips are within 12" of the nest, and a quarter of that circle is within 6"."""

_MEASURES: Final = (
    Measure("big", "Big monsters revealed"),
    Measure("normal", "Normal monsters revealed"),
    Measure("small", "Small monsters revealed"),
    Measure("loot", "Caskets revealed"),
    Measure("big_in_round_1", "Round 1 reveals a big monster", "chance"),
    Measure("credits", "Credits a gang"),
    Measure("reputation", "Reputation a gang"),
    Measure("kill_points", "Points a gang"),
)


def play(trial: Trial, last_round: int) -> Outcome:
    gangs: list[SeatId] = list(trial.view().players)
    big_at_once = False
    while trial.status == "running" and trial.round <= last_round:
        for gang in gangs * trial.habits.reveals:
            _reveal(trial, gang)
        if trial.round == 1:
            big_at_once = any(kill.size == "big" for kill in trial.view().board.kills)
        _end_round(trial, gangs)
    view: NestView = trial.view()
    board = view.board
    sizes = Counter(kill.size for kill in board.kills)
    figures = {
        **{size: sizes[size] for size in ("big", "normal", "small")},
        "loot": len(board.caskets),
        "big_in_round_1": big_at_once,
        "credits": fmean([each.credits.total for each in board.rewards] or [0]),
        "reputation": fmean([each.reputation.total for each in board.rewards] or [0]),
        "kill_points": fmean(player.score for player in view.players.values()),
    }
    return Outcome(view.round if view.status == "finished" else None, figures, top_scores(view)[0])


def _reveal(trial: Trial, gang: SeatId) -> None:
    """Reveal a blip, and have this gang kill or pick up whatever it hid."""
    [band] = trial.random.choices(list(_BANDS), list(_BANDS.values()))
    if trial.attempt(gang, "reveal_blip", {"band": band}):
        for choice in trial.offers(gang, "choose_pile"):
            trial.play(gang, choice, {"pile": trial.any_of(field_of(choice, "pile"))})
        trial.attempt(gang, "kill_monster")
        trial.attempt(gang, "pick_up_loot")


def _end_round(trial: Trial, gangs: list[SeatId]) -> None:
    if not trial.offers(None, "reveal_blip"):
        for gang in trial.random.sample(gangs, len(gangs)):
            trial.attempt(gang, "reach_nest")
    trial.attempt(None, "end_round")
    trial.attempt(None, "next_round")
    trial.attempt(None, "score_game", {f"unnamed.{trial.random.choice(gangs)}": 1})


MODEL: Final = Model(unit="round", play=play, measures=_MEASURES, habits=("reveals",), horizon=250)
