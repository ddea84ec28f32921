"""Fallback bots for a game that has none: they make any due move, at random."""

from typing import Final

from arbitrator.engine.refusal import Refusal

from .bots import random_picks
from .model import LEADER, Model, Outcome, left_with_nothing, top_scores
from .trial import Trial

_MOST_MOVES: Final = 20_000
_NOTHING: Final = left_with_nothing("score")


def play(trial: Trial, last_round: int) -> Outcome:
    for _ in range(_MOST_MOVES):
        seat = trial.awaited
        if trial.round > last_round or not (due := trial.due(seat)):
            break
        action = trial.random.choice(due)
        try:
            trial.play(seat, action, random_picks(action, trial.random))
        except Refusal:  # Choices that are each legal may not be legal together.
            trial.play(seat, action)
    view = trial.view()
    leaders, share = top_scores(view)
    figures = {LEADER.key: share, _NOTHING.key: any(not p.score for p in view.players.values())}
    return Outcome(view.round if view.status == "finished" else None, figures, leaders)


MODEL: Final = Model(unit="round", play=play, measures=(LEADER, _NOTHING))
