"""What a game does in the store, beyond its own journal: see `Hooks`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.registry import part_of

from .models import CampaignRow


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """For a campaign whose battles are played as games of their own, and for such a game.

    Each runs inside the transaction of whatever caused it, so both journals change or neither.
    """

    after_move: Callable[[CampaignRow, Campaign[Any], Campaign[Any]], None] | None = None
    """It is given the campaign before the move and after it."""
    after_import: Callable[[str], object] | None = None
    take_result: Callable[[str, str, Campaign[Any]], str] | None = None
    """Gives the campaign with this id the result of a battle's game. It answers why it will not
    take it, or ""."""


def hooks_of(ruleset: str) -> Hooks:
    hooks: Hooks = part_of(ruleset, "hooks") or Hooks()
    return hooks
