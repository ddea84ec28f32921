"""What set-up tells the club before it commits: the balance of Allegiances, and the length."""

from collections.abc import Iterator
from datetime import date
from math import ceil

from msgspec import Struct

from arbitrator.engine.calendar import last_day_of
from arbitrator.engine.dice import Formula
from arbitrator.engine.words import listed

from .founding import lacks_enclave
from .state import UnderhellsState
from .tables import REGIONS


class Pace(Struct, frozen=True):
    """How long the campaign lasts if the club plays this often, by plain arithmetic."""

    habit: str
    phases: tuple[int, ...]
    """The cycles that each region takes."""
    cycles: int
    last_day: date | None
    late: bool
    """Whether it would run past the target end date."""


def advice(state: UnderhellsState) -> Iterator[str]:
    gangs = state.active
    if gangs and all(state.foundings[gang].allegiance == "malstrain" for gang in gangs):
        yield (
            "Every gang is Malstrain. Any mix works, but the story is better with at least one "
            "Archeo-hunter."
        )
    if undecided := [state.name_of(gang) for gang in gangs if lacks_enclave(state, gang)]:
        yield f"Still to choose an enclave for their Ferrymen: {listed(undecided)}."


def paces(state: UnderhellsState, today: date | None = None) -> Iterator[Pace]:
    """The campaign's length at each rate of play, if every battle has a winner.

    Dates need a first day or `today`, which stands in for one that is missing or long past.
    """
    gangs, settings, points = state.active, state.settings, state.tables.points
    if not gangs or not points.win + points.loss:
        return
    enclaves = [enclave for gang in gangs if (enclave := state.enclave(gang)) and enclave.points]
    guided = sum(_mean(Formula.parse(enclave.points)) for enclave in enclaves)
    for habit, battles in (
        ("Every player's challenge is fought", len(gangs)),
        ("Every gang fights one battle", len(gangs) / 2),
    ):
        fought = battles * (points.win + points.loss)
        earned = [fought + (guided if region != REGIONS[-1] else 0) for region in REGIONS]
        phases = tuple(max(settings.fewest_cycles, ceil(state.threshold / e)) for e in earned)
        cycles = sum(phases) + settings.downtime_cycles * (len(REGIONS) - 1)
        last = last_day_of(cycles, state, settings, today)
        late = bool(last and settings.target_end and last > settings.target_end)
        yield Pace(habit, phases, cycles, last, late)


def _mean(dice: Formula) -> float:
    return (dice.result(dice.totals[0]) + dice.result(dice.totals[-1])) / 2
