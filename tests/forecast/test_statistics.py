import pickle
import sys
from itertools import count
from random import Random
from subprocess import PIPE, Popen

import pytest

from arbitrator.engine.refusal import Malformed
from arbitrator.forecast import job
from arbitrator.forecast.runs import FEWEST_RUNS, runner
from arbitrator.forecast.statistics import mean, median_length, proportion
from tests.forecast.forecasting import plan


def covered(estimates, truth):
    return sum(each.interval[0] <= truth <= each.interval[1] for each in estimates) / len(estimates)


def test_nineteen_intervals_in_twenty_hold_the_true_value():
    random = Random(0)
    samples = [[random.randint(1, 6) for _ in range(100)] for _ in range(400)]
    assert 0.92 < covered([mean(sample) for sample in samples], 3.5) < 0.98
    assert 0.92 < covered([proportion(sample.count(6), 100) for sample in samples], 1 / 6) < 0.98


def test_unfinished_runs_count_as_the_longest():
    assert (median_length([3, None, 9]), median_length([3, None, None])) == (9, None)


def test_a_runner_with_no_effort_to_spare_makes_do_with_the_first_runs_and_reports_each():
    seen, planned = [], plan("nest", 1)
    with runner(1, lambda *progress: seen.append(progress), effort=0) as run:
        outcomes = run(planned, 500, 0)
    assert seen == [(done + 1, 500) for done in range(FEWEST_RUNS)]
    with runner(1) as run:
        assert outcomes == run(planned, FEWEST_RUNS, 0)


def test_a_runner_hands_out_only_the_runs_that_fit_its_effort(monkeypatch):
    monkeypatch.setattr("arbitrator.forecast.runs.process_time", count().__next__)
    with runner(1, effort=11) as run:  # Each run seems to take a second.
        assert len(run(plan("nest", 1), 500, 0)) == 11


def test_a_refusal_in_a_worker_reaches_the_caller_whole():
    with pytest.raises(Malformed, match="no field called “treshold”"), runner(2) as run:
        run(plan("dallaran", 4, {"treshold": 30}), 2, 0)


def test_a_job_whose_server_has_stopped_ends_silently():
    with Popen([sys.executable, "-m", job.__name__], stdin=PIPE, stdout=PIPE, stderr=PIPE) as run:
        run.stdout.close()
        run.stdin.write(pickle.dumps((plan("dominion", 1), None)))
        run.stdin.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)
