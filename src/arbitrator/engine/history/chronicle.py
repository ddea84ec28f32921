"""Looking back: what a spectator could have seen as each round ended."""

from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

from msgspec.structs import replace

from ..calendar import RoundOpened
from ..campaign import Campaign
from ..seats import SPECTATOR
from ..views import View
from .journal import Entry


@runtime_checkable
class Retrospective(Protocol):
    """Optional methods by which a game's view adjusts how its past rounds are shown."""

    @property
    def play_has_begun(self) -> bool:
        """False while the first round is still setting out the starting position."""

    def in_hindsight(self, then: Any) -> View:
        """The view of an earlier round's end, with whatever has been corrected since."""


def round_ends(campaign: Campaign[Any]) -> list[View]:
    """The start, and the end of each round before this one. Undone moves have no part in it.

    The start is the position as play began, and is numbered as the round before the first.
    """
    rules, entries = campaign.rules, campaign.journal.history()
    state = rules.first_state(entries[0])
    opened = False
    ends: list[View] = []
    for entry in entries:
        for event in entry.events:
            if type(event) is RoundOpened:
                if opened:
                    ends.append(rules.view(state, SPECTATOR))
                opened = True
            state = event.apply(state)
        if opened and not ends and _play_has_begun(view := rules.view(state, SPECTATOR)):
            ends.append(replace(view, round=view.round - 1))
    return ends


def _play_has_begun(view: View) -> bool:
    return view.play_has_begun if isinstance(view, Retrospective) else True


def in_hindsight(ends: Sequence[View], now: View) -> list[View]:
    """The `round_ends`, with any corrections that have been made since."""
    return [now.in_hindsight(end) for end in ends] if isinstance(now, Retrospective) else [*ends]


def landmark(campaign: Campaign[Any]) -> Entry:
    """The entry to cache `round_ends` by: they stay the same for as long as it does.

    It is the one that opened this round. In the first round, when the start may still be taking
    shape, it is the latest.
    """
    openings = (e for e in campaign.journal.standing() if RoundOpened in map(type, e.events))
    this_round, earlier = next(openings, None), next(openings, None)
    return this_round if this_round and earlier else campaign.latest
