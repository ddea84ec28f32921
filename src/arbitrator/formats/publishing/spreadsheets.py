"""Standings and battles as CSV, in which a name never becomes a formula."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from io import StringIO
from typing import Final

from arbitrator.engine.views import View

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
    for number, battle in enumerate(view.battle_summaries(), 1):
        sides = " v ".join(map(view.name_of, battle.sides))
        winners = " & ".join(map(view.name_of, battle.winners))
        played = [battle.scenario, battle.stake]
        yield [number, battle.round, battle.kind, battle.status, sides, winners, *played]


def _written(rows: Iterable[Row]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8."""
    guarded = ([_FORMULA.sub("'", c) if isinstance(c, str) else c for c in row] for row in rows)
    csv.writer(text := StringIO()).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")
