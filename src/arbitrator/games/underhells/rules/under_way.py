"""Starting part-way down, for a club that began on paper or in another tool."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Final, Literal

from msgspec import Meta

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.lifecycle import Start
from arbitrator.engine.limits import Name
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda.rules.under_way import skip_cycles

from .descent import RegionEntered
from .state import Holding, UnderhellsState
from .tables import REGIONS, Region
from .territories import TerritoriesFound, TerritoryPassed, not_in

Stage = Literal["incursion", "first_downtime", "delving", "second_downtime", "survival"]
Cycle = Annotated[int, Meta(ge=1, le=200)]

_STAGES: Final[Mapping[Stage, tuple[str, Region]]] = {
    "incursion": ("incursion", "incursion"),
    "first_downtime": ("downtime", "incursion"),
    "delving": ("delving", "delving"),
    "second_downtime": ("downtime", "delving"),
    "survival": ("survival", "survival"),
}
"""The phase and the region of each."""


class StartUnderWay(Command[UnderhellsState], frozen=True):
    by = "arbitrator"
    during = ("setup",)
    tool = True

    stage: Stage
    cycle: Cycle
    phase_cycle: Cycle = 1
    territories: Mapping[SeatId, Name] = {}
    """Those already rolled for this cycle. The app rolls the rest."""
    second_territories: Mapping[SeatId, Name] = {}

    @classmethod
    def offers(cls, state: UnderhellsState, viewer: Viewer) -> Iterable[Action]:
        if Start.objection(state):
            return
        stages = [Choice(stage, stage.replace("_", " ").capitalize()) for stage in _STAGES]
        places = [
            Choice(territory.name, territory.name, name.capitalize())
            for name, region in state.tables.regions.items()
            for territory in region.territories
        ]
        fields = [
            Field("stage", "The phase that the club has reached", stages, example="delving"),
            Field("cycle", "The cycle to open now", example=3),
            Field("phase_cycle", "Which cycle of that phase it is", default=1),
            *(
                Field(f"{path}.{gang}", state.name_of(gang), places, group=group)
                for path, group in (
                    ("territories", "Territories already rolled for this cycle"),
                    ("second_territories", "Second territories, bought in Downtime"),
                )
                for gang in state.active
            ),
        ]
        hint = "Enter each gang's figures and Exploration points first."
        yield Action(cls, "tool", "Start part-way through", fields=fields, hint=hint)

    def decide(self, turn: Turn[UnderhellsState]) -> None:
        phase, region = _STAGES[self.stage]
        if self.cycle < (earliest := self.phase_cycle + REGIONS.index(region)):
            raise Refusal("too_early", f"That cycle of that phase is cycle {earliest} or later.")
        for gang, name in (*self.territories.items(), *self.second_territories.items()):
            turn.state.seat(gang)
            if phase != region:
                raise Refusal("downtime", "Nobody holds a territory in Downtime.")
            ensure(not_in(turn.state.tables.regions[region].territories, name))
        turn.emit(RegionEntered(region, ferrymen_left=False))
        skip_cycles(turn, self.cycle - 1, phase, self.phase_cycle - 1)
        Start[UnderhellsState]().decide(turn)
        if self.territories:
            turn.emit(TerritoriesFound(self.territories))
        for gang, name in self.second_territories.items():
            turn.emit(TerritoryPassed(Holding(name, kept=True), None, gang, "brought forward"))
