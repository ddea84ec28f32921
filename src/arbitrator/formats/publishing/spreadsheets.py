"""Standings and battles as CSV, in which a name never becomes a formula."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from io import StringIO
from typing import Final

from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View
from arbitrator.games.dallaran.rules.views import DallaranView
from arbitrator.games.necromunda.rules.views import NecromundaView

from .exports import Exports
from .news import placed

Row = list[str | int]

_FORMULA: Final = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
"""Where the comma is a decimal mark, Excel starts a new cell after each semicolon."""


def standings(view: View, exports: Exports) -> bytes:
    more = exports.figures(view)
    rows: list[Row] = [["Place", "Name", "Player", "Faction", "Status", "Score", *more]]
    for place, p in placed(view):
        figures = (of[p.id] for of in more.values())
        rows.append([place, p.name, p.player, p.faction, p.presence, p.score, *figures])
    return _written(rows)


def battles(view: View, exports: Exports) -> bytes:
    """Every battle, oldest first. A game that is itself one battle has only the header."""
    header: Row = ["Battle", view.round_word.capitalize(), "Kind", "Status", "Sides", "Winners"]
    return _written([[*header, "Scenario", "At stake"], *_battles(view)])


SPREADSHEETS: Final[Mapping[str, Callable[[View, Exports], bytes]]] = {
    "standings": standings,
    "battles": battles,
}


def _battles(view: View) -> Iterator[Row]:
    def names(seats: Iterable[SeatId | None], between: str) -> str:
        return between.join(view.players[seat].name for seat in seats if seat)

    if isinstance(view, NecromundaView):
        for each in sorted([*view.history(), *view.board.battles], key=lambda b: int(b.id)):
            winners = names(each.result.winners if each.result else (), " & ")
            status = "drawn" if each.result and each.result.draw else each.stage
            fought: Row = [names(each.sides, " v "), winners, each.scenario]
            stake = each.stake.name if each.stake else ""
            yield [int(each.id), each.cycle, each.kind, status, *fought, stake]
    elif isinstance(view, DallaranView):
        for number, battle in enumerate(view.battles(), 1):
            drawn = battle.stage == "fought" and not battle.winner
            outcome = "drawn" if drawn else battle.stage.replace("_", " ")
            fought = [names(battle.sides, " v "), names([battle.winner], ""), battle.mission]
            planet = battle.planet.name if battle.planet else ""
            yield [number, battle.round, battle.kind, outcome, *fought, planet]


def _written(rows: Iterable[Row]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8."""
    guarded = ([_FORMULA.sub("'", c) if isinstance(c, str) else c for c in row] for row in rows)
    csv.writer(text := StringIO()).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")
