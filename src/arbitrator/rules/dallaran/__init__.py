"""Artifacts of the Dallaran Cluster: sealed orders and secret planets, for Warhammer 40,000."""

from importlib.resources import files
from typing import Final

from arbitrator.engine.calendar import MoveDeadline
from arbitrator.engine.corrections import EVENTS as CORRECTION_EVENTS
from arbitrator.engine.events import events_in
from arbitrator.engine.roster import PresenceChanged, SeatRemoved
from arbitrator.engine.ruleset import RuleSet

from . import (
    absences,
    adjustments,
    amendments,
    armies,
    battles,
    cards,
    closing,
    cluster,
    corrections,
    draft,
    finale,
    fronts,
    history,
    hunts,
    looks,
    missions,
    orders,
    raids,
    recounts,
    reports,
    reveal,
    rounds,
    scoring,
    under_way,
    views,
)
from .state import DallaranState, PhaseBegan
from .upgrades import UPGRADES

RULES: Final = RuleSet(
    id="dallaran",
    name="Artifacts of the Dallaran Cluster",
    summary="Warhammer 40,000 armies give sealed orders and hunt artifacts across 15 planets.",
    state=DallaranState,
    tables=files(__name__) / "tables.toml",
    join=armies.AddArmy,
    commands=(
        rounds.Start,
        draft.PickPlanet,
        orders.GiveOrder,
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
        armies.DeclarePainted,
        corrections.AnswerCorrection,
        corrections.ProposeCorrection,
        reports.DisputeResult,
        reports.TellStory,
        armies.DisputePainted,
        draft.SkipPick,
        reveal.CloseOrders,
        raids.SkipRaiders,
        fronts.SplitInvasion,
        closing.EndBattle,
        reports.UpholdResult,
        amendments.AmendResult,
        finale.WriteObjective,
        adjustments.AdjustPlanet,
        adjustments.AdjustArmy,
        under_way.EnterCards,
        looks.LookAtSecrets,
        cluster.RenamePlanet,
        MoveDeadline,
        absences.SetPresence,
    ),
    events=(
        PhaseBegan,
        corrections.CorrectionProposed,
        *CORRECTION_EVENTS,
        *events_in(absences, adjustments, amendments, armies, battles, cards, closing, cluster),
        *events_in(draft, finale, fronts, looks, missions, orders, raids, reports, reveal),
        *events_in(history, hunts, recounts, rounds, scoring, under_way),
    ),
    reactions=(
        (battles.BattleEnded, finale.finish),
        (PresenceChanged, absences.withdraw),
        (SeatRemoved, absences.leave),
    ),
    explanations=(files(__name__) / "explanations.toml",),
    settle=rounds.settle,
    awaited=rounds.awaited,
    view=views.view,
    upgrades=UPGRADES,
)
