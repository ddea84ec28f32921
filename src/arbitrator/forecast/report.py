"""A forecast: what many runs add up to, in figures and in one sentence."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from math import ceil
from random import Random
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import counted, listed

from .dates import Dates
from .model import Measure, Model, Outcome, Unit
from .registry import model_of
from .runs import Plan, Runner, opening
from .statistics import Estimate, mean, median_length, proportion, quantile

_ADVICE_RUNS: Final = 400
_BANDS: Final = 10
_NOTEWORTHY: Final = 0.1
"""The share of unfinished runs from which the sentence mentions them."""


class Finding(Struct, frozen=True):
    title: str
    unit: Unit
    mean: float
    interval: tuple[float, float]
    """Where the mean lies, with 95% confidence."""
    spread: tuple[float, float]
    """Where eight runs in ten lie."""
    bands: Sequence[int] = ()
    """For a share: how many runs had up to 10%, up to 20%, and so on."""

    def shown(self, value: float) -> str:
        return f"{value:,.1f}" if self.unit == "number" else f"{value:.0%}"


class Advice(Struct, frozen=True):
    setting: str
    value: int
    median_length: int
    sentence: str
    also: Mapping[str, int] = {}
    """Other settings that must change with it."""
    last_day: date | None = None


class Forecast(Struct, frozen=True, kw_only=True):
    ruleset: str
    players: int
    seed: int
    runs: int
    finished: int
    unit: str
    length: Mapping[int, int]
    """How many of the finished runs took each number of cycles or rounds."""
    median_length: int | None
    """None if most runs did not finish."""
    last_day: date | None
    """That of the median length, if there is a day to count from."""
    chance_to_finish: Estimate
    measures: Mapping[str, Finding]
    mix_title: str
    mix: Mapping[str, Estimate]
    leaders: Mapping[SeatId, Estimate]
    """Each player's chance of the top score. A tie is split."""
    assumptions: Mapping[str, float]
    sentence: str
    advice: Advice | None = None
    versus: "Forecast | None" = None
    differences: Mapping[str, Estimate] = {}
    """The means of `versus` less these. Where the interval holds 0, it may be chance."""


def forecast(plan: Plan, runs: int, seed: int, run: Runner, aim: int | None = None) -> Forecast:
    """Play the plan and summarise it. With an `aim`, also advise how to get that length."""
    if aim and not model_of(plan.ruleset).lever:
        raise Refusal("fixed_length", "No one setting decides how long this game lasts.")
    dates = _dates(plan, seed)
    summary = _summarise(plan, dates, seed, run(plan, runs, seed))
    return replace(summary, advice=_advise(plan, dates, summary, run, aim))


def compare(first: Plan, second: Plan, runs: int, seed: int, run: Runner) -> Forecast:
    """Forecast two plans side by side. Both get the same seeds, so runs are compared in pairs."""
    plans = (first, second)
    dates = [_dates(plan, seed) for plan in plans]
    samples = [run(plan, runs, seed) for plan in plans]
    one, other = (_summarise(plans[n], dates[n], seed, samples[n]) for n in range(2))
    pairs = list(zip(*samples, strict=True))
    changes = {
        "length": [b.length - a.length for a, b in pairs if a.length and b.length],
        **{key: [b.figures[key] - a.figures[key] for a, b in pairs] for key in one.measures},
    }
    differences = {key: mean(values) for key, values in changes.items() if values}
    return replace(one, versus=other, differences=differences)


def _dates(plan: Plan, seed: int) -> Dates:
    trial, lever = opening(plan, Random(seed)), model_of(plan.ruleset).lever
    if not lever or not lever.target:
        return Dates(trial, wanted=False)
    return Dates(trial, plan.today, lever.target(trial.view()))


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _summarise(plan: Plan, dates: Dates, seed: int, outcomes: Sequence[Outcome]) -> Forecast:
    model, view = model_of(plan.ruleset), dates.opening.view()
    runs = len(outcomes)
    lengths = sorted(outcome.length for outcome in outcomes if outcome.length is not None)
    mix, leads = Counter[str](), dict.fromkeys(view.players, 0.0)
    for outcome in outcomes:
        mix.update(outcome.mix)
        for seat in outcome.leaders:
            leads[seat] += 1 / len(outcome.leaders)
    median = median_length([outcome.length for outcome in outcomes])
    measures = {each.key: _finding(each, outcomes) for each in model.measures}
    length = _sentences(_about_length(model, lengths, runs, median), dates.in_words(median))
    return Forecast(
        ruleset=plan.ruleset,
        players=len(view.players),
        seed=seed,
        runs=runs,
        finished=len(lengths),
        unit=model.unit,
        length=dict(Counter(lengths)),
        median_length=median,
        last_day=dates.last_day(median),
        chance_to_finish=proportion(len(lengths), runs),
        measures=measures,
        mix_title=model.mix,
        mix={name: proportion(count, mix.total()) for name, count in sorted(mix.items())},
        leaders={seat: proportion(led, runs) for seat, led in leads.items()},
        assumptions={name: getattr(plan.habits, name) for name in model.habits},
        sentence=length if model.lever else _sentences(length, *_about_balance(measures)),
    )


def _finding(measure: Measure, outcomes: Sequence[Outcome]) -> Finding:
    values = sorted(outcome.figures[measure.key] for outcome in outcomes)
    estimate = proportion(sum(values), len(values)) if measure.unit == "chance" else mean(values)
    spread = (round(quantile(values, 0.1), 4), round(quantile(values, 0.9), 4))
    within = Counter(max(1, ceil(value * _BANDS)) for value in values)
    bands = [within[band + 1] for band in range(_BANDS)] if measure.unit == "share" else []
    return Finding(measure.title, measure.unit, estimate.value, estimate.interval, spread, bands)


def _about_balance(measures: Mapping[str, Finding]) -> Iterator[str]:
    for finding in measures.values():
        if finding.unit == "share":
            yield f"{finding.title} is about {finding.mean:.0%}."
        elif finding.unit == "chance":
            yield f"{finding.title} in {finding.mean:.0%} of runs."


def _about_length(model: Model, lengths: Sequence[int], runs: int, median: int | None) -> str:
    if not lengths:
        return "It did not end by itself in any run."
    if median is None:
        return f"It is unlikely to end by itself: {len(lengths) / runs:.0%} of runs did."
    if len(lengths) == runs and lengths[0] == lengths[-1]:
        return f"It ends in {model.unit} {median} in every run."
    unfinished = 1 - len(lengths) / runs
    caveat = f", but {unfinished:.0%} of runs never ended" if unfinished >= _NOTEWORTHY else ""
    return f"It is likely to end in {model.unit} {median}{caveat}."


def _advise(plan: Plan, dates: Dates, now: Forecast, run: Runner, aim: int | None) -> Advice | None:
    """Settings that bring the length nearer to the aim. With no aim they come only in set-up, if it
    would end after its target, or is more than one from what the target allows or is usual."""
    model, view = model_of(plan.ruleset), dates.opening.view()
    if not (lever := model.lever) or (not aim and view.status != "setup"):
        return None
    wanted = aim or dates.longest_in_time() or lever.usual_aim(view)

    def miss(length: int | None) -> tuple[bool, int]:
        """How badly a length misses, for sorting. Late is worse than early by any amount."""
        if length is None:
            return True, model.horizon
        return not aim and dates.is_late(length), abs(length - wanted)

    if miss(now.median_length) <= (False, 0 if aim else 1):
        return None

    def sample(
        changes: Mapping[str, Any], horizon: int, runs: int | None = None
    ) -> Sequence[Outcome]:
        changed = replace(plan, changes={**plan.changes, **changes}, horizon=horizon)
        return run(changed, runs or _ADVICE_RUNS, now.seed)

    fit = lever.fit(sample, view, wanted)
    if not fit or miss(fit.median) >= miss(now.median_length):
        return None
    changes = [(key, to) for key, to in fit.settings.items() if to != getattr(view.settings, key)]
    if not changes:
        return None
    steps = listed(f"{lever.nouns[key]} to {to}" for key, to in changes)
    advised = f"For about {counted(fit.median, model.unit)}, set {steps}."
    sentence = _sentences(advised, dates.in_words(fit.median))
    (setting, value), *others = changes
    return Advice(setting, value, fit.median, sentence, dict(others), dates.last_day(fit.median))
