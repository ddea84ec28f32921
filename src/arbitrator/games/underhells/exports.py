"""Underhells' territory cards, and what the region adds to a battle sheet."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from arbitrator.formats.publishing.exports import Exports
from arbitrator.formats.publishing.paper import BattleSheet, Card, Side
from arbitrator.games.necromunda import exports as necromunda

from .rules.views import UnderhellsView


def _territories(view: UnderhellsView) -> Iterator[Card]:
    for name, region in view.tables.regions.items():
        for face, each in enumerate(region.territories, 1):
            facts = {"Region": name.capitalize(), "Boons": ". ".join(view.boons(each.name))}
            yield Card(each.name, str(face), facts)


def _battle_sheets(view: UnderhellsView) -> Iterator[BattleSheet]:
    visibility = f"{view.tables.regions[view.board.region].visibility}″ at most"
    scenarios: dict[str, str] = {battle.id: battle.scenario for battle in view.board.battles}
    for sheet in necromunda.battle_sheets(view):
        *tallies, rating = sheet.blanks
        feat = view.tables.feat_in(scenarios[sheet.id])
        yield replace(
            sheet,
            facts={**sheet.facts, "Visibility": visibility},
            sides=[_with_hardships(view, side) for side in sheet.sides],
            ticks=[*sheet.ticks, f"Bonus for {feat}"] if feat else sheet.ticks,
            blanks=[*tallies, "Genestealers killed", rating],
        )


def _with_hardships(view: UnderhellsView, side: Side) -> Side:
    allegiance = view.board.foundings[side.seat].allegiance
    madness = view.tables.regions[view.board.region].hardships(allegiance).madness
    facts = {**side.facts, "Allegiance": allegiance.capitalize(), "Madness": madness}
    return Side(side.seat, facts)


EXPORTS: Final = Exports(
    decks={"Territories": _territories}, battle_sheets=_battle_sheets, figures=necromunda.figures
)
