"""How what version 1 stored of any Necromunda campaign is read as version 2.

The words and names here are those of version 1. They stay as they are when the game's change.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from arbitrator.engine.storage.upgrades import Json, Notes, Rewrite

IncomeCode = Callable[[str, Notes], tuple[str, str]]
"""Gives the code and the source of one of a game's earnings, from the words for it."""

_FIXED_CODES: Final = {
    "Own relic defiled": "own_relic",
    "Enemy relic defiled": "enemy_relic",
}
_WRITE_OFFS: Final = (
    "written off, as it has been spent or lost since",
    "set against what was written off",
)


def _reason_codes(income_code: IncomeCode) -> Sequence[tuple[str, Rewrite]]:
    """Version 1 knew a battle's dice again by the words beside them."""

    def code_lines(booked: Json, notes: Notes) -> list[Json]:
        rewards = any(line["figure"] == "battles" for line in booked["lines"])
        for line in _of_a_battle(booked):
            if line.get("faces") or line.get("gamble"):
                reason = line["reason"]
                coded = _reward_code(reason) if rewards else income_code(reason, notes)
                line["code"], line["source"] = coded
            elif not rewards and line.get("reason") in _WRITE_OFFS:
                line["code"] = "write_off"
        return [booked]

    def code_earnings(owed: Json, notes: Notes) -> list[Json]:
        for earning in owed["payout"]["earnings"]:
            earning["code"], earning["territory"] = income_code(earning["source"], notes)
        return [owed]

    return [("booked", code_lines), ("payout_owed", code_earnings)]


def _of_a_battle(booked: Json) -> Iterator[Json]:
    if booked["battle"]:
        yield from booked["lines"]


def _reward_code(reason: str) -> tuple[str, str]:
    if reason in _FIXED_CODES:
        return _FIXED_CODES[reason], ""
    scenario, _, reward = reason.rpartition(" ")
    return {"credits": "scenario_credits", "victory": "victory"}[reward], scenario


def _found_gang(founded: Json, notes: Notes) -> list[Json]:
    gang = founded["gang"]
    _note(notes, gang["id"], gang["figures"]["rating"], gang["figures"]["wealth"])
    return [founded]


def _enter_figures(entered: Json, notes: Notes) -> list[Json]:
    figures = entered["figures"]
    rating, wealth = notes["gangs"][entered["gang"]]
    rating = figures.get("rating", rating)
    if figures.keys() & {"rating", "credits"}:
        wealth = max(wealth, rating + figures.get("credits", 0))
    _note(notes, entered["gang"], rating, figures.get("wealth", wealth))
    return [entered]


def _book(booked: Json, notes: Notes) -> list[Json]:
    for line in booked["lines"]:
        rating, wealth = notes["gangs"][line["gang"]]
        if line["figure"] == "rating":
            rating += line["amount"]
        elif line["figure"] == "wealth":
            wealth += line["amount"]
        elif line["figure"] == "credits":
            wealth = max(0, wealth + line["amount"])
        _note(notes, line["gang"], rating, wealth)
    # A line with no reason only lifted Wealth to a new rating. Today it would add to the Stash.
    booked["lines"] = [ln for ln in booked["lines"] if ln["figure"] != "wealth" or "reason" in ln]
    return [booked, _wealth_kept(notes)] if notes.get("finished") else [booked]


def _finish(finished: Json, notes: Notes) -> list[Json]:
    notes["finished"] = True
    return [finished, _wealth_kept(notes)]


def _note(notes: Notes, gang: str, rating: int, wealth: int) -> None:
    notes["gangs"] = notes.get("gangs", {}) | {gang: (rating, wealth)}


def _wealth_kept(notes: Notes) -> Json:
    wealth = {gang: wealth for gang, (_, wealth) in notes["gangs"].items()}
    return {"type": "wealth_kept", "wealth": wealth}


_WEALTH: Final = (
    ("gang_founded", _found_gang),
    ("figures_entered", _enter_figures),
    ("booked", _book),
    ("finished", _finish),
)
"""Version 1 kept Wealth as a figure of its own. These follow it, for a finished campaign's sake."""


def remember_import(entry: list[Json]) -> list[Json]:
    """Version 1 took all of a file, so the file is what its import left: figures and fighters."""
    events = {event["type"]: event for event in entry}
    if not (imported := events.get("fighters_imported")):
        return entry
    fighters = [
        {detail: fighter[detail] for detail in ("name", "role", "cost", "xp", "condition")}
        | {"id": fighter["outside_id"]}
        for fighter in imported["fighters"]
        if fighter["outside_id"]
    ]
    file = {"figures": events.get("figures_entered", {}).get("figures", {}), "fighters": fighters}
    return [*entry, {"type": "list_remembered", "gang": imported["gang"], "file": file}]


def _name_what_triumphs_count(event: Json, notes: Notes) -> list[Json]:
    """Version 1 let this be blank, and then could not draw its pages."""
    tables = event["tables" if event["type"] == "founded" else "changes"]
    for triumph in tables.get("triumphs", ()):
        triumph["counts"] = triumph["counts"].strip() or triumph["name"]
    return [event]


def to_version_2(income_code: IncomeCode) -> Sequence[tuple[str, Rewrite]]:
    return [
        *_reason_codes(income_code),
        *_WEALTH,
        ("founded", _name_what_triumphs_count),
        ("tables_changed", _name_what_triumphs_count),
    ]
