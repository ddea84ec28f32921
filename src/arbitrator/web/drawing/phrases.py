"""Words that templates put together from a view. They have this module as `phrases`."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Final

from arbitrator.engine.history.log import LogEntry
from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View
from arbitrator.engine.words import day
from arbitrator.forecast.report import Finding

from .markup import markdown

STATUSES: Final = {"setup": "Setting up", "running": "Under way", "finished": "Finished"}

_MOST_NAMED: Final = 2


def percent(share: float) -> str:
    return f"{round(share * 100)}%"


def moment(at: datetime) -> str:
    return f"{day(at)}, {at:%H:%M}"


def stage(view: View) -> str:
    """Such as "Cycle 2 · Occupation"."""
    if view.status != "running":
        return STATUSES[view.status]
    phase = view.phase.replace("_", " ").capitalize()
    return f"{view.round_word.capitalize()} {view.round} · {phase}"


def progress(view: View) -> str:
    """Such as "In cycle 2"."""
    if view.status != "running":
        return STATUSES[view.status]
    return f"In {view.round_word} {view.round}"


def dates(view: View) -> str:
    """From the campaign's first day to its last so far, if it has dates."""
    if not view.periods:
        return ""
    first, last = view.periods[0].first, view.periods[-1].last
    return f"{day(first)} {first.year} to {day(last)} {last.year}"


def leading(shown: int, view: View) -> str:
    """What a caption adds when not every player is shown."""
    return f", for the leading {shown}" if shown < len(view.players) else ""


def unmarked(text: str) -> str:
    """Markdown as plain text."""
    return markdown(text).striptags()


def headline(entry: LogEntry) -> str:
    """An entry's first sentence. That of an announcement quotes its Markdown."""
    first = entry.sentences[0]
    return unmarked(first) if entry.tags[0] == "announced" else first


def after_headline(entry: LogEntry, most: int | None = None) -> str:
    return " ".join(entry.sentences[1:][:most])


def shared_tasks(tasks: Iterable[tuple[SeatId, str]]) -> list[tuple[Sequence[SeatId], str]]:
    """For each task, the first seats that have it, and the words that follow their names.

    >>> shared_tasks([("1", "to pick"), ("2", "to roll"), ("3", "to pick"), ("4", "to pick")])
    [(['1', '3'], 'and 1 more to pick'), (['2'], 'to roll')]
    """
    seats_with: dict[str, list[SeatId]] = {}
    for seat, task in tasks:
        seats_with.setdefault(task, []).append(seat)
    lines: list[tuple[Sequence[SeatId], str]] = []
    for task, seats in seats_with.items():
        more = len(seats) - _MOST_NAMED
        lines.append((seats[:_MOST_NAMED], f"and {more} more {task}" if more > 0 else task))
    return lines


def uncertainty(finding: Finding) -> str:
    """How far from a forecast's mean the outcome may lie."""
    if finding.unit == "chance":
        low, high = map(finding.shown, finding.interval)
        return f"The chance is likely between {low} and {high}"
    low, high = map(finding.shown, finding.spread)
    return f"From {low} to {high} in eight runs out of ten"


def dotted(*parts: str | None) -> str:
    """
    >>> dotted("Goliath", "", "Sam")
    'Goliath · Sam'
    """
    return " · ".join(filter(None, parts))
