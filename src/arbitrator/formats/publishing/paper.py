"""What goes on printed cards and battle sheets. Paper lies about, so give it a spectator's view."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from arbitrator.engine.seats import SeatId
from arbitrator.engine.views import View
from arbitrator.games.dallaran.rules.views import DallaranView
from arbitrator.games.dominion.rules.views import DominionView
from arbitrator.games.necromunda.rules.battles.battle import Battle
from arbitrator.games.necromunda.rules.tables import Scenario
from arbitrator.games.necromunda.rules.views import NecromundaView
from arbitrator.games.underhells.rules.views import UnderhellsView

Facts = Mapping[str, str]
"""Headings and what goes under them. An empty one is left off the paper."""


class Card(Struct, frozen=True):
    name: str
    corner: str
    facts: Facts
    blanks: Sequence[str] = ()
    """Headings of lines to write on."""


class Side(Struct, frozen=True):
    seat: SeatId
    facts: Facts


class BattleSheet(Struct, frozen=True):
    id: str
    round: int
    facts: Facts
    sides: Sequence[Side]
    ticks: Sequence[str]
    blanks: Sequence[str]
    """These two are asked of each side, and are what the report then asks for."""


def decks(view: View) -> dict[str, list[Card]]:
    """The cards of this campaign, by what to call them."""
    if isinstance(view, DominionView):
        return {"Territories": list(_territories(view))}
    if isinstance(view, UnderhellsView):
        return {"Territories": list(_underhells_territories(view))}
    if isinstance(view, DallaranView):
        return {"Planets": list(_planets(view)), "Planet cards": list(_planet_cards(view))}
    return {}


def battle_sheets(view: View) -> list[BattleSheet]:
    """One for each battle that is still to be fought."""
    if isinstance(view, NecromundaView):
        ahead = (battle for battle in view.board.battles if battle.stage != "reported")
        return [_gang_fight(view, battle) for battle in ahead]
    return list(_planet_fights(view)) if isinstance(view, DallaranView) else []


def _territories(view: DominionView) -> Iterator[Card]:
    for territory in view.board.territories:
        boons = {who: ". ".join(each) for who, each in view.card_in_words(territory.card).items()}
        yield Card(territory.name, view.tables.cards[territory.card].card, boons)


def _underhells_territories(view: UnderhellsView) -> Iterator[Card]:
    for name, region in view.tables.regions.items():
        for face, each in enumerate(region.territories, 1):
            facts = {"Region": name.capitalize(), "Boons": ". ".join(view.boons(each.name))}
            yield Card(each.name, str(face), facts)


def _planets(view: DallaranView) -> Iterator[Card]:
    for planet in view.board.planets:
        blanks = ["Held by", "HQ or Shrine", "Card last seen"]
        yield Card(planet.name, str(planet.number), {"System": planet.system}, blanks)


def _planet_cards(view: DallaranView) -> Iterator[Card]:
    for card in view.tables.cards:
        joker = "The app resolves it when it is drawn." if card.joker else ""
        facts = {"Artifact of": card.artifact, "Effect": card.effect or joker}
        yield Card(card.name, card.card, {**facts, "Only for": ", ".join(card.only_for)})


def _gang_fight(view: NecromundaView, battle: Battle) -> BattleSheet:
    scenario = view.tables.scenario(battle.scenario)
    captive = next((c.name for c in view.board.captives if c.id == battle.captive), "")
    credits = (f"{dice} for a {outcome}" for outcome, dice in scenario.credits.items())
    facts = {
        "Scenario": battle.scenario or " or ".join(battle.options) or "Not settled yet",
        "Battlefield": scenario.battlefield,
        "At stake": battle.stake.name if battle.stake else "",
        "To be rescued": captive,
        "Credits": ", ".join(credits) or scenario.typed_credits,
        "Winner’s Reputation": "" if scenario.reputation == "0" else scenario.reputation,
    }
    if isinstance(view, UnderhellsView):
        facts["Visibility"] = f"{view.tables.regions[view.board.region].visibility}″ at most"
    sides = [
        Side(
            gang,
            {
                "Role": _role(gang, [battle.attacker]) if battle.attacker else "",
                "Crew" if gang in battle.crews else "Gang Rating": f"{view.crew(battle, gang):,}",
                "Underdog": view.underdog_help(battle, gang),
                **_hardships(view, gang),
            },
        )
        for gang in battle.sides
    ]
    ticks = ["Won", "Bottled out", "Own relic defiled" if scenario.relics else ""]
    ticks.append(scenario.feat and f"Bonus for {scenario.feat}")
    blanks = ["Enemies Out of Action", "Fighters lost for good", "Captives taken"]
    blanks += _scenario_blanks(view, scenario)
    return BattleSheet(battle.id, battle.cycle, facts, sides, list(filter(None, ticks)), blanks)


def _hardships(view: NecromundaView, gang: SeatId) -> Facts:
    if not isinstance(view, UnderhellsView):
        return {}
    allegiance = view.board.foundings[gang].allegiance
    madness = view.tables.regions[view.board.region].hardships(allegiance).madness
    return {"Allegiance": allegiance.capitalize(), "Madness": madness}


def _scenario_blanks(view: NecromundaView, scenario: Scenario) -> Iterator[str]:
    if scenario.credits_per_fuel_point:
        yield "Fuel points"
    if scenario.caskets:
        yield "Caskets opened"
    if scenario.typed_credits:
        yield "Credits earned"
    if isinstance(view, UnderhellsView):
        yield "Genestealers killed"
    yield "New Gang Rating"


def _planet_fights(view: DallaranView) -> Iterator[BattleSheet]:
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
        roles = {s: _role(s, battle.attackers) if battle.defender else "" for s in battle.sides}
        sides = [Side(seat, {"Role": role}) for seat, role in roles.items()]
        yield BattleSheet(battle.id, battle.round, facts, sides, ["Won"], ["Victory points"])


def _role(seat: SeatId, attackers: Sequence[SeatId]) -> str:
    return "Attacker" if seat in attackers else "Defender"
