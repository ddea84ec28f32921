"""What any campaign over territories needs: holdings, stakes, and a calendar of phases.

Such a game subclasses `state.TerritoryState`, and lists these parts beside Necromunda's own.
"""

from collections.abc import Sequence
from typing import Final

from arbitrator.engine.events import events_in
from arbitrator.engine.lifecycle import Started
from arbitrator.engine.roster import PresenceChanged, SeatRemoved
from arbitrator.engine.ruleset import Reaction

from ..battles.results import BattleForfeited, BattleFought
from ..challenges.answers import ChallengeDeclined
from ..gangs.trades import TradeEnded
from . import amendments, holdings, phases

EVENTS: Final = events_in(amendments, holdings)

REACTIONS: Final[Sequence[Reaction]] = (
    (Started, phases.begin),
    (BattleFought, holdings.award_stake),
    (ChallengeDeclined, holdings.award_stake),
    (BattleForfeited, holdings.award_stake),
    (TradeEnded, holdings.after_trade),
    (PresenceChanged, holdings.after_leaving),
    (SeatRemoved, holdings.after_leaving),
)
