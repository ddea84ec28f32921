"""Handing a filed result to the campaign that the game was played for (S12)."""

from typing import Any, Final

from msgspec.structs import replace

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.seats import ARBITRATOR
from arbitrator.store.hooks import Hooks, hooks_of
from arbitrator.store.models import CampaignRow
from arbitrator.store.moves import play

from .rules.parent import ParentUpdated, UpdateParent


def _after_move(row: CampaignRow, before: Campaign[Any], after: Campaign[Any]) -> None:
    """Pass a result that was just filed to the campaign, and record any objection to it."""
    for event in after.latest.events:
        filed = isinstance(event, ParentUpdated) and event.parent.filed
        if filed and not after.state.parent.objection and (objection := _hand_over(row, after)):
            play(row.id, ARBITRATOR, UpdateParent(replace(after.state.parent, objection=objection)))


def _hand_over(row: CampaignRow, game: Campaign[Any]) -> str:
    if row.parent and (take_result := hooks_of(row.parent.ruleset).take_result):
        return take_result(row.parent.id, row.parent_battle, game)
    return "That campaign is not on this server."


HOOKS: Final = Hooks(after_move=_after_move)
