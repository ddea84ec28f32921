"""A forecast's lengths as dates, and how they stand to the club's target."""

from bisect import bisect_right
from datetime import date

from msgspec import Struct

from arbitrator.engine.calendar import day_and_year
from arbitrator.engine.tools.assumptions import MAX_AIM

from .trial import Trial


class Dates(Struct, frozen=True):
    opening: Trial
    today: date | None = None
    target: date | None = None
    wanted: bool = True
    """Whether the game is forecast in dates at all."""

    def last_day(self, length: int | None) -> date | None:
        if not self.wanted or not length:
            return None
        return self.opening.last_day_of(length, self.today)

    def is_late(self, length: int | None) -> bool:
        last = self.last_day(length)
        return bool(last and self.target and last > self.target)

    def longest_in_time(self) -> int | None:
        """The most rounds that end by the target, and at least one. None if there is no target."""
        if not self.target or not self.last_day(1):
            return None
        return max(1, bisect_right(range(1, MAX_AIM + 1), False, key=self.is_late))

    def in_words(self, length: int | None) -> str:
        """A sentence to follow one that gives the length, or "" if there are no dates."""
        if not (last := self.last_day(length)):
            return ""
        ending = f"That ends on {day_and_year(last)}"
        if not self.target:
            return f"{ending}."
        if last > self.target:
            return f"{ending}, after your target of {day_and_year(self.target)}."
        return f"{ending}, in time for your target."
