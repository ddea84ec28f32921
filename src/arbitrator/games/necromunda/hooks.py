"""Joining a campaign to the nest games that are played for its battles (S12)."""

from contextlib import suppress
from typing import Any, Final

from django.db import transaction

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.games.nest.rules import RULES as NEST_RULES
from arbitrator.games.nest.rules.parent import UpdateParent, WarnTable
from arbitrator.store.catalogue import campaigns
from arbitrator.store.catalogue.rows import locked
from arbitrator.store.hooks import Hooks
from arbitrator.store.journal import cache
from arbitrator.store.models import CampaignRow
from arbitrator.store.moves import LIVE_DICE, play

from .rules.battles import nests
from .rules.battles.battle import BattleId


@transaction.atomic
def forget_missing_games(campaign_id: str) -> tuple[BattleId, ...]:
    """Let the nest be set up again for each battle whose game was deleted, or left out of an
    export. Return those battles."""
    state = cache.load(locked(campaign_id)).state
    games = campaigns.games_of(campaign_id)
    missing = tuple(battle for battle in nests.nest_battles(state) if battle not in games)
    if missing:
        play(campaign_id, ARBITRATOR, nests.ForgetNests(missing))
    return missing


def _after_move(row: CampaignRow, before: Campaign[Any], after: Campaign[Any]) -> None:
    """Make the game of a nest that was opened, and tell each game in play whose battle has been
    ended some other way, or is open again."""
    for event in after.latest.events:
        if isinstance(event, nests.NestOpened):
            _make_game(row, after, event.battle)
    for battle, warning in nests.changed_warnings(before.state, after.state).items():
        if game := campaigns.games_of(row.id).get(battle):
            with suppress(Refusal):  # A finished or damaged game must not hold up its campaign.
                play(game.id, ARBITRATOR, WarnTable(after.state.name, warning))


def _make_game(row: CampaignRow, campaign: Campaign[Any], battle_id: BattleId) -> None:
    battle, now = campaign.state.battle(battle_id), campaign.latest.at
    charter, parent = nests.charter(campaign.state, battle)
    game = Campaign.found(NEST_RULES, charter, now, LIVE_DICE)
    game = game.play(ARBITRATOR, UpdateParent(parent), now, LIVE_DICE)
    campaigns.save_game(row.id, battle_id, game)


def _take_result(campaign_id: str, battle: str, game: Campaign[Any]) -> str:
    """File a game's result, or return why it is not awaited. A faulty report raises a refusal."""
    objection = nests.warning_for(cache.load(locked(campaign_id)).state, BattleId(battle))
    if not objection:
        play(campaign_id, game.latest.actor, nests.FileNest.of(game.state, BattleId(battle)))
    return objection


HOOKS: Final = Hooks(
    after_move=_after_move, after_import=forget_missing_games, take_result=_take_result
)
