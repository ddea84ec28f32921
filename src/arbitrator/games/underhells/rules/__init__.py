"""Necromunda's Underhells campaign: gangs race each other down into Hive Secundus."""

from importlib.resources import files
from typing import Final

from arbitrator.engine.calendar import RoundOpened
from arbitrator.engine.events import events_in
from arbitrator.engine.lifecycle import Start, Started
from arbitrator.engine.roster import PresenceChanged
from arbitrator.engine.ruleset import RuleSet
from arbitrator.games.necromunda import rules as necromunda
from arbitrator.games.necromunda.rules.battles.corrections import AnswerCorrection
from arbitrator.games.necromunda.rules.battles.results import BattleForfeited, BattleFought
from arbitrator.games.necromunda.rules.challenges.answers import (
    AcceptChallenge,
    ChallengeDeclined,
    DeclineChallenge,
)
from arbitrator.games.necromunda.rules.challenges.arranged import ArrangeBattle
from arbitrator.games.necromunda.rules.challenges.issuing import IssueChallenge
from arbitrator.games.necromunda.rules.challenges.order import Pass
from arbitrator.games.necromunda.rules.cycles.closing import CycleClosed
from arbitrator.games.necromunda.rules.cycles.waiting import awaited
from arbitrator.games.necromunda.rules.gangs.figures import FiguresEntered
from arbitrator.games.necromunda.rules.gangs.ledger import Adjust, Booked
from arbitrator.games.necromunda.rules.gangs.trades import TradeEnded

from . import descent, downtime, founding, horrors, points, territories, under_way, views
from .state import SideReport, UnderhellsState
from .upgrades import UPGRADES

RULES: Final = RuleSet(
    id="underhells",
    name="Underhells",
    summary="Necromunda gangs race each other down into Hive Secundus, for Exploration points.",
    state=UnderhellsState,
    tables=files(__name__) / "tables.toml",
    explanations=(files(__name__) / "explanations.toml", necromunda.EXPLANATIONS),
    join=founding.AddGang,
    commands=(
        Start,
        AcceptChallenge,
        DeclineChallenge,
        points.ReportBattle,
        horrors.RollHorror,
        horrors.SwayHorrors,
        IssueChallenge,
        Pass,
        downtime.SpendPoints,
        descent.CloseCycle,
        territories.RollTerritory,
        founding.ChooseAllegiance,
        founding.ChooseEnclave,
        founding.CheckFounding,
        AnswerCorrection,
        points.ProposeCorrection,
        *necromunda.COMMANDS,
        ArrangeBattle,
        territories.AwardTerritory,
        points.AmendResult,
        Adjust,
        under_way.StartUnderWay,
    ),
    events=(
        *necromunda.events(SideReport),
        *events_in(descent, downtime, founding, horrors, points, territories),
    ),
    reactions=(
        *necromunda.REACTIONS,
        (Started, descent.begin),
        (RoundOpened, descent.after_opening),
        (BattleFought, points.after_ending),
        (BattleFought, territories.after_battle),
        (ChallengeDeclined, points.after_ending),
        (BattleForfeited, points.after_ending),
        (Booked, points.note_gains),
        (FiguresEntered, points.note_figures),
        (CycleClosed, points.pay_enclaves),
        (CycleClosed, descent.count_progress),
        (TradeEnded, territories.after_trade),
        (PresenceChanged, territories.after_leaving),
    ),
    upgrades=UPGRADES,
    settle=territories.provide,
    awaited=awaited,
    view=views.view,
)
