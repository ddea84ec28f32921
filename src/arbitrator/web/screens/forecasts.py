"""Forecasts for pages. A request starts one, or finds it ready, and never waits for it."""

import logging
from collections.abc import Mapping
from random import Random
from subprocess import CalledProcessError
from threading import Lock, Thread
from typing import Any, Final, NamedTuple

from django.core.cache import cache
from msgspec.structs import asdict, astuple

from arbitrator.engine.actions import Field
from arbitrator.engine.dice import Dice
from arbitrator.engine.input.reading import read
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SPECTATOR, SeatId
from arbitrator.engine.tools.assumptions import Aim
from arbitrator.forecast.habits import Habits, read_habits, remembered, title_of
from arbitrator.forecast.job import run_in_subprocess
from arbitrator.forecast.registry import model_of
from arbitrator.forecast.report import Forecast
from arbitrator.forecast.runs import Plan

from ..drawing import bars
from ..forms import control
from ..visit import Visit

_UNDER_WAY: Final = ""
_UNDER_WAY_SECONDS: Final = 20
_KEPT_SECONDS: Final = 24 * 60 * 60
_FAILED: Final = "The forecast could not be worked out. The server's log says why."
_MOST_FAVOURITES: Final = 8

_busy: Final = Lock()
"""A server process works out one forecast at a time. Other pages ask again."""


class Assumed(NamedTuple):
    """What a forecast is asked to assume, and the length that the club wants."""

    habits: Habits = Habits()
    aim: int | None = None


def panel(visit: Visit) -> Mapping[str, Any]:
    """For the home page: a forecast that is ready. Its script asks for one that is not."""
    page = visit.page
    offered = bool(model_of(visit.rules.id).resample_secrets) and page.view.status != "finished"
    shown = offered and page.arbitrator and page.view.status == "setup"
    answer = cache.get(_key(visit, _assumed(visit, {}))) if shown else None
    return {
        "has_forecast": offered,
        "shows_forecast": shown,
        "unsaved": {},
        **_context(visit, answer),
    }


def screen(visit: Visit) -> Mapping[str, Any]:
    model, assumed = model_of(visit.rules.id), _assumed(visit, {})
    try:
        assumed = _assumed(visit, visit.request.GET.dict())
        answer = _ask(visit, assumed)
    except Refusal as refusal:
        answer = refusal.detail
    habits = asdict(assumed.habits)
    fields = [Field(name, title_of(name), default=habits[name]) for name in model.habits]
    return {
        "controls": [control(Habits, field, "assume", None) for field in fields],
        "model": model,
        "aim": assumed.aim,
        "part": "verdict" if visit.request.GET.get("part") == "verdict" else "findings",
        "unsaved": _unsaved(visit, assumed),
        **_context(visit, answer),
    }


def _assumed(visit: Visit, query: Mapping[str, Any]) -> Assumed:
    """What the campaign remembers, with whatever the query gives in its place."""
    model, settings = model_of(visit.rules.id), asdict(visit.page.view.settings)
    typed = {name: query[name] for name in model.habits if query.get(name)}
    habits = read_habits(remembered(settings, model.habits) | typed, model.habits)
    aim = query.get("aim", settings.get("aim") if visit.page.view.status == "setup" else None)
    if not model.lever or not aim:
        return Assumed(habits)
    bounds: Any = Aim
    return Assumed(habits, read(aim, bounds, place="The length wanted", from_text=True))


def _unsaved(visit: Visit, assumed: Assumed) -> dict[str, object]:
    """The settings that differ from these assumptions, with the values that a form would post."""
    saved = remembered(asdict(visit.page.view.settings), model_of(visit.rules.id).asks_for)
    wanted = asdict(assumed.habits)
    if visit.page.view.status == "setup":
        wanted["aim"] = assumed.aim
    changed = {name: to for name, to in wanted.items() if name in saved and saved[name] != to}
    return {name: "" if to is None else to for name, to in changed.items()}


def _context(visit: Visit, answer: Forecast | str | None) -> dict[str, Any]:
    if not isinstance(answer, Forecast):
        return {"forecast": None, "trouble": answer}
    can_vary = model_of(visit.rules.id).lever
    chart = bars.lengths(answer) if can_vary else bars.leaders_share(answer)
    return {"forecast": answer, "trouble": None, "chart": chart, "favourites": _favourites(answer)}


def _favourites(forecast: Forecast) -> list[tuple[SeatId, float]]:
    """The likeliest winners, each with their chance."""
    chances = [(seat, chance.value) for seat, chance in forecast.leaders.items() if chance.value]
    return sorted(chances, key=lambda each: -each[1])[:_MOST_FAVOURITES]


def _ask(visit: Visit, assumed: Assumed) -> Forecast | str | None:
    resample_secrets = model_of(visit.rules.id).resample_secrets
    if not resample_secrets or visit.page.view.status == "finished":
        raise Refusal("no_outlook", "There is nothing to forecast here.")
    key = _key(visit, assumed)
    answer: Forecast | str | None = cache.get(key)
    if answer is None and not _busy.locked():
        # The secrets stay in this process.
        public = resample_secrets(visit.campaign.state, Dice(Random(0)))
        plan = Plan(visit.rules.id, public, assumed.habits, today=visit.page.today)
        Thread(target=_work, args=(key, plan, assumed.aim), daemon=True).start()
    return answer


def _work(key: str, plan: Plan, aim: int | None) -> None:
    if not _busy.acquire(blocking=False):
        return
    try:
        if cache.add(key, _UNDER_WAY, _UNDER_WAY_SECONDS):
            cache.set(key, run_in_subprocess(plan, aim), _KEPT_SECONDS)
    except (OSError, CalledProcessError):
        logging.getLogger(__name__).exception("A forecast failed.")
        cache.set(key, _FAILED, _UNDER_WAY_SECONDS)
    finally:
        _busy.release()


def _key(visit: Visit, assumed: Assumed) -> str:
    """Only what is public goes in. The time tells apart two histories that a restore has made."""
    latest = next(visit.campaign.log(SPECTATOR))
    position = (visit.id, latest.id, latest.at.isoformat(), visit.page.today)
    return "/".join(map(str, (*position, assumed.aim, *astuple(assumed.habits))))
