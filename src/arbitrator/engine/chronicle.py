"""Looking back: what a spectator could have seen as each round ended."""

from typing import Any

from .calendar import RoundOpened
from .campaign import Campaign
from .journal import Entry
from .seats import SPECTATOR
from .views import View


def round_ends(campaign: Campaign[Any]) -> list[View]:
    """The start, and the end of each round before this one. Undone moves have no part in it."""
    rules, entries = campaign.rules, campaign.journal.history()
    state, ends = rules.first_state(entries[0]), []
    for event in (event for entry in entries for event in entry.events):
        if type(event) is RoundOpened:
            ends.append(rules.view(state, SPECTATOR))
        state = event.apply(state)
    return ends


def opening(campaign: Campaign[Any]) -> Entry | None:
    """The entry that opened this round. `round_ends` stays the same for as long as this does."""
    entries = campaign.journal.standing()
    return next((e for e in entries if RoundOpened in map(type, e.events)), None)
