"""An army's painted points, from its roster."""

from typing import Any, Final

from arbitrator.engine.refusal import Malformed
from arbitrator.formats.imports import Imports, RosterChoices, RosterImport
from arbitrator.formats.reading.values import shortened
from arbitrator.formats.rosters.roster import Roster


def _declare_painted(roster: Roster, choices: RosterChoices) -> dict[str, Any]:
    costs = {member.id: member.cost for member in roster.members}
    if unknown := [unit for unit in choices.painted if unit not in costs]:
        raise Malformed(f"The roster has no unit with the id “{shortened(unknown[0])}”.")
    if all(cost is None for cost in costs.values()):
        raise Malformed("The roster has no units with points. Type your painted points instead.")
    points = sum(costs[unit] or 0 for unit in set(choices.painted))
    return {"type": "declare_painted", "points": max(0, int(points))}


IMPORTS: Final = Imports(roster=RosterImport(body=_declare_painted))
