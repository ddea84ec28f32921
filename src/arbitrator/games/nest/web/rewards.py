"""The reward sheet, as the home page, the wall and the chronicle show it."""

from typing import NamedTuple

from ..rules.rewards import Rewards
from ..rules.views import Board


class RewardCard(NamedTuple):
    paid: Rewards
    won: bool
    has_leader: bool
    from_roster: bool
    """Whether the crew came from the gang's list in a campaign, so that all of it is named."""


def cards(board: Board) -> list[RewardCard]:
    """One for each gang, with the winner's first."""
    winner = board.verdict.winner if board.verdict else None
    return [
        RewardCard(
            paid,
            won=paid.gang == winner,
            has_leader=any(each.fighter.leader for each in paid.fighters),
            from_roster=any(each.fighter.listed_as for each in paid.fighters),
        )
        for paid in sorted(board.rewards, key=lambda paid: paid.gang != winner)
    ]
