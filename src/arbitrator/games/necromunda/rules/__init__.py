"""What Necromunda's campaigns share: gangs, challenges, battles, captives and Downtime.

A game lists these parts in its rule set beside its own. It subclasses the commands that take a
state type (`IssueChallenge`, `ReportBattle`, `CloseCycle` and so on) to fill in what differs,
and reacts to the shared events to award its own prizes.
"""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Final

from arbitrator.engine.battles.corrections import EVENTS as CORRECTION_EVENTS
from arbitrator.engine.calendar import MoveDeadline
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Event, events_in
from arbitrator.engine.roster import PresenceChanged, SeatRemoved, SetPresence
from arbitrator.engine.ruleset import Reaction
from arbitrator.engine.tools.house_rules import TablesChanged

from . import house_rules, under_way
from .battles import amendments, corrections, endings, nests, reports, results
from .battles.battle import SideReport
from .captives import fates, taking
from .challenges import answers, arranged, issuing, order, scenarios
from .cycles import closing, opening, withdrawal
from .gangs import fighters, figures, founding, income, ledger, list_import, trades

COMMANDS: Final[Sequence[type[Command[Any]]]] = (
    issuing.AttemptRescue,
    issuing.WithdrawChallenge,
    reports.ConfirmResult,
    income.CollectIncome,
    nests.OpenNest,
    scenarios.ChooseScenario,
    scenarios.ProposeScenario,
    scenarios.DeclareCrew,
    reports.DisputeResult,
    reports.UpholdResult,
    reports.TellStory,
    fates.PriceCaptive,
    fates.ReleaseCaptive,
    trades.OfferTrade,
    trades.AnswerTrade,
    arranged.LogSideBattle,
    figures.ConfirmFigures,
    figures.EnterFigures,
    founding.DescribeGang,
    figures.SetFigures,
    list_import.ImportGang,
    fighters.ListFighter,
    fighters.StrikeOffFighter,
    order.Skip,
    endings.EndBattle,
    house_rules.AddScenario,
    house_rules.TrackResource,
    MoveDeadline,
    SetPresence,
)
"""Those that every game uses unchanged."""

_EVENTS: Final[Sequence[Any]] = (
    *events_in(amendments, answers, arranged, fates, taking, issuing, corrections, closing),
    *events_in(fighters, figures, list_import, founding, income, ledger, nests, order, reports),
    *events_in(opening, results, scenarios, trades, under_way),
    *CORRECTION_EVENTS,
)

REACTIONS: Final[Sequence[Reaction]] = (
    (results.BattleFought, results.reward),
    *nests.REACTIONS,
    (PresenceChanged, withdrawal.withdraw_gang),
    (SeatRemoved, founding.disband),
    (TablesChanged, house_rules.keep_scenarios_in_play),
)

EXPLANATIONS: Final = files(__name__) / "explanations.toml"


def events(report: type[SideReport] = SideReport) -> list[type[Event[Any]]]:
    """The shared events, for a game whose battles have this kind of report."""
    return [event[report] if event.__parameters__ else event for event in _EVENTS]
