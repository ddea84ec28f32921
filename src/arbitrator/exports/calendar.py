"""A campaign's cycles and deadlines as an iCalendar feed (RFC 5545)."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from icalendar import Calendar, Event

from arbitrator.engine.state import Period
from arbitrator.engine.views import View
from arbitrator.rules.dominion.views import DominionView

from .news import waiting


def feed(campaign_id: str, view: View, changed: datetime) -> bytes:
    """`changed` is the time of the latest entry in the log that goes with `view`."""
    calendar = Calendar()
    calendar.add("prodid", "-//Arbitrator//Campaign calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("name", view.name)
    calendar.add("x-wr-calname", view.name)
    for number, period, phase in _rounds(view):
        title = f"{view.name}: {view.round_word.capitalize()} {number}"
        uid = f"{campaign_id}-{number}"
        whole = _event(f"{uid}-days", title, period.first, period.last, changed)
        deadline = _event(f"{uid}-deadline", f"{title} ends", period.last, period.last, changed)
        if phase:
            whole.add("description", phase.capitalize())
        if number == view.round and view.awaited:
            deadline.add("description", "\n".join(waiting(view)))
        calendar.add_component(whole)
        calendar.add_component(deadline)
    if not calendar.subcomponents:  # The standard does not allow an empty calendar.
        title, then = f"{view.name}: no dates yet", changed.date()
        calendar.add_component(_event(f"{campaign_id}-undated", title, then, then, changed))
    return bytes(calendar.to_ical())


def _rounds(view: View) -> Iterator[tuple[int, Period, str]]:
    """Those that have opened, and those to come where the game fixes how many there are."""
    for number, period in enumerate(view.periods, view.round - len(view.periods) + 1):
        running = number == view.round and view.status == "running"
        yield number, period, view.phase if running else ""
    if isinstance(view, DominionView):
        for cycle in view.board.cycles_to_come:
            if cycle.period:
                yield cycle.number, cycle.period, cycle.phase


def _event(uid: str, summary: str, first: date, last: date, changed: datetime) -> Event:
    """Whole days, so that no time zone or clock change can move them."""
    event = Event()
    event.add("uid", f"{uid}@arbitrator")
    event.add("dtstamp", changed)
    event.add("summary", summary)
    event.add("dtstart", first)
    event.add("dtend", last + timedelta(1))  # The end is not included.
    event.add("transp", "TRANSPARENT")
    return event
