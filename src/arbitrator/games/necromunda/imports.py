"""A gang's figures and fighters, from its list or from Munda Manager."""

from collections.abc import Iterator, Mapping
from typing import Any, Final

from arbitrator.engine.refusal import Malformed
from arbitrator.engine.seats import SeatId
from arbitrator.formats.campaigns.munda_manager import Underway
from arbitrator.formats.imports import RosterChoices, RosterImport
from arbitrator.formats.reading.values import kept_figures, shortened
from arbitrator.formats.rosters.roster import Roster

from .rules.gangs.list_import import ConflictSettled, ImportGang
from .rules.gangs.list_merge import Merge
from .rules.views import NecromundaView


def _import_gang(roster: Roster, choices: RosterChoices) -> dict[str, Any]:
    if roster.other_game:
        raise Malformed("This is a list for another game, and not a Necromunda gang.")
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
        "type": ImportGang.tag(),
        "answers": choices.answers,
        "shown": choices.shown,
        "faction": roster.faction and shortened(roster.faction),
        "outlaw": roster.outlaw,
        "fighters": fighters or None,
        **kept_figures(roster, "rating", "credits", "wealth", "reputation"),
    }


def _merged(view: NecromundaView, seat: SeatId, command: ImportGang) -> Merge:
    return Merge(view.recorded(seat), command.file())


def enter_figures(underway: Underway, seats: Mapping[str, SeatId]) -> Iterator[dict[str, Any]]:
    for gang in underway.gangs:
        figures = kept_figures(gang, "rating", "credits", "wealth", "reputation", "battles", "wins")
        yield {"type": "set_figures", "gang": seats[gang.id], "figures": figures}


GANG_LIST: Final = RosterImport(body=_import_gang, preview=_merged, doubts=[ConflictSettled.tag()])
