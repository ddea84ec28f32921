"""`arbitrator forecast`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arbitrator.engine.limits import MAX_FIGURE, MAX_SEATS
from arbitrator.engine.refusal import Malformed

from .options import USUAL_DATA, Data, Json, print_json

if TYPE_CHECKING:
    from arbitrator.engine.campaign import Charter
    from arbitrator.forecast.runs import Plan


def _pairs_option(*names: str, help: str) -> Any:
    return typer.Option(*names, metavar="KEY=VALUE", help=help, show_default=False)


def _file_option(help: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, help=help)


def forecast(
    ruleset: Annotated[str, typer.Argument(help="A game's id, such as dominion.")],
    players: Annotated[int, typer.Option(min=1, max=MAX_SEATS)] = 4,
    runs: Annotated[int, typer.Option(min=1, max=100_000)] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same answer.")] = 0,
    painted: Annotated[
        int, typer.Option(min=0, max=MAX_FIGURE, help="Each army's painted points at the start.")
    ] = 0,
    settings: Annotated[list[str] | None, _pairs_option("--set", help="A house rule.")] = None,
    pack: Annotated[Path | None, _file_option("A rule pack to play by.")] = None,
    assume: Annotated[list[str] | None, _pairs_option(help="One of the club's habits.")] = None,
    versus: Annotated[list[str] | None, _pairs_option(help="A house rule to compare with.")] = None,
    versus_pack: Annotated[Path | None, _file_option("A rule pack to compare with.")] = None,
    aim: Annotated[
        int | None, typer.Option(min=1, max=50, help="Ask how to get this many cycles or rounds.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=60, help="By default, one for each core.")
    ] = None,
    data: Data = USUAL_DATA,
    as_json: Json = False,
) -> None:
    """See how a campaign is likely to go. Bots play it many times; no data is touched."""
    from arbitrator.engine.registry import rule_set
    from arbitrator.forecast import report
    from arbitrator.forecast.runs import line_up, runner

    from .forecast_output import print_forecast, progress_bar

    details = {"painted": painted} if "painted" in rule_set(ruleset).join.__struct_fields__ else {}
    bots = line_up(ruleset, players, **details)
    plan = _plan(ruleset, _charter(ruleset, bots, pack, _parse_pairs(settings)), assume)
    other = None
    if versus or versus_pack:
        if aim:
            raise Malformed("Give --aim or a comparison, but not both.")
        changed = _parse_pairs(settings) | _parse_pairs(versus)
        other = _plan(ruleset, _charter(ruleset, bots, versus_pack or pack, changed), assume)
    with progress_bar() as progress, runner(workers, progress) as run:
        if other:
            found = report.compare(plan, other, runs, seed, run)
        else:
            found = report.forecast(plan, runs, seed, run, aim)
    return print_json(found) if as_json else print_forecast(found)


def _plan(ruleset: str, charter: "Charter", assume: list[str] | None) -> "Plan":
    """The plan to forecast. It is dated only for a target date, so a seed gives one answer."""
    from arbitrator.forecast.habits import read_habits, remembered
    from arbitrator.forecast.registry import model_of
    from arbitrator.forecast.runs import Plan

    relevant = model_of(ruleset).habits
    habits = read_habits(remembered(charter.settings, relevant) | _parse_pairs(assume), relevant)
    today = datetime.now().astimezone().date() if charter.settings.get("target_end") else None
    return Plan(ruleset, charter, habits, today=today)


def _parse_pairs(pairs: list[str] | None) -> dict[str, str | None]:
    """Parse KEY=VALUE options. An empty value is None, which clears a setting.

    >>> _parse_pairs(["challenge-cap=", "threshold = 41"])
    {'challenge_cap': None, 'threshold': '41'}
    """
    values = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise Malformed(f"“{pair[:80]}” needs a value, as in KEY=VALUE.")
        values[key.strip().replace("-", "_")] = value.strip() or None
    return values


def _charter(
    ruleset: str, bots: list[dict[str, Any]], path: Path | None, settings: dict[str, str | None]
) -> "Charter":
    from arbitrator.engine.campaign import Charter

    if not path:
        return Charter("Forecast", bots, settings)
    from arbitrator.formats.packs.pack_reader import MAX_PACK, read_pack

    with path.open("rb") as file:
        pack = read_pack(file.read(MAX_PACK + 1))
    if pack.ruleset != ruleset:
        raise Malformed(f"{path.name} is a pack for {pack.ruleset}, not for {ruleset}.")
    return Charter("Forecast", bots, pack.settings | settings, pack.tables)
