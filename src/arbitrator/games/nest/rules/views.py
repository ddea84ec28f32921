"""What everyone at the table sees: all of it but the order of the piles and of the bag."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.views import View, outline

from .layout import Layout
from .odds import BANDS, Band, Odds, odds
from .rewards import Rewards, reward_sheet
from .state import (
    Beast,
    BlipMove,
    Casket,
    Deal,
    EmptyPile,
    Ending,
    Fighter,
    FighterId,
    Gang,
    HeadCount,
    Kill,
    NestState,
    Parent,
    Toll,
    Verdict,
)
from .steps import IN_PLAY, awaited
from .tables import PILES, NestSettings, NestTables, Pile


class Board(Struct, frozen=True, kw_only=True):
    blips: int
    piles: Mapping[Pile, int]
    parent: Parent | None
    warning: str
    gangs: Mapping[SeatId, Gang]
    fighters: Mapping[FighterId, Fighter]
    order: Sequence[SeatId]
    deal: Deal | None
    layout: Layout | None
    reveal_distance: int | None
    blip_numbers: Sequence[int]
    odds: Mapping[Band, Odds]
    empty_pile: EmptyPile | None
    moves: Sequence[BlipMove]
    moved: Sequence[int]
    monsters: Sequence[Beast]
    kills: Sequence[Kill]
    caskets: Sequence[Casket]
    first_to_nest: FighterId | None
    at_nest: Sequence[FighterId]
    head_count: HeadCount
    controller: SeatId | None
    ending: Ending | None
    verdict: Verdict | None
    rewards: Sequence[Rewards]
    tolls: Mapping[SeatId, Toll]


class NestView(View, frozen=True, kw_only=True):
    settings: NestSettings
    board: Board
    tables: NestTables


def view(state: NestState, viewer: Viewer) -> NestView:
    deal = _as_edited(state)
    blips, piles = len(state.blips), {pile: len(state.piles.get(pile, ())) for pile in PILES}
    if deal and state.status == "setup":
        blips, piles = deal.amounts.blips, dict(deal.amounts.piles)
    board = Board(
        blips=blips,
        piles=piles,
        parent=state.parent,
        warning=state.warning,
        gangs=state.gangs,
        fighters=state.fighters,
        order=state.order,
        deal=deal,
        layout=state.layout if deal else None,
        reveal_distance=state.reveal_distance,
        blip_numbers=state.blips,
        odds={band: odds(state, band) for band in BANDS} if state.phase in IN_PLAY else {},
        empty_pile=state.empty_pile,
        moves=state.moves,
        moved=sorted(state.moved),
        monsters=list(state.monsters.values()),
        kills=state.kills,
        caskets=list(state.caskets.values()),
        first_to_nest=state.first_to_nest,
        at_nest=state.at_nest,
        head_count=state.head_count,
        controller=state.controller,
        ending=state.ending,
        verdict=state.verdict,
        rewards=reward_sheet(state),
        tolls=state.tolls,
    )
    shared = outline(state, state.score)
    return NestView(**shared, awaited=awaited(state), board=board, tables=state.tables)


def _as_edited(state: NestState) -> Deal | None:
    deal, tables = state.deal, state.tables
    if not deal or not state.gangs:
        return None
    monsters, items = map(tables.monster, deal.monsters), map(tables.item, deal.items)
    return replace(deal, monsters=tuple(monsters), items=tuple(items))
