"""The descent: Incursion, Delving and Survival, with a Downtime after each move (U2, U3)."""

from typing import Literal

from msgspec.structs import replace

from arbitrator.engine.actions import Choice, Field
from arbitrator.engine.calendar import RoundOpened
from arbitrator.engine.dice import Formula
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.lifecycle import Started
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted
from arbitrator.games.necromunda.rules.battles.battle import Battle
from arbitrator.games.necromunda.rules.battles.endings import EndBattle, as_ended
from arbitrator.games.necromunda.rules.cycles import closing, opening
from arbitrator.games.necromunda.rules.cycles.closing import CycleClosed, NextPhase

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
        return (
            "The Ferrymen will go no deeper, and leave their gangs." if self.ferrymen_left else ""
        )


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
    """Open the first cycle: in the first region, unless the campaign began elsewhere."""
    opening.open_cycle(turn, REGIONS[0] if turn.state.phase == "setup" else turn.state.phase)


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


def phase_is_done(state: UnderhellsState, more: int = 0) -> bool:
    """Whether the phase would end if the cycle closed on the points as they stand, and `more`."""
    settings = state.settings
    if state.downtime:
        return state.phase_cycle >= settings.downtime_cycles
    enough = state.explored + more >= state.threshold
    return enough and state.phase_cycle >= settings.fewest_cycles


def phase_after(state: UnderhellsState) -> str | None:
    rests = state.next_region and state.settings.downtime_cycles and not state.downtime
    return "downtime" if rests else state.next_region


def _points_from(state: UnderhellsState, battle: Battle, how: str) -> int:
    """What the gangs together would earn if an open battle ended so."""
    return sum(amount for _, amount, _ in state.earned(as_ended(state, battle, how)))


def _points_from_battles(state: UnderhellsState) -> tuple[int, int]:
    """What the open battles earn at the close: by the usual choices, and at the most."""
    usual, most = 0, 0
    for battle in state.open.values():
        hows = [str(ending.value) for ending in EndBattle.endings(state, battle)]
        points = {how: _points_from(state, battle, how) for how in hows}
        usual += points.get(closing.USUAL[battle.stage], 0)
        most += max(points.values())
    return usual, most


def _points_from_enclaves(state: UnderhellsState) -> tuple[int, int]:
    """The least and the most that the enclaves can roll at the close."""
    enclaves = filter(None, map(state.enclave, state.explorers))
    rolls = [Formula.parse(enclave.points) for enclave in enclaves if enclave.points]
    least = sum(roll.result(roll.totals[0]) for roll in rolls)
    most = sum(roll.result(roll.totals[-1]) for roll in rolls)
    return least, most


def _expected_phase(state: UnderhellsState) -> NextPhase:
    """Where closing leads, counting the points that the close itself can earn (U8)."""
    after = phase_after(state)
    least_rolled, most_rolled = _points_from_enclaves(state)
    if phase_is_done(state, least_rolled):
        return NextPhase(after)
    usual, most = _points_from_battles(state)
    if not phase_is_done(state, most + most_rolled):
        return NextPhase(state.phase)
    what = state.phase.capitalize() if after else "The campaign"
    needed = counted(state.threshold - state.explored, "more Exploration point")
    sentences = [f"{what} ends if closing earns {needed}."]
    if most:
        sentences.append(f"That depends on the choices below: the usual ones earn {usual}.")
    if least_rolled < most_rolled:
        sentences.append(f"Enclaves add {least_rolled} to {most_rolled}, on a roll.")
    elif most_rolled:
        sentences.append(f"Enclaves add {most_rolled}.")
    return NextPhase(after, " ".join(sentences))


def _staying(state: UnderhellsState) -> Choice:
    note = "A battle that the phase's end would void carries over" if state.open else ""
    return Choice("stay", f"Stay in {state.phase.capitalize()}", note)


def _moving_on(state: UnderhellsState) -> Choice:
    if after := phase_after(state):
        label = f"Move on to {after.capitalize()}"
        note = "A battle to carry over within this phase is void"
    else:
        label = "End the campaign"
        note = "Every battle to carry over is void"
    return Choice("move_on", label, note if state.open else "")


class CloseCycle(closing.CloseCycle[UnderhellsState], frozen=True):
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
    def expected_phase(cls, state: UnderhellsState) -> NextPhase:
        return _expected_phase(state)

    @classmethod
    def extra_fields(cls, state: UnderhellsState) -> list[Field]:
        choices = [_staying(state), _moving_on(state)]
        hint = f"Left empty, the {'calendar decides' if state.downtime else 'points decide'}."
        return [Field("then", "Regardless", choices, hint=hint, group="Stay or move on")]

    def decide(self, turn: Turn[UnderhellsState]) -> None:
        if self.then:
            turn.emit(PaceOverruled(stayed=self.then == "stay"))
        super().decide(turn)
