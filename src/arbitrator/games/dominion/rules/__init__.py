"""Necromunda's Dominion campaign: gangs claim territories, then take them from each other."""

from importlib.resources import files
from typing import Final

from arbitrator.engine.events import events_in
from arbitrator.engine.lifecycle import Start, Started
from arbitrator.engine.roster import PresenceChanged, SeatAdded, SeatRemoved
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.tools.house_rules import TablesChanged
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda import rules as necromunda
from arbitrator.games.necromunda.rules.battles.results import BattleForfeited, BattleFought
from arbitrator.games.necromunda.rules.captives.fates import SellCaptive, WaiveRescue
from arbitrator.games.necromunda.rules.challenges.answers import (
    AcceptChallenge,
    ChallengeDeclined,
    DeclineChallenge,
)
from arbitrator.games.necromunda.rules.cycles.waiting import awaited
from arbitrator.games.necromunda.rules.gangs.founding import AddGang, GangDescribed, GangFounded
from arbitrator.games.necromunda.rules.gangs.ledger import Adjust
from arbitrator.games.necromunda.rules.gangs.trades import TradeEnded

from . import (
    amendments,
    boons,
    draw,
    holdings,
    house_rules,
    houses,
    phases,
    reports,
    stakes,
    under_way,
    views,
)
from .state import DominionState
from .upgrades import UPGRADES


def _recount_all(turn: Turn[DominionState], event: object) -> None:
    boons.recount(turn, turn.state.gangs)


RULES: Final = RuleSet(
    id="dominion",
    name="Dominion",
    summary="Necromunda gangs claim territories, then take them from each other. Seven cycles.",
    state=DominionState,
    tables=files(__name__) / "tables.toml",
    explanations=(files(__name__) / "explanations.toml", necromunda.EXPLANATIONS),
    join=AddGang,
    commands=(
        Start,
        AcceptChallenge,
        DeclineChallenge,
        stakes.SwapStake,
        reports.ReportBattle,
        stakes.IssueChallenge,
        stakes.Pass,
        phases.CloseCycle,
        amendments.AnswerCorrection,
        amendments.ProposeCorrection,
        SellCaptive,
        boons.PutToWork,
        WaiveRescue,
        *necromunda.COMMANDS,
        amendments.AmendResult,
        stakes.ArrangeBattle,
        holdings.AwardTerritory,
        Adjust,
        draw.Redraw,
        under_way.EnterMap,
        phases.StartUnderWay,
        draw.AddTerritories,
        house_rules.AddCard,
        houses.CountAsHouse,
        phases.AddCycle,
    ),
    events=(
        *necromunda.EVENTS,
        *events_in(amendments, boons, draw, holdings, houses, stakes, under_way),
    ),
    reactions=(
        *necromunda.REACTIONS,
        (Started, phases.begin),
        (BattleFought, holdings.after_battle),
        (ChallengeDeclined, holdings.after_no_show),
        (BattleForfeited, holdings.after_no_show),
        (TradeEnded, holdings.after_trade),
        (PresenceChanged, holdings.after_leaving),
        (SeatRemoved, holdings.after_leaving),
        (SeatAdded, lambda turn, added: houses.recognise(turn, [added.seat.id])),
        (GangFounded, lambda turn, founded: boons.recount(turn, [founded.gang.id], quietly=True)),
        (GangDescribed, lambda turn, described: houses.recognise(turn, [described.gang])),
        (GangDescribed, _recount_all),
        (houses.HouseAssigned, _recount_all),
        (PresenceChanged, _recount_all),
        (draw.TerritoriesDrawn, _recount_all),
        (TablesChanged, house_rules.after_new_tables),
    ),
    upgrades=UPGRADES,
    settle=draw.keep_draw_current,
    awaited=awaited,
    view=views.view,
)
