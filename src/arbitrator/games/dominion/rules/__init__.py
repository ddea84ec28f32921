"""Necromunda's Dominion campaign: gangs claim territories, then take them from each other."""

from importlib.resources import files
from typing import Final

from arbitrator.engine.events import events_in
from arbitrator.engine.lifecycle import Start
from arbitrator.engine.roster import PresenceChanged, SeatAdded
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.tools.house_rules import TablesChanged
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda import rules as necromunda
from arbitrator.games.necromunda.rules import stakes
from arbitrator.games.necromunda.rules.battles.results import BattleFought
from arbitrator.games.necromunda.rules.captives.fates import SellCaptive, WaiveRescue
from arbitrator.games.necromunda.rules.challenges.answers import AcceptChallenge, DeclineChallenge
from arbitrator.games.necromunda.rules.cycles.waiting import awaited
from arbitrator.games.necromunda.rules.gangs.founding import AddGang, GangDescribed, GangFounded
from arbitrator.games.necromunda.rules.gangs.ledger import Adjust
from arbitrator.games.necromunda.rules.stakes import amendments, holdings, naming, phases

from . import boons, challenges, draw, house_rules, houses, reports, under_way, views
from .state import DominionState
from .upgrades import UPGRADES


def _recount_all(turn: Turn[DominionState], event: object) -> None:
    holdings.recount(turn, turn.state.gangs)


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
        challenges.SwapStake,
        reports.ReportBattle,
        challenges.IssueChallenge,
        naming.Pass,
        phases.CloseCycle,
        amendments.AnswerCorrection,
        reports.ProposeCorrection,
        SellCaptive,
        boons.PutToWork,
        WaiveRescue,
        *necromunda.COMMANDS,
        reports.AmendResult,
        naming.ArrangeBattle,
        holdings.AwardTerritory,
        Adjust,
        draw.Redraw,
        under_way.EnterMap,
        phases.StartUnderWay,
        draw.AddTerritories,
        house_rules.AddCard,
        houses.CountAsHouse,
        house_rules.AddCycle,
    ),
    events=(
        *necromunda.events(),
        *stakes.EVENTS,
        *events_in(boons, challenges, draw, houses, under_way),
    ),
    reactions=(
        *necromunda.REACTIONS,
        *stakes.REACTIONS,
        (BattleFought, boons.pay_after_battle),
        (SeatAdded, lambda turn, added: houses.recognise(turn, [added.seat.id])),
        (GangFounded, lambda turn, new: holdings.recount(turn, [new.gang.id], quietly=True)),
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
