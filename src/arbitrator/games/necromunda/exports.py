"""What any Necromunda campaign adds to its spreadsheets and battle sheets."""

from collections.abc import Iterator

from arbitrator.engine.seats import SeatId
from arbitrator.engine.words import capitalised
from arbitrator.formats.publishing.paper import BattleSheet, Side, role

from .rules.battles.battle import Battle
from .rules.tables import Scenario
from .rules.views import NecromundaView


def figures(view: NecromundaView) -> dict[str, dict[SeatId, int]]:
    gangs = view.board.gangs.values()
    return {
        capitalised(name): {gang.id: gang.figure(key) for gang in gangs}
        for key, name in view.figure_names.items()
    }


def battle_sheets(view: NecromundaView) -> Iterator[BattleSheet]:
    ahead = (battle for battle in view.board.battles if battle.stage != "reported")
    return (_battle_sheet(view, battle) for battle in ahead)


def _battle_sheet(view: NecromundaView, battle: Battle) -> BattleSheet:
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
    sides = [
        Side(
            gang,
            {
                "Role": role(gang, [battle.attacker]) if battle.attacker else "",
                "Crew" if gang in battle.crews else "Gang Rating": f"{view.crew(battle, gang):,}",
                "Underdog": view.underdog_help(battle, gang),
            },
        )
        for gang in battle.sides
    ]
    ticks = ["Won", "Bottled out", "Own relic defiled" if scenario.relics else ""]
    blanks = ["Enemies Out of Action", "Fighters lost for good", "Captives taken"]
    blanks += [*_scenario_blanks(scenario), "New Gang Rating"]
    return BattleSheet(battle.id, battle.cycle, facts, sides, list(filter(None, ticks)), blanks)


def _scenario_blanks(scenario: Scenario) -> Iterator[str]:
    if scenario.credits_per_fuel_point:
        yield "Fuel points"
    if scenario.caskets:
        yield "Caskets opened"
    if scenario.typed_credits:
        yield "Credits earned"
