"""Artifacts of the Dallaran Cluster: sealed orders and secret planets, for Warhammer 40,000."""

from importlib.resources import files
from typing import Final

from arbitrator.engine.battles import reports as shared
from arbitrator.engine.battles.corrections import EVENTS as CORRECTION_EVENTS
from arbitrator.engine.battles.winners import CorrectionProposed
from arbitrator.engine.calendar import MoveDeadline
from arbitrator.engine.events import events_in
from arbitrator.engine.roster import PresenceChanged, SeatRemoved
from arbitrator.engine.ruleset import RuleSet

from . import adjustments, under_way, views
from .armies import absences, hunts, joining
from .battles import amendments, corrections, endings, fighting, missions, reports
from .board import cards, cluster, inspection, retracing
from .orders import draft, fronts, raids, reveal, sealing
from .rounds import closing, finale, recounts, scoring, sequence
from .state import DallaranState, PhaseBegan
from .upgrades import UPGRADES

RULES: Final = RuleSet(
    id="dallaran",
    name="Artifacts of the Dallaran Cluster",
    summary="Warhammer 40,000 armies give sealed orders and hunt artifacts across 15 planets.",
    state=DallaranState,
    tables=files(__name__) / "tables.toml",
    join=joining.AddArmy,
    commands=(
        sequence.Start,
        draft.PickPlanet,
        sealing.GiveOrder,
        fronts.AnswerInvasion,
        raids.DecideRaid,
        raids.PickRaidTarget,
        raids.AnswerRaid,
        missions.RollMission,
        missions.AgreeMission,
        reports.ReportBattle,
        reports.ConfirmResult,
        cards.PlayJoker,
        closing.CloseRound,
        finale.BeginFinale,
        finale.PlayOn,
        hunts.ChooseArtifact,
        joining.DeclarePainted,
        corrections.AnswerCorrection,
        corrections.ProposeCorrection,
        shared.DisputeResult,
        shared.TellStory,
        joining.DisputePainted,
        draft.SkipPick,
        reveal.CloseOrders,
        raids.SkipRaiders,
        fronts.SplitInvasion,
        endings.EndBattle,
        shared.UpholdResult,
        amendments.AmendResult,
        finale.WriteObjective,
        adjustments.AdjustPlanet,
        adjustments.AdjustArmy,
        under_way.EnterCards,
        inspection.LookAtSecrets,
        cluster.RenamePlanet,
        MoveDeadline,
        absences.SetPresence,
    ),
    events=(
        PhaseBegan,
        CorrectionProposed,
        *CORRECTION_EVENTS,
        *events_in(absences, adjustments, amendments, joining, fighting, cards, closing, cluster),
        *events_in(draft, finale, fronts, inspection, missions, sealing, raids, reports, reveal),
        *events_in(retracing, hunts, recounts, sequence, scoring, shared, under_way),
    ),
    reactions=(
        (fighting.BattleEnded, finale.finish),
        (PresenceChanged, absences.withdraw),
        (SeatRemoved, absences.leave),
    ),
    explanations=(files(__name__) / "explanations.toml",),
    settle=sequence.settle,
    awaited=sequence.awaited,
    view=views.view,
    upgrades=UPGRADES,
)
