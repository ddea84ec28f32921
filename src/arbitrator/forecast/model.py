"""What the forecast needs to know about one game: how its bots behave, and what to count."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Final, Literal, Protocol

from msgspec import Struct

from arbitrator.engine.dice import Dice
from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View, leaders

from .trial import Trial

Unit = Literal["number", "share", "chance"]
"""A chance is 0 or 1 in each run. A share is anything between."""


class Measure(Struct, frozen=True):
    key: str
    title: str
    unit: Unit = "number"


BATTLES: Final = Measure("battles_a_player", "Battles a player")
LEADER: Final = Measure("leaders_share", "The leader's share of the score", "share")


def left_with_nothing(what: str) -> Measure:
    return Measure("left_with_nothing", f"Someone ends with no {what}", "chance")


class Outcome(Struct, frozen=True):
    """How one run went."""

    length: int | None
    """In cycles or rounds, or None if it was cut off before it met its end condition."""
    figures: Mapping[str, float]
    """By the key of each measure."""
    leaders: Sequence[SeatId] = ()
    mix: Mapping[str, int] = {}
    totals: Mapping[int, int] = {}
    """All scores together after each round, where those end the game."""


class Fit(Struct, frozen=True):
    settings: Mapping[str, int]
    median: int


class Sampler(Protocol):
    def __call__(
        self, changes: Mapping[str, Any], horizon: int, runs: int | None = None
    ) -> Sequence[Outcome]:
        """Play with these settings until round `horizon`, for the usual runs or for fewer."""


@dataclass(frozen=True, kw_only=True)
class Lever:
    """The settings that decide how long a campaign lasts, and how to choose them for an aim."""

    nouns: Mapping[str, str]
    """What to call each in a sentence."""
    usual_aim: Callable[[Any], int]
    """The length that a club most likely wants, given its view."""
    fit: Callable[[Sampler, Any, int], Fit | None]
    """The values that come nearest to an aim, given the view."""
    target: Callable[[Any], date | None] | None = None
    """The day by which the club wants to finish, given the view. It replaces the usual aim.
    Only a game that has one is forecast in dates."""


@dataclass(frozen=True, kw_only=True)
class Model:
    unit: str
    play: Callable[[Trial, int], Outcome]
    """Plays to the end, or until the given round is over."""
    measures: Sequence[Measure]
    habits: Sequence[str] = ()
    """The assumptions that its bots use."""
    horizon: int = 60
    """How many more rounds a run may take."""
    mix: str = ""
    """The title of what `Outcome.mix` counts."""
    factions: Sequence[Mapping[str, str]] = ({},)
    """Made-up players are given these in turn."""
    lever: Lever | None = None
    resample_secrets: Callable[[Any, Dice], Any] | None = None
    """Redraws a state's secrets. Without it, a campaign under way cannot be forecast."""

    @property
    def asks_for(self) -> tuple[str, ...]:
        """All that its forecast can be told: the habits, and the length wanted if it can advise."""
        return (*self.habits, "aim") if self.lever else tuple(self.habits)


def no_secrets(state: Any, dice: Dice) -> Any:
    return state


def top_scores(view: View) -> tuple[list[SeatId], float]:
    """Who leads among those still in the campaign, and their share of the scores above zero."""
    scores = {player.id: max(0, player.score) for player in view.remaining}
    best = leaders(scores)
    return best, scores[best[0]] / sum(scores.values()) if best else 0
