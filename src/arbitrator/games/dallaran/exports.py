"""Dallaran's cards, battle sheets and figures, for paper and spreadsheets."""

from collections.abc import Iterator
from typing import Final

from arbitrator.engine.seats import SeatId
from arbitrator.formats.publishing.exports import Exports
from arbitrator.formats.publishing.paper import BattleSheet, Card, Side, role

from .rules.views import DallaranView


def _planets(view: DallaranView) -> Iterator[Card]:
    for planet in view.board.planets:
        blanks = ["Held by", "HQ or Shrine", "Card last seen"]
        yield Card(planet.name, str(planet.number), {"System": planet.system}, blanks)


def _planet_cards(view: DallaranView) -> Iterator[Card]:
    for card in view.tables.cards:
        joker = "The app resolves it when it is drawn." if card.joker else ""
        facts = {"Artifact of": card.artifact, "Effect": card.effect or joker}
        yield Card(card.name, card.card, {**facts, "Only for": ", ".join(card.only_for)})


def _battle_sheets(view: DallaranView) -> Iterator[BattleSheet]:
    known = {planet.id: planet.card for planet in view.board.planets}
    bonuses = view.tables.bonuses
    for battle in view.board.battles:
        if battle.stage != "open":
            continue
        facts = {"Mission": battle.mission or "Not settled yet"}
        if planet := battle.planet:
            card = view.tables.cards_by_name.get(known[planet.id] or "")
            hunts = [view.board.armies[seat].hunts for seat in battle.sides]
            effect = card.effect if card and card.applies_to(hunts) else "None"
            facts |= {
                "Planet": f"{planet.name} ({planet.designation})",
                "Its effect": effect if card else "See the briefing on your phone",
                "Defender’s HQ": bonuses.hq if planet.hq else "",
                "Defender’s Shrine": bonuses.shrine if planet.shrine else "",
            }
        roles = {s: role(s, battle.attackers) if battle.defender else "" for s in battle.sides}
        sides = [Side(seat, {"Role": roles[seat]}) for seat in roles]
        yield BattleSheet(battle.id, battle.round, facts, sides, ["Won"], ["Victory points"])


def _figures(view: DallaranView) -> dict[str, dict[SeatId, int]]:
    holders = [planet.holder for planet in view.board.planets]
    return {
        "Planets": {seat: holders.count(seat) for seat in view.players},
        "Painted points": {seat: army.painted for seat, army in view.board.armies.items()},
    }


EXPORTS: Final = Exports(
    decks={"Planets": _planets, "Planet cards": _planet_cards},
    battle_sheets=_battle_sheets,
    figures=_figures,
)
