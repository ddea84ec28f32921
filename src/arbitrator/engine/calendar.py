"""Dates for cycles and rounds. Nothing advances by the clock; dates only inform (C6)."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import chain, count, islice
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from .actions import Action, Field
from .commands import Command
from .events import Namer, Public
from .refusal import Refusal
from .seats import Viewer
from .state import Period, Settings, State
from .turn import Turn
from .words import counted, day

_YEARS = range(2000, 2200)


class Schedule(Settings, frozen=True, kw_only=True):
    """The settings of a game that is played over weeks."""

    set_up_only: ClassVar[Mapping[str, str]] = {"start_date": "Move a deadline"}

    start_date: Annotated[
        date | None, Meta(title="First day", description="Left empty, the day that you start.")
    ] = None
    cycle_days: Annotated[int, Meta(title="Days between deadlines", ge=1, le=365)] = 7

    def check(self) -> None:
        super().check()
        if self.start_date and self.start_date.year not in _YEARS:
            raise ValueError(f"the first day must be between {_YEARS[0]} and {_YEARS[-1]}")


class RoundOpened(Public[State], frozen=True, tag="round_opened"):
    round: int
    phase: str
    period: Period
    title: str
    """What the game calls it: "Cycle 4 (Downtime)"."""

    def apply(self, state: State) -> State:
        periods = (*state.periods, self.period)
        return replace(state, round=self.round, phase=self.phase, periods=periods)

    def describe(self, name: Namer) -> str:
        return f"{self.title} opened, and runs until {day(self.period.last)}."


class RoundsSkipped(Public[State], frozen=True, tag="rounds_skipped"):
    """The rounds that a club had played before it brought its campaign here."""

    periods: tuple[Period, ...]
    word: str

    def apply(self, state: State) -> State:
        return replace(state, round=len(self.periods), periods=self.periods)

    def describe(self, name: Namer) -> str:
        return f"The club had already played {counted(len(self.periods), self.word)}."


class DeadlineMoved(Public[State], frozen=True, tag="deadline_moved"):
    round: int
    last: date
    title: str
    first: date | None = None
    """The open round's new first day, if the one that it had lies beyond `last`."""
    in_another_year: bool = False
    """The log then gives the year, which shows up a slip such as 2072 for 2027."""

    def apply(self, state: State) -> State:
        if self.round > state.round:
            return replace(state, deadlines={**state.deadlines, self.round: self.last})
        *past, current = state.periods
        if self.first:
            past = [_ended_before(self.first, period) for period in past]
        return replace(state, periods=(*past, Period(self.first or current.first, self.last)))

    def describe(self, name: Namer) -> str:
        last = day_and_year(self.last) if self.in_another_year else day(self.last)
        return f"{self.title} now ends on {last}, and later dates follow from it."


def _ended_before(limit: date, period: Period) -> Period:
    """The period cut short so that the next can begin on `limit`. It keeps at least one day."""
    first = min(period.first, limit)
    eve = limit - timedelta(1)
    return Period(first, max(first, min(period.last, eve)))


def day_and_year(when: date) -> str:
    """
    >>> day_and_year(date(2027, 1, 4))
    'Mon 4 Jan 2027'
    """
    return f"{day(when)} {when.year}"


def periods_to_come(
    state: State, schedule: Schedule, today: date | None = None
) -> Iterator[Period]:
    """The dates of the rounds not yet opened, were the next to open `today`.

    Each follows the last day planned for the one before, so closing early moves no date. One
    whose days have already run out starts today instead, and so never opens overdue.
    """
    first = state.periods[-1].last + timedelta(1) if state.periods else schedule.start_date or today
    if first is None:
        return
    length = timedelta(schedule.cycle_days - 1)
    for number in count(state.round + 1):
        last = state.deadlines.get(number)
        if last is None or last < max(first, today or first):
            if today and first + length <= today:
                first = today
            last = first + length
        yield Period(first, last)
        first = last + timedelta(1)


def last_day_of(number: int, state: State, schedule: Schedule, today: date | None) -> date | None:
    """When a round ends or is due to, or None if there is no day to count from."""
    periods = chain(state.periods, periods_to_come(state, schedule, today))
    period = next(islice(periods, number - 1, None), None)
    return period.last if period else None


def periods_played(turn: Turn[State], schedule: Schedule, played: int) -> tuple[Period, ...]:
    """Dates for rounds played before the campaign came here. They run from its first day, or
    are dated back if that leaves them no time."""
    first = schedule.start_date or turn.today
    first = min(first, max(first, turn.today) - timedelta(played * schedule.cycle_days))
    periods = periods_to_come(turn.state, replace(schedule, start_date=None), first)
    return tuple(islice(periods, played))


def open_round(turn: Turn[State], schedule: Schedule, phase: str, title: str) -> None:
    period = next(periods_to_come(turn.state, schedule, turn.today))
    turn.emit(RoundOpened(turn.state.round + 1, phase, period, title))


class MoveDeadline(Command[State], frozen=True):
    by = "arbitrator"
    tool = True

    cycle: Annotated[int, Meta(ge=1, le=1000)]
    last_day: date

    @classmethod
    def offers(cls, state: State, viewer: Viewer) -> Iterable[Action]:
        if state.periods:
            word, which = state.round_word, "This one, or one to come."
            cycle = Field("cycle", word.capitalize(), default=state.round, hint=which)
            last = Field("last_day", "Its last day", default=state.periods[-1].last.isoformat())
            hint = f"For a holiday, or a slip. Later {word}s follow on from the new date."
            yield Action(cls, "tool", "Move a deadline", fields=[cycle, last], hint=hint)

    def decide(self, turn: Turn[State]) -> None:
        state, word = turn.state, turn.state.round_word
        title = f"{word.capitalize()} {self.cycle}"
        if not state.periods or self.cycle < state.round:
            raise Refusal("past_cycle", f"Only the current {word} and later ones can be moved.")
        current, is_open = state.periods[-1], self.cycle == state.round
        earliest = min(current.first, turn.today) if is_open else current.last + timedelta(1)
        if self.last_day < earliest or self.last_day.year not in _YEARS:
            why = f"{title} must end between {day_and_year(earliest)} and the year {_YEARS[-1]}."
            if not is_open and self.last_day < earliest:
                why += f" To end it sooner, first move the deadline of {word} {state.round}."
            raise Refusal("impossible_date", why)
        # A mistyped date may have pushed the open round's first day into the future.
        first = turn.today if self.last_day < current.first else None
        in_another_year = self.last_day.year != turn.today.year
        turn.emit(DeadlineMoved(self.cycle, self.last_day, title, first, in_another_year))
