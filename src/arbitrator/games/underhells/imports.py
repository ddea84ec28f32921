"""What Underhells takes from gangs' lists, typed players and Munda Manager."""

from typing import Final

from arbitrator.formats.imports import Imports, Takeover
from arbitrator.games.necromunda.imports import GANG_LIST, enter_figures

from .rules.founding import allegiance_named

_LEFT_BEHIND: Final = (
    "Territories and Exploration points do not come across. Enter them before you start."
)

IMPORTS: Final = Imports(
    roster=GANG_LIST,
    takeover=Takeover(
        ruleset="underhells",
        kind="underhells",
        moves=enter_figures,
        warnings=lambda underway: [_LEFT_BEHIND],
    ),
    details={"allegiance": allegiance_named},
)
