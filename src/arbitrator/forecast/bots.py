"""A bot that needs nothing but the list of legal moves, so it can play any rule set."""

from collections.abc import Iterator
from random import Random
from typing import Any

from arbitrator.engine.actions import Action
from arbitrator.engine.campaign import Campaign
from arbitrator.engine.input.shapes import shape_of
from arbitrator.engine.seats import ARBITRATOR, Viewer

Move = tuple[Viewer, Action]


def due_moves(campaign: Campaign[Any]) -> Iterator[Move]:
    """What the campaign is waiting for: from players, or else from the arbitrator."""
    awaited = campaign.rules.awaited(campaign.state)
    for viewer in [Viewer(seat=seat) for seat in awaited] or [ARBITRATOR]:
        for action in campaign.actions(viewer, tools=False):
            if action.kind == "due":
                yield viewer, action


def random_picks(action: Action, random: Random) -> dict[str, Any]:
    """A random value for each single choice that the action's example makes."""
    return {
        field.name: random.choice(field.choices).value
        for field in action.fields
        if field.choices
        and (field.default is not None or field.example is not None)
        and shape_of(action.command, field.name).schema.get("type") != "array"
    }


def improvise(action: Action, random: Random) -> dict[str, Any]:
    """The action's example, with each single choice that it makes picked at random instead."""
    return action.body(random_picks(action, random))
