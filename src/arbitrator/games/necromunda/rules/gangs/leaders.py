"""Who leads a gang's crew into the nest, and so gains the XP for a win (S11)."""

import re
from collections.abc import Sequence
from typing import Final

from ..battles.battle import Experience
from ..state import NecromundaState
from .gang import Fighter, Gang

_TITLES: Final = (
    "leader",
    "tyrant",  # Goliath
    "queen",  # Escher
    "captain",  # Orlock, Enforcers
    "prime",  # Van Saar
    "master of shadows?",  # Delaque
    "word.?keeper",  # Cawdor
    "redemptor priest",  # Cawdor's Redemptionists
    "butcher",  # Corpse Grinder Cults
    "demagogue",  # Helot Chaos Cults
    "adept|alpha",  # Genestealer Cults, Malstrain
    "chieftain",  # Ash Waste Nomads
    "charter master",  # Squat Prospectors
    "overboss",  # Slave Ogryns
    "hunt master",  # Spyre Hunters
)
_TITLE: Final = re.compile(rf"\b({'|'.join(_TITLES)})\b", re.IGNORECASE)


def leader_among(state: NecromundaState, gang: Gang, crew: Sequence[Fighter]) -> Fighter | None:
    """The fighter with a leader's title, or whoever was marked as leader in an earlier game.

    One who led only because the leader was not there gives way when the leader is back.
    """
    leader = _titled(crew)
    for battle in reversed([battle for battle in state.latest_closed() if battle.experience]):
        played = [earned for earned in battle.experience if earned.gang == gang.id]
        there = [listed_fighter(gang, earned) for earned in played]
        marked = next((listed_fighter(gang, earned) for earned in played if earned.leader), None)
        if marked in crew and (leader is None or leader in there):
            leader = marked
    return leader


def _titled(crew: Sequence[Fighter]) -> Fighter | None:
    """A list that gives a fighter no role may have the title for their name."""
    by_role = (fighter for fighter in crew if _TITLE.search(fighter.role))
    by_name = (fighter for fighter in crew if not fighter.role and _TITLE.search(fighter.name))
    return next(by_role, None) or next(by_name, None)


def listed_fighter(gang: Gang, earned: Experience) -> Fighter | None:
    """One who was named at the table may have been listed too. Nobody is added to the list."""
    if earned.fighter:
        return next((fighter for fighter in gang.fighters if fighter.id == earned.fighter), None)
    return gang.fighter_called(earned.name)
