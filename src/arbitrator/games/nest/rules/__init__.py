"""Clearing the Nest: a companion beside the table that deals, rolls, counts and pays."""

from importlib.resources import files
from typing import Final

from arbitrator.engine.events import events_in
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.tools.house_rules import TablesChanged
from arbitrator.engine.turn import Turn

from . import (
    announcements,
    cards,
    control,
    corrections,
    ending,
    fighters,
    gangs,
    loot,
    monsters,
    parent,
    reveals,
    rounds,
    setup,
    steps,
    ticks,
    views,
)
from .state import NestState
from .upgrades import UPGRADES


def _settle(turn: Turn[NestState]) -> None:
    if turn.state.status == "setup":
        setup.keep_current(turn)
    else:
        ending.end_if_over(turn)


RULES: Final = RuleSet(
    id="nest",
    name="Clearing the Nest",
    summary="One to four Necromunda gangs hunt monsters hidden as blips. One evening, one table.",
    state=NestState,
    tables=files(__name__) / "tables.toml",
    join=gangs.AddGang,
    commands=(
        setup.Start,
        reveals.ChoosePile,
        reveals.RevealBlip,
        monsters.KillMonster,
        monsters.WoundMonster,
        monsters.ActivateMonster,
        monsters.BreakTie,
        loot.PickUpLoot,
        loot.DropLoot,
        control.ReachNest,
        control.CountNest,
        rounds.EndRound,
        rounds.NextRound,
        gangs.BottleOut,
        gangs.LeaveTable,
        ending.CallTime,
        ending.ScoreGame,
        parent.FileResult,
        ticks.TickBlip,
        ticks.TickFighter,
        ticks.CountUnnamed,
        gangs.ValueCrew,
        setup.Redraw,
        fighters.AddFighter,
        fighters.EditFighter,
        corrections.CorrectKill,
        corrections.CorrectCasket,
        corrections.CorrectFirstToNest,
        cards.SaveMonster,
        cards.SaveLoot,
        cards.RemoveCard,
        gangs.RemovePlayer,
        announcements.Announce,
        announcements.TakeDownAnnouncement,
    ),
    events=events_in(
        announcements,
        cards,
        control,
        corrections,
        ending,
        fighters,
        gangs,
        loot,
        monsters,
        parent,
        reveals,
        rounds,
        setup,
        ticks,
    ),
    explanations=(files(__name__) / "explanations.toml",),
    reactions=((TablesChanged, setup.follow_the_tables),),
    upgrades=UPGRADES,
    settle=_settle,
    undo_objection=steps.undo_objection,
    awaited=steps.awaited,
    view=views.view,
)
