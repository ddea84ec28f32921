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


def reason_codes(income_code: IncomeCode) -> Sequence[tuple[str, Rewrite]]:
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
