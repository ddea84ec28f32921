"""What a game does in the store, beyond its own journal: see `Hooks`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.registry import part_of

from .models import CampaignRow


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """Callbacks that link a campaign to the games that are played for its battles.

    Each runs inside the transaction of whatever caused it, so both journals change or neither.
    """

    after_move: Callable[[CampaignRow, Campaign[Any], Campaign[Any]], None] | None = None
    """Called after each move, with the campaign's row and the campaign before and after."""
    after_import: Callable[[str], object] | None = None
    take_result: Callable[[str, str, Campaign[Any]], str] | None = None
    """Files a game's result, given the campaign's id and the battle's. Returns why not, or ""."""


def hooks_of(ruleset: str) -> Hooks:
    hooks: Hooks = part_of(ruleset, "hooks") or Hooks()
    return hooks
