"""One run of a campaign. Bots reach the engine only through it: by their views and their offers."""

from collections.abc import Mapping
from datetime import UTC, date, datetime
from math import exp, log
from random import Random
from typing import Any, Final

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.battles.results import DRAW
from arbitrator.engine.calendar import Schedule, last_day_of
from arbitrator.engine.campaign import Campaign
from arbitrator.engine.dice import Dice
from arbitrator.engine.seats import ARBITRATOR, SeatId, Viewer

from .habits import Habits

NOW: Final = datetime(2027, 1, 4, tzinfo=UTC)
"""The time of every move. No rule depends on it, and a seed then always gives the same run."""


class Trial:
    """One campaign as bots play it. Where a method acts for a seat, None is the arbitrator."""

    def __init__(self, campaign: Campaign[Any], habits: Habits, random: Random) -> None:
        self._campaign = campaign
        self._dice = Dice(random)
        self.habits = habits
        self.random = random
        self._skill = {
            seat: random.gauss(0, log_odds(habits.skill)) for seat in campaign.state.seats
        }

    @property
    def round(self) -> int:
        return int(self._campaign.state.round)

    @property
    def status(self) -> str:
        return str(self._campaign.state.status)

    @property
    def awaited(self) -> SeatId | None:
        """The first of the players that the campaign is waiting for."""
        return next(iter(self._campaign.rules.awaited(self._campaign.state)), None)

    def last_day_of(self, number: int, today: date | None) -> date | None:
        """When that round would end, in a game that has dates."""
        state = self._campaign.state
        if not isinstance(state.settings, Schedule):
            return None
        return last_day_of(number, state, state.settings, today)

    def view(self, seat: SeatId | None = None) -> Any:
        """What this seat may know. Without one, only what is public."""
        return self._campaign.view(Viewer(seat=seat))

    def offers(self, seat: SeatId | None, command: str) -> list[Action]:
        return self._campaign.actions(_actor(seat), types=(command,))

    def due(self, seat: SeatId | None) -> list[Action]:
        return [a for a in self._campaign.actions(_actor(seat), tools=False) if a.kind == "due"]

    def play(
        self, seat: SeatId | None, action: Action, values: Mapping[str, Any] | None = None
    ) -> None:
        command = self._campaign.rules.read_command(action.body(values))
        self._campaign = self._campaign.play(_actor(seat), command, NOW, self._dice)

    def attempt(
        self, seat: SeatId | None, command: str, values: Mapping[str, Any] | None = None
    ) -> bool:
        """Play a command if it is offered, and say whether it was."""
        if offers := self.offers(seat, command):
            self.play(seat, offers[0], values)
        return bool(offers)

    def chance(self, percent: float) -> bool:
        return self.random.random() * 100 < percent

    def any_of(self, field: Field) -> Any:
        return self.random.choice(field.choices).value

    def result(self, outcomes: Field, edges: Mapping[SeatId, float] | None = None) -> str:
        """A battle's winner, or a draw. `edges` are in log-odds, and add to each side's skill."""
        values = [str(choice.value) for choice in outcomes.choices]
        if DRAW in values and self.chance(self.habits.draws):
            return DRAW
        sides = [SeatId(value) for value in values if value in self._skill]
        form = [self._skill[side] + (edges[side] if edges else 0) for side in sides]
        best = max(form)
        return self.random.choices(sides, [exp(each - best) for each in form])[0]


def field_of(action: Action, *names: str) -> Field:
    """The first of the action's fields that has one of these names."""
    return next(field for field in action.fields if field.name in names)


def log_odds(percent: float) -> float:
    return log(percent / (100 - percent))


def _actor(seat: SeatId | None) -> Viewer:
    return Viewer(seat=seat) if seat else ARBITRATOR
