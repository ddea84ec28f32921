"""A campaign's cycles and deadlines as an iCalendar feed (RFC 5545)."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta

from msgspec import Struct

from arbitrator.engine.state import Period
from arbitrator.engine.views import View

from .exports import Exports
from .news import waiting


class Occasion(Struct, frozen=True):
    """One calendar event. It lasts whole days, so no time zone or clock change can move it."""

    id: str
    title: str
    first: date
    last: date
    about: str = ""


def occasions(view: View, exports: Exports) -> list[Occasion]:
    found = []
    for number, period, phase in (*_rounds_so_far(view), *exports.rounds_to_come(view)):
        title = f"{view.round_word.capitalize()} {number}"
        awaited = "\n".join(waiting(view)) if number == view.round else ""
        found += [
            Occasion(f"{number}-days", title, period.first, period.last, phase.capitalize()),
            Occasion(f"{number}-deadline", f"{title} ends", period.last, period.last, awaited),
        ]
    return found


def feed(campaign_id: str, name: str, dated: Sequence[Occasion], changed: datetime) -> bytes:
    """The iCalendar file. `changed` is the time of the latest entry in the public log."""
    from icalendar import Calendar, Event  # Most workers never need it, and it is large.

    calendar = Calendar()
    calendar.add("prodid", "-//Arbitrator//Campaign calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    # The standard does not allow an empty calendar.
    for each in dated or [Occasion("undated", "no dates yet", changed.date(), changed.date())]:
        calendar.add_component(event := Event())
        event.add("uid", f"{campaign_id}-{each.id}@arbitrator")
        event.add("dtstamp", changed)
        event.add("summary", f"{name}: {each.title}")
        event.add("dtstart", each.first)
        event.add("dtend", each.last + timedelta(1))  # The end is not included.
        event.add("transp", "TRANSPARENT")
        if each.about:
            event.add("description", each.about)
    return bytes(calendar.to_ical())


def _rounds_so_far(view: View) -> Iterator[tuple[int, Period, str]]:
    for number, period in enumerate(view.periods, view.round - len(view.periods) + 1):
        running = number == view.round and view.status == "running"
        yield number, period, view.phase if running else ""
