"""Seeded bots that play any game to its end, for tests to look at each position."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from random import Random
from typing import Any, Final

from arbitrator.engine.campaign import Campaign, Charter
from arbitrator.engine.dice import Dice
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.registry import rule_set
from arbitrator.engine.seats import ARBITRATOR, Viewer
from arbitrator.forecast.bots import due_moves, improvise

MONDAY: Final = datetime(2027, 1, 4, 19, tzinfo=UTC)
"""When every move is made."""
MOST_MOVES: Final = 20_000
MOST_MEDDLING: Final = 150


def played(
    campaign: Campaign[Any], viewer: Viewer, body: Mapping[str, Any], random: Random
) -> Campaign[Any]:
    return campaign.play(viewer, campaign.rules.read_command(body), MONDAY, Dice(random))


def viewers(campaign: Campaign[Any]) -> list[Viewer]:
    """Everyone who can act."""
    return [ARBITRATOR, *(Viewer(seat=seat) for seat in campaign.view(ARBITRATOR).players)]


def everyone(campaign: Campaign[Any]) -> list[Viewer]:
    """All who can act, with the arbitrator standing in for each seat too."""
    actors = viewers(campaign)
    return actors + [Viewer(arbitrator=True, seat=each.seat) for each in actors if each.seat]


def positions(
    ruleset: str, charter: Charter, seed: int, meddling: float = 0
) -> Iterator[Campaign[Any]]:
    """Each position of a campaign that bots play to its end.

    At the rate of `meddling`, anyone tries anything that they are offered, tools included.
    """
    random = Random(seed)
    campaign = Campaign.found(rule_set(ruleset), charter, MONDAY, Dice(random))
    return onward(campaign, random, meddling)


def onward(campaign: Campaign[Any], random: Random, meddling: float = 0) -> Iterator[Campaign[Any]]:
    """Like `positions`, but from a campaign as it stands."""
    meddled = 0
    for _ in range(MOST_MOVES):
        yield campaign
        if campaign.state.status == "finished":
            return
        moves = list(due_moves(campaign))
        # Set-up can be left with too few players, and then only a tool moves it on.
        assert moves or campaign.state.status == "setup", "a dead end"
        if meddled < MOST_MEDDLING and (random.random() < meddling or not moves):
            meddled += 1
            viewer = random.choice([ARBITRATOR, random.choice(everyone(campaign))])
            moves = [(viewer, action) for action in campaign.actions(viewer)] or moves
        if not moves:
            moves = [(ARBITRATOR, a) for a in campaign.actions(ARBITRATOR, types=["add_player"])]
        viewer, action = random.choice(moves)
        try:
            campaign = played(campaign, viewer, improvise(action, random), random)
        except Refusal:  # Choices that are each legal may not be legal together.
            campaign = played(campaign, viewer, action.body(), random)
    raise AssertionError(f"the campaign did not end in {MOST_MOVES} moves")
