"""A quick forecast in a short-lived process of its own, so that a server is never held up."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Final

from arbitrator.engine.refusal import Refusal

from .report import Forecast, forecast
from .runs import Plan, runner

_RUNS: Final = 300
_EFFORT: Final = 0.6
"""Processor seconds for each set of runs, so that two cores have a page's answer within two."""
_SEED: Final = 0
_NICENESS: Final = 10


def run_in_subprocess(plan: Plan, aim: int | None) -> Forecast | str:
    """The forecast, or the sentence that refuses it. This waits for the process."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((plan, aim)),
        stdout=subprocess.PIPE,
        check=True,
    )
    answer: Forecast | str = pickle.loads(done.stdout)
    return answer


def _main() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    plan, aim = pickle.load(sys.stdin.buffer)
    answer: Forecast | str
    try:
        with runner(effort=_EFFORT) as run:
            answer = forecast(plan, _RUNS, _SEED, run, aim)
    except Refusal as refusal:
        answer = refusal.detail
    with suppress(BrokenPipeError), sys.stdout.buffer as pipe:  # The server may have stopped.
        pickle.dump(answer, pipe)


if __name__ == "__main__":
    _main()
