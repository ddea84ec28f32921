"""Taking over a campaign from Munda Manager, with its map."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, cast

from msgspec.structs import replace

from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import listed
from arbitrator.formats.campaigns.munda_manager import Territory, Underway
from arbitrator.formats.imports import Imports, Takeover
from arbitrator.formats.reading.values import shortened, with_ending
from arbitrator.games.necromunda.imports import GANG_LIST, enter_figures

from .rules import RULES, draw
from .rules.tables import DominionTables


def map_of(underway: Underway) -> list[Territory]:
    """The territories to import, without homes. A ruined one is renamed, so it gives no boons."""
    return [
        replace(each, name=with_ending(each.name, " (ruined)")) if each.ruined else each
        for each in underway.territories
        if not each.home
    ]


def _moves(underway: Underway, seats: Mapping[str, SeatId]) -> Iterator[dict[str, Any]]:
    placings = [
        {"name": territory.name, "holder": territory.holder and seats[territory.holder]}
        for territory in map_of(underway)
    ]
    if placings:
        yield {"type": "enter_map", "territories": placings}
    yield from enter_figures(underway, seats)


def _warnings(underway: Underway) -> Iterator[str]:
    if "dominion" not in underway.kind.casefold():
        named = f"Its kind, “{shortened(underway.kind)}”, is not refereed here."
        why = named if underway.kind else "The file does not say what kind of campaign it is."
        yield f"{why} It becomes Dominion, with Dominion's cycles, boons and Triumphs."
    yield from _about_homes(underway)
    yield from _about_boons(map_of(underway))


def _about_homes(underway: Underway) -> Iterator[str]:
    names = {gang.id: gang.name for gang in underway.gangs}
    homes = [(names[t.holder], t) for t in underway.territories if t.home and t.holder]
    if unmarked := [gang for gang, home in homes if not home.marked_as_home]:
        yield f"No Settlement is marked as home for {listed(unmarked)}, so one was taken as such."
    if ruined := [gang for gang, home in homes if home.ruined]:
        yield f"Dominion has no ruins, so the ruined home of {listed(ruined)} pays as usual."
    if others := [each.name for each in map_of(underway) if each.marked_as_home]:
        yield (
            "A gang's home here is one Settlement. Other territories marked as a home come "
            f"across as ordinary ones, and can be staked: {listed(others)}."
        )


def _about_boons(territories: list[Territory]) -> Iterator[str]:
    deck = draw.spellings(cast("DominionTables", RULES.usual_tables))
    blank = dict.fromkeys(t.name for t in territories if draw.simplified(t.name) not in deck)
    if blank:
        yield (
            "A territory that is ruined, or not in Dominion's deck, keeps its holder but has no "
            f"boons until you give it some with “Invent a territory”: {listed(blank)}."
        )


IMPORTS: Final = Imports(
    roster=GANG_LIST,
    takeover=Takeover(
        ruleset=RULES.id,
        kind="",  # Any that no other game takes.
        moves=_moves,
        warnings=_warnings,
        territories=map_of,
        start=lambda cycle: {"type": "start_under_way", "cycle": cycle},
    ),
)
