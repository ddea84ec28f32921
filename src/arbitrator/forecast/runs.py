"""Playing many runs on all cores. Each has its own seed, so the workers never change an answer."""

import gc
import signal
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import date
from functools import partial
from itertools import cycle
from math import inf
from random import Random
from time import process_time
from typing import Any, Final

from msgspec import Struct

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.history.journal import Journal
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.registry import rule_set
from arbitrator.engine.state import State

from .habits import Habits
from .model import Outcome
from .registry import model_of
from .trial import NOW, Trial

FEWEST_RUNS: Final = 8
"""The runs played whatever they cost, unless fewer are asked for. Fewer give no 99% interval."""

_BATCH: Final = 2
"""Runs sent to a worker at a time: few, so that the workers finish together."""
_GC_THRESHOLD: Final = 100_000
"""A worker's garbage collection threshold: more objects than a run makes, and then frees."""


class Plan(Struct, frozen=True):
    """What to forecast: a campaign to be founded, or the position of one that exists."""

    ruleset: str
    start: Charter | State
    habits: Habits = Habits()
    changes: Mapping[str, Any] = {}
    """Settings that the arbitrator changes before play goes on."""
    horizon: int | None = None
    """The last round to play, where the game's own limit is more than is needed."""
    today: date | None = None
    """The day that dates are counted from, for a campaign with no first day or one that is late."""


Runner = Callable[[Plan, int, int], list[Outcome]]
"""Plays a plan a number of times, from a seed."""


def line_up(ruleset: str, players: int, **each: Any) -> list[dict[str, Any]]:
    """Made-up players, of all the game's factions in turn."""
    factions = zip(range(1, players + 1), cycle(model_of(ruleset).factions))
    return [{"name": f"Player {number}", **faction, **each} for number, faction in factions]


def opening(plan: Plan, random: Random) -> Trial:
    """The position from which a run is played. One that cannot be played is refused."""
    rules, resample_secrets = rule_set(plan.ruleset), model_of(plan.ruleset).resample_secrets
    if isinstance(plan.start, Charter):
        campaign = Campaign.found(rules, plan.start, NOW, Dice(random))
    elif resample_secrets:
        campaign = Campaign(rules, Journal(), resample_secrets(plan.start, Dice(random)))
    else:
        raise Refusal("no_outlook", f"{rules.name} can be forecast only before it is founded.")
    trial = Trial(campaign, plan.habits, random)
    if plan.changes:
        trial.attempt(None, "change_settings", plan.changes)
    if trial.status == "setup" and not trial.offers(None, "start"):
        raise Refusal("too_few_players", f"{rules.name} cannot start with so few players.")
    return trial


def play_once(plan: Plan, seed: int, number: int) -> Outcome:
    model, trial = model_of(plan.ruleset), opening(plan, Random(f"{seed} {number}"))
    last_round = plan.horizon or trial.round + model.horizon
    if trial.status == "setup":
        trial.attempt(None, "start")
    return model.play(trial, last_round)


@contextmanager
def runner(
    workers: int | None = None,
    progress: Callable[[int, int], None] = lambda done, runs: None,
    effort: float = inf,
) -> Iterator[Runner]:
    """A pool of workers, by default one for each core. With one, the runs stay in this process.

    Each plan gets as many of its runs as fit in `effort` seconds of processor time.
    """
    pool = None if workers == 1 else ProcessPoolExecutor(workers, initializer=_prepare_worker)

    def run(plan: Plan, runs: int, seed: int) -> list[Outcome]:
        map_runs = partial(pool.map, chunksize=_BATCH) if pool else map
        play = partial(_timed, plan, seed)
        outcomes, spent = list[Outcome](), 0.0
        # A worker cannot be called back, so no run is handed out until it is known to fit.
        affordable = runs if effort == inf else min(runs, FEWEST_RUNS)
        while len(outcomes) < affordable:
            for outcome, seconds in map_runs(play, range(len(outcomes), affordable)):
                outcomes.append(outcome)
                spent += seconds
                progress(len(outcomes), runs)
            affordable = int(min(runs, len(outcomes) * effort / spent)) if spent else runs
        return outcomes

    try:
        yield run
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _timed(plan: Plan, seed: int, number: int) -> tuple[Outcome, float]:
    began = process_time()
    return play_once(plan, seed, number), process_time() - began


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on.
    gc.set_threshold(_GC_THRESHOLD)
