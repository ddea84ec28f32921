"""Showing what a command would do before it is saved. The preview's dice are the ones saved."""

from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec
from django.utils import timezone

from arbitrator.engine.campaign import Campaign
from arbitrator.engine.commands import Command
from arbitrator.engine.dice import Dice
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import Viewer

from .access import keys


class Preview(msgspec.Struct, frozen=True):
    sentences: Sequence[str]
    digest: str
    """It stands for both the command and its outcome. A confirmation sends it back."""

    @classmethod
    def of(cls, command: Command[Any], sentences: Sequence[str]) -> "Preview":
        content = msgspec.json.encode((command, sentences), order="deterministic")
        return cls(sentences, keys.digest(content.decode()))

    def differs_from(self, confirmed: str) -> Refusal | None:
        if self.digest == confirmed:
            return None
        why = "That is no longer what the preview showed, so nothing was saved."
        return Refusal("preview_changed", f"{why} Check the new one.")


def preview(
    campaign_id: str, campaign: Campaign[Any], actor: Viewer, command: Command[Any]
) -> Preview:
    """What a `previewed` command would do. Any other could show dice or secrets early."""
    if not command.previewed:
        raise Refusal("no_preview", "Only an amendment can be previewed.")
    after = campaign.play(actor, command, timezone.now(), dice_for(campaign_id, campaign, command))
    return outcome(after, actor, command)


def outcome(after: Campaign[Any], actor: Viewer, command: Command[Any]) -> Preview:
    return Preview.of(command, next(after.log(actor)).sentences)


def dice_for(campaign_id: str, campaign: Campaign[Any], command: Command[Any]) -> Dice:
    """Dice seeded by the command and a secret, so they fall alike on every server and every try."""
    return Dice(Random(f"{keys.secret_of(campaign_id)} {command.dice_key(campaign.state)}"))
