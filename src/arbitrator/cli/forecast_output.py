"""Printing a forecast, and its progress, in a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

from arbitrator.engine.words import counted
from arbitrator.forecast.habits import title_of
from arbitrator.forecast.report import Finding, Forecast
from arbitrator.forecast.statistics import Estimate

_BAR: Final = 30


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Yield a callback that draws progress on standard error, if that is a terminal."""
    console = Console(stderr=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        disable=not console.is_terminal,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("Playing", total=None)
        yield lambda done, runs: bar.update(task, completed=done, total=runs)


def print_forecast(forecast: Forecast) -> None:
    console = Console(highlight=False, markup=False)
    sides = {"As set": forecast, "Versus": forecast.versus} if forecast.versus else {"": forecast}
    for heading, each in sides.items():
        sentences = [heading and f"{heading}:", each.sentence, each.advice and each.advice.sentence]
        console.print(*filter(None, sentences), style="bold")
        console.print(_lengths(each), _measures(each))
    if forecast.versus:
        console.print(_differences(forecast))
    elif forecast.mix:
        percent = "{:.0%}".format
        rows = {name: _with_interval(share, percent) for name, share in forecast.mix.items()}
        console.print(_table(forecast.mix_title, ("Share", "95% interval"), rows))
    if forecast.assumptions:
        rows = {title_of(key): (f"{key}={to:g}",) for key, to in forecast.assumptions.items()}
        console.print(_table("What it assumes", ("Change with --assume",), rows))
    console.print(f"From {counted(forecast.runs, 'run')} with seed {forecast.seed}.")


def _lengths(forecast: Forecast) -> Table:
    counts = {counted(length, forecast.unit): runs for length, runs in forecast.length.items()}
    if unfinished := forecast.runs - forecast.finished:
        counts["Unfinished"] = unfinished
    table = _table("Length", ("Runs", ""), {})
    table.columns[-1].justify = "left"
    for label, runs in counts.items():
        table.add_row(label, f"{runs:,}", "#" * round(_BAR * runs / forecast.runs))
    return table


def _measures(forecast: Forecast) -> Table:
    def cells(each: Finding) -> tuple[str, ...]:
        spread = "" if each.unit == "chance" else " to ".join(map(each.shown, each.spread))
        return *_with_interval(Estimate(each.mean, each.interval), each.shown), spread

    rows = {each.title: cells(each) for each in forecast.measures.values()}
    return _table("Measure", ("Mean", "95% interval", "8 runs in 10"), rows)


def _differences(forecast: Forecast) -> Table:
    length = Finding(f"Length in {forecast.unit}s", "number", 0, (0, 0), (0, 0))
    rows = {
        about.title: _with_interval(difference, about.shown)
        for key, difference in forecast.differences.items()
        for about in [forecast.measures.get(key, length)]
    }
    return _table("Versus, less as set", ("Difference", "95% interval"), rows)


def _with_interval(estimate: Estimate, shown: Callable[[float], str]) -> tuple[str, ...]:
    return shown(estimate.value), " to ".join(map(shown, estimate.interval))


def _table(title: str, headings: tuple[str, ...], rows: dict[str, tuple[str, ...]]) -> Table:
    columns = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table(title, *columns, box=SIMPLE_HEAD)
    for label, cells in rows.items():
        table.add_row(label, *cells)
    return table
