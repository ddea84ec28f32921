"""How what earlier versions stored of a nest game is read today.

The words here are those of version 1. They stay as they are when the game's change.
"""

import re
from typing import Final

from arbitrator.engine.storage.upgrades import Json, Notes, Upgrade

_ROLL_CODES: Final = {
    "Reveal": "reveal",
    "Reveal distance": "reveal_distance",
    r"Blip (\d+)": r"move:\1",
    r"Blip (\d+) scatters": r"scatter:\1",
    "Who moves the monster": "mover",
    "Which monster goes first": "first_monster",
    "First to the nest": "first_to_nest",
    "Controlling the nest": "control",
    r"Casket (\d+)": r"casket:\1",
}


def _code_roll(roll: Json, notes: Notes) -> list[Json]:
    """Give a roll its `code`. Version 1 recognised an undone roll by its `purpose`."""
    for words, code in _ROLL_CODES.items():
        if match := re.fullmatch(words, roll["purpose"]):
            roll["code"] = match.expand(code)
    return [roll]


def _code_spare_rolls(undone: Json, notes: Notes) -> list[Json]:
    for roll in undone["spare"]:
        _code_roll(roll, notes)
    return [undone]


UPGRADES: Final = (Upgrade(events=[("dice_rolled", _code_roll), ("undone", _code_spare_rolls)]),)
