"""What everyone sees of an Underhells campaign."""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.games.necromunda.rules import views
from arbitrator.games.necromunda.rules.battles.battle import Battle, BattleId
from arbitrator.games.necromunda.rules.views import (
    NecromundaView,
    Race,
    board_outline,
    race,
    view_outline,
)

from . import downtime, territories
from .advice import Pace, advice, paces
from .descent import phase_is_done
from .founding import enclave_in_words
from .state import QUIET, Founding, Gain, Haunting, Purchases, UnderhellsState
from .tables import POINTS, REGIONS, Region, Triumph, UnderhellsSettings, UnderhellsTables


class Territory(Struct, frozen=True):
    name: str
    holder: SeatId
    kept: bool


class Depth(Struct, frozen=True):
    """One region of the descent, and who has explored how much of it."""

    region: Region
    progress: Literal["explored", "here", "ahead"]
    points: Mapping[SeatId, int]

    @property
    def total(self) -> int:
        return sum(self.points.values())


class Board(views.Board, frozen=True, kw_only=True):
    territories: Sequence[Territory]
    foundings: Mapping[SeatId, Founding]
    region: Region
    descent: Sequence[Depth]
    threshold: int
    phase_cycle: int
    phase_is_done: bool
    """Whether closing the cycle would end the phase, on the points as they stand."""
    purses: Mapping[SeatId, int]
    """In Downtime, the points that each gang has left to spend."""
    purchases: Mapping[SeatId, Purchases]
    advice: Sequence[str]
    paces: Sequence[Pace]


class UnderhellsView(NecromundaView, frozen=True, kw_only=True):
    board: Board
    settings: UnderhellsSettings
    tables: UnderhellsTables
    ferrymen_stay: bool
    gains: Mapping[SeatId, Sequence[Gain]]
    hauntings: Mapping[BattleId, Haunting]

    def with_result(self, wrong: Battle, right: Battle) -> Self:
        view = super().with_result(wrong, right)
        gangs = view.board.gangs
        descent = [
            replace(depth, points={id_: gangs[id_].figure(POINTS[depth.region]) for id_ in gangs})
            for depth in view.board.descent
        ]
        view = replace(view, board=replace(view.board, descent=descent))
        return view.with_scores(lambda gang: sum(depth.points[gang] for depth in descent))

    def holdings(self, gang: SeatId) -> list[Territory]:
        return [territory for territory in self.board.territories if territory.holder == gang]

    def boons(self, territory: str) -> list[str]:
        return territories.in_words(self.tables.territory(territory))

    def ferrymen(self, gang: SeatId) -> str:
        """What the gang's Ferrymen do for it, if it still has any."""
        founding = self.board.foundings[gang]
        if founding.allegiance == "malstrain" or not self.ferrymen_stay:
            return ""
        enclave = self.tables.enclave(founding.enclave)
        if not enclave:
            return "A free Ferryman team, whose enclave is still to be chosen"
        return f"Ferrymen of the {enclave.name} enclave. {enclave_in_words(enclave)}"

    def bought(self, gang: SeatId) -> list[str]:
        purchases = self.board.purchases.get(gang)
        return list(downtime.in_words(purchases)) if purchases else []

    def haunting(self, battle: BattleId) -> Haunting:
        return self.hauntings.get(battle) or QUIET


def _depth(state: UnderhellsState, region: Region) -> Depth:
    points = {gang: state.points(gang, region) for gang in state.gangs}
    if state.status == "setup" or REGIONS.index(region) > REGIONS.index(state.region):
        return Depth(region, "ahead", points)
    exploring = state.status == "running" and state.phase == region
    return Depth(region, "here" if exploring else "explored", points)


def _race(state: UnderhellsState, triumph: Triumph) -> Race:
    sides = {gang: state.foundings[gang].allegiance for gang in state.remaining}
    return race(state, triumph, [g for g in sides if triumph.allegiance in (None, sides[g])])


def view(state: UnderhellsState, viewer: Viewer) -> UnderhellsView:
    setup = state.status == "setup"
    board = Board(
        **board_outline(state),
        triumphs=[_race(state, triumph) for triumph in state.tables.triumphs],
        territories=[
            Territory(holding.name, gang, holding.kept)
            for gang in state.gangs
            for holding in state.territories.get(gang, ())
        ],
        foundings={gang: state.foundings[gang] for gang in state.gangs},
        region=state.region,
        descent=[_depth(state, region) for region in REGIONS],
        threshold=state.threshold,
        phase_cycle=state.phase_cycle,
        phase_is_done=phase_is_done(state),
        purses={gang: state.purse(gang) for gang in state.remaining} if state.downtime else {},
        purchases=state.purchases,
        advice=list(advice(state)) if setup else [],
        paces=list(paces(state)) if setup else [],
    )
    return UnderhellsView(
        **view_outline(state),
        board=board,
        ferrymen_stay=state.ferrymen_stay,
        gains=state.gains,
        hauntings=state.hauntings,
    )
