"""Looking back: what a spectator could have seen as each round ended."""

from typing import Any, cast

from .calendar import RoundOpened
from .campaign import Campaign
from .lifecycle import Founded
from .seats import SPECTATOR
from .views import View


def round_ends(campaign: Campaign[Any]) -> list[View]:
    """The start, the end of each round so far, and now. Undone moves have no part in it."""
    rules = campaign.rules
    events = [event for entry in [*campaign.journal.standing()][::-1] for event in entry.events]
    state, ends = rules.first_state(cast("Founded", events[0])), []
    for event in events:
        if type(event) is RoundOpened:
            ends.append(state)
        state = event.apply(state)
    return [rules.view(each, SPECTATOR) for each in (*ends, state)]
