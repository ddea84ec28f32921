"""Forecasts in this process, for tests."""

from arbitrator.engine.campaign import Charter
from arbitrator.forecast.habits import Habits
from arbitrator.forecast.report import forecast
from arbitrator.forecast.runs import Plan, line_up, runner


def plan(ruleset, players, settings=None, each=None, **habits):
    charter = Charter("Bots", line_up(ruleset, players, **each or {}), settings or {})
    return Plan(ruleset, charter, Habits(**habits))


def foresee(planned, runs=10, seed=0, aim=None, advice_runs=1):
    """Advice is worked out from more runs than most tests can spare, so those are capped."""
    with runner(workers=1) as run:

        def capped(asked, wanted, seed):
            return run(asked, wanted if asked is planned else min(wanted, advice_runs), seed)

        return forecast(planned, runs, seed, capped, aim)
