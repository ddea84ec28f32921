"""A roster as a player's move: a gang's figures and fighters, or an army's painted points."""

from collections.abc import Collection, Mapping
from typing import Any, Final

from arbitrator.engine.commands import Command
from arbitrator.engine.history.log import LogEntry
from arbitrator.engine.refusal import Malformed, Refusal
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View
from arbitrator.games.necromunda.rules.gangs.list_import import ConflictSettled, ImportGang
from arbitrator.games.necromunda.rules.gangs.list_merge import Merge
from arbitrator.games.necromunda.rules.views import NecromundaView

from ..reading.values import kept_figures, shortened
from .roster import Roster

GANG: Final = "import_gang"
ARMY: Final = "declare_painted"


def use_for_rosters(rules: RuleSet[Any]) -> str | None:
    """The type of command that a roster becomes in this game, if any."""
    return next((tag for tag in (GANG, ARMY) if tag in rules.command_types), None)


def roster_move(
    rules: RuleSet[Any], roster: Roster, painted: Collection[str] = (), **choices: Mapping[str, str]
) -> Command[Any]:
    """`painted` holds the ids of the units that the player has ticked. `choices` are a gang's
    `answers` and `shown`, for wherever its file and the campaign have both changed."""
    if not (use := use_for_rosters(rules)):
        raise Refusal("no_rosters", f"{rules.name} has no use for a roster.")
    if use == ARMY:
        return rules.read_command({"type": use, "points": _painted_points(roster, painted)})
    if roster.other_game:
        raise Malformed("This is a list for another game, and not a Necromunda gang.")
    return rules.read_command({"type": use, **choices, **_gang(roster)})


def merged(view: View, seat: SeatId, move: Command[Any]) -> Merge | None:
    """What a gang's import would come to."""
    if isinstance(view, NecromundaView) and isinstance(move, ImportGang):
        return Merge(view.recorded(seat), move.file())
    return None


def conflicts_in(entry: LogEntry | None) -> list[str]:
    """What an import's line in the log says of values that had changed on both sides."""
    told = zip(entry.sentences, entry.tags, strict=True) if entry else ()
    return [sentence for sentence, tag in told if tag == ConflictSettled.tag()]


def _gang(roster: Roster) -> dict[str, Any]:
    fighters = [
        {
            "id": shortened(member.id),
            "name": shortened(member.name),
            "role": shortened(member.type),
            "condition": member.status,
            **kept_figures(member, "cost", "xp"),
        }
        for member in roster.members
    ]
    return {
        "faction": roster.faction and shortened(roster.faction),
        "outlaw": roster.outlaw,
        "fighters": fighters or None,
        **kept_figures(roster, "rating", "credits", "wealth", "reputation"),
    }


def _painted_points(roster: Roster, painted: Collection[str]) -> int:
    costs = {member.id: member.cost for member in roster.members}
    if unknown := [unit for unit in painted if unit not in costs]:
        raise Malformed(f"The roster has no unit with the id “{shortened(unknown[0])}”.")
    if all(cost is None for cost in costs.values()):
        raise Malformed("The roster has no units with points. Type your painted points instead.")
    return max(0, int(sum(costs[unit] or 0 for unit in set(painted))))
