"""Joining a Necromunda campaign to the nest games played for its battles (S12).

Each hand-over happens inside the transaction of the command that causes it. So a game is made
if and only if its battle says so, and a result is in both journals or in neither.
"""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from msgspec.structs import replace

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.necromunda.rules.battles.battle import BattleId
from arbitrator.games.necromunda.rules.battles.nests import (
    FileNest,
    ForgetNests,
    NestOpened,
    changed_warnings,
    charter,
    nest_battles,
    warning_for,
)
from arbitrator.games.necromunda.rules.state import NecromundaState
from arbitrator.games.nest import rules as nest
from arbitrator.games.nest.rules.parent import ParentUpdated, UpdateParent, WarnTable
from arbitrator.games.nest.rules.state import NestState

from .. import journal
from ..models import CampaignRow
from ..moves import LIVE_DICE, play, played
from . import campaigns
from .rows import locked


@transaction.atomic
def forget_missing_games(campaign_id: str) -> tuple[BattleId, ...]:
    """Let the nest be set up again for each battle whose game was deleted, or left out of an
    export. The answer is those battles."""
    state = journal.load(locked(campaign_id)).state
    if not isinstance(state, NecromundaState):
        return ()
    games = campaigns.games_of(campaign_id)
    missing = tuple(battle for battle in nest_battles(state) if battle not in games)
    if missing:
        play(campaign_id, ARBITRATOR, ForgetNests(missing))
    return missing


@receiver(played)
def _hand_over(row: CampaignRow, after: Campaign[Any], **_: Any) -> None:
    for event in after.latest.events:
        if isinstance(event, NestOpened):
            _open(row, after, event.battle)
        elif isinstance(event, ParentUpdated) and event.parent.filed and not event.parent.objection:
            _file(row, after)


@receiver(played)
def _warn_tables(row: CampaignRow, before: Campaign[Any], after: Campaign[Any], **_: Any) -> None:
    """Tell each game in play whose battle has been ended some other way, or is open again."""
    if not isinstance(after.state, NecromundaState):
        return
    for battle, warning in changed_warnings(before.state, after.state).items():
        if game := campaigns.games_of(row.id).get(battle):
            with suppress(Refusal):  # A finished or damaged game must not hold up its campaign.
                play(game.id, ARBITRATOR, WarnTable(after.state.name, warning))


def _open(row: CampaignRow, campaign: Campaign[Any], battle_id: BattleId) -> None:
    battle, now = campaign.state.battle(battle_id), campaign.latest.at
    founding, parent = charter(campaign.state, battle)
    game = Campaign.found(nest.RULES, founding, now, LIVE_DICE)
    game = game.play(ARBITRATOR, UpdateParent(parent), now, LIVE_DICE)
    campaigns.save_game(row.id, battle_id, game)


def _file(row: CampaignRow, game: Campaign[NestState]) -> None:
    """If the campaign no longer waits for a result, the game still ends, and says why.

    A fault in the report itself refuses the filing, so that the table can put it right.
    """
    battle, objection = BattleId(row.parent_battle), "That campaign is not on this server."
    if row.parent_id:
        objection = warning_for(journal.load(locked(row.parent_id)).state, battle)
        if not objection:
            play(row.parent_id, game.latest.actor, FileNest.of(game.state, battle))
            return
    assert game.state.parent, "only a campaign's game is filed"
    play(row.id, ARBITRATOR, UpdateParent(replace(game.state.parent, objection=objection)))
