"""The descent: Incursion, Delving and Survival, with a Downtime after each move (U2, U3)."""

from typing import Literal

from msgspec.structs import replace

from arbitrator.engine.actions import Choice, Field
from arbitrator.engine.calendar import RoundOpened
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.lifecycle import Started
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted

from ..necromunda import cycles
from ..necromunda.cycles import CycleClosed
from .downtime import deliver
from .state import UnderhellsState
from .tables import REGIONS, Region
from .territories import lapse


class RegionEntered(Public[UnderhellsState], frozen=True, tag="region_entered"):
    """Whatever was left of the last region's points is lost."""

    region: Region
    ferrymen_left: bool

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        entered = {**state.entered, self.region: state.round}
        return replace(state, region=self.region, entered=entered, purchases={})

    def describe(self, name: Namer) -> str:
        return "The Ferrymen will go no deeper, and leave their gangs." * self.ferrymen_left


class ProgressCounted(Public[UnderhellsState], frozen=True, tag="progress_counted"):
    region: Region
    explored: int
    threshold: int

    def describe(self, name: Namer) -> str:
        points, phase = counted(self.explored, "Exploration point"), self.region.capitalize()
        return f"Together the gangs have {points}, and it takes {self.threshold:,} to end {phase}."


class PaceOverruled(Public[UnderhellsState], frozen=True, tag="pace_overruled"):
    stayed: bool

    def describe(self, name: Namer) -> str:
        return f"The arbitrator chose to {'stay in this phase' if self.stayed else 'move on'}."


def begin(turn: Turn[UnderhellsState], started: Started) -> None:
    """A campaign that began elsewhere has its phase already."""
    cycles.open_cycle(turn, REGIONS[0] if turn.state.phase == "setup" else turn.state.phase)


def count_progress(turn: Turn[UnderhellsState], closed: CycleClosed) -> None:
    state = turn.state
    if not state.downtime:
        turn.emit(ProgressCounted(state.region, state.explored, state.threshold))


def after_opening(turn: Turn[UnderhellsState], opened: RoundOpened) -> None:
    state = turn.state
    lapse(turn, same_phase=opened.phase == state.region)
    for region in REGIONS:
        if region == opened.phase != state.region:
            guided = any(state.foundings[g].allegiance == "archeo-hunter" for g in state.gangs)
            turn.emit(RegionEntered(region, ferrymen_left=guided and region == REGIONS[-1]))
            deliver(turn, state.purchases.items())


def phase_is_done(state: UnderhellsState) -> bool:
    """Whether the phase would end if the cycle closed on the points as they stand."""
    settings = state.settings
    if state.downtime:
        return state.phase_cycle >= settings.downtime_cycles
    return state.phase_cycle >= settings.fewest_cycles and state.explored >= state.threshold


def phase_after(state: UnderhellsState) -> str | None:
    rests = state.next_region and state.settings.downtime_cycles and not state.downtime
    return "downtime" if rests else state.next_region


class CloseCycle(cycles.CloseCycle[UnderhellsState], frozen=True):
    then: Literal["stay", "move_on"] | None = None
    """Left out, the points decide, once the declines and enclaves have added theirs."""

    @classmethod
    def usual_next_phase(cls, state: UnderhellsState) -> str | None:
        return phase_after(state) if phase_is_done(state) else state.phase

    def next_phase(self, state: UnderhellsState) -> str | None:
        if self.then is None:
            return self.usual_next_phase(state)
        return state.phase if self.then == "stay" else phase_after(state)

    @classmethod
    def extra_fields(cls, state: UnderhellsState) -> list[Field]:
        after = phase_after(state)
        choices = [
            Choice("stay", f"Stay in {state.phase.capitalize()}"),
            Choice("move_on", f"Move on to {after.capitalize()}" if after else "End the campaign"),
        ]
        hint = f"Left empty, the {'calendar decides' if state.downtime else 'points decide'}."
        return [Field("then", "Regardless", choices, hint=hint, group="Stay or move on")]

    def decide(self, turn: Turn[UnderhellsState]) -> None:
        if self.then:
            turn.emit(PaceOverruled(stayed=self.then == "stay"))
        super().decide(turn)
