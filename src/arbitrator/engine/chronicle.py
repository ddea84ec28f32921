"""Looking back: what a spectator could have seen as each round ended."""

from typing import Any, cast

from .calendar import RoundOpened
from .campaign import Campaign
from .journal import Entry
from .lifecycle import Founded
from .seats import SPECTATOR
from .views import View


def round_ends(campaign: Campaign[Any]) -> list[View]:
    """The start, and the end of each round before this one. Undone moves have no part in it."""
    rules = campaign.rules
    events = [event for entry in [*campaign.journal.standing()][::-1] for event in entry.events]
    state, ends = rules.first_state(cast("Founded", events[0])), []
    for event in events:
        if type(event) is RoundOpened:
            ends.append(rules.view(state, SPECTATOR))
        state = event.apply(state)
    return ends


def opening(campaign: Campaign[Any]) -> Entry | None:
    """The entry that opened this round. `round_ends` stays the same for as long as this does."""
    entries = campaign.journal.standing()
    return next((e for e in entries if RoundOpened in map(type, e.events)), None)
