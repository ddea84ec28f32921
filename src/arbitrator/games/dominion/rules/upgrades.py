"""How what earlier versions stored of a Dominion campaign is read today.

The words and the spelling rules here are those of version 1. They stay as they are when the
game's change.
"""

import re
from typing import Final

from arbitrator.engine.storage.upgrades import Json, Notes, Upgrade
from arbitrator.games.necromunda.rules import upgrades as shared


def _note_founding(founded: Json, notes: Notes) -> list[Json]:
    notes.update(counts_as={}, factions={})
    _note_tables(founded["tables"], notes)
    return [founded]


def _note_tables(tables: Json, notes: Notes) -> None:
    notes.update({name: tables[name] for name in tables.keys() & {"territories", "counts_as"}})
    if "home" in tables:  # Income can be collected after the home has changed.
        notes["homes"] = {*notes.get("homes", ()), f"Home {tables['home']}"}


def _after_new_tables(changed: Json, notes: Notes) -> list[Json]:
    _note_tables(changed["changes"], notes)
    return [changed, *(_recognised(gang, notes) for gang in notes["factions"])]


def _after_joining(added: Json, notes: Notes) -> list[Json]:
    return [added, _with_faction(added["seat"]["id"], added["seat"]["faction"], notes)]


def _after_describing(described: Json, notes: Notes) -> list[Json]:
    return [described, _with_faction(described["gang"], described["faction"], notes)]


def _with_faction(gang: str, faction: str, notes: Notes) -> Json:
    notes["factions"] = notes["factions"] | {gang: faction}
    return _recognised(gang, notes)


def _recognised(gang: str, notes: Notes) -> Json:
    """Version 1 stored no House. It looked the gang's type up in the tables at each replay."""
    cards, faction = notes["territories"], notes["factions"][gang]
    known = sorted({card["house"] for card in cards if card.get("house")})
    known += [name for card in cards for name in card.get("also_for", ())]
    counts_as = {name: name for name in known} | notes["counts_as"]
    houses = {_likeness(name): house for name, house in counts_as.items()}
    house = houses.get(_likeness(faction), faction)
    return {"type": "house_recognised", "gang": gang, "house": house}


def _likeness(typed: str) -> str:
    return re.sub(r"^house\b|\(.*\)|\W", "", typed.strip().casefold()).removesuffix("s")


def _income_code(words: str, notes: Notes) -> tuple[str, str]:
    place = words.removesuffix(" recruits")
    code = "income" if place == words else "recruits"
    return code, "" if place in notes["homes"] else place


def _upgrade_scenarios(tables: Json) -> None:
    """Version 1 left the players to work out Smash & Grab. A club's own version of it stays."""
    for scenario in tables.get("scenarios", ()):
        scenario.pop("feat", None)  # Only Underhells ever paid for one.
        pays = any(scenario.get(way) for way in ("credits", "relics", "credits_per_fuel_point"))
        if scenario.get("typed_credits") == "By caskets: work it out and type it." and not pays:
            del scenario["typed_credits"]
            opened = ["0", "D6×10", "D6×10", "D6×10", "D6×10", "3D6×10"]
            scenario["caskets"] = {"number": 5, "shut": "D6×10", "opened": opened}


def _drop_underhells_answers(event: Json, notes: Notes) -> list[Json]:
    """No form of Dominion's asked for these, but version 1 took them from a program."""
    result = event.get("result") or event.get("was") or {}
    for side in result.get("sides", {}).values():
        for answer in ("genestealers", "feat", "exploration"):
            side.pop(answer, None)
    return [event]


UPGRADES: Final = (
    Upgrade(
        entry=shared.remember_import,
        events=[
            ("founded", _note_founding),
            ("tables_changed", _after_new_tables),
            ("seat_added", _after_joining),
            ("gang_described", _after_describing),
            ("result_claimed", _drop_underhells_answers),
            ("battle_fought", _drop_underhells_answers),
            ("result_amended", _drop_underhells_answers),
            *shared.to_version_2(_income_code),
        ],
        tables=_upgrade_scenarios,
    ),
)
