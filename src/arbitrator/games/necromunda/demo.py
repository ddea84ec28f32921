"""The gangs and battle reports of the demo's Necromunda campaigns."""

from typing import Final

GANGS: Final = [
    {"name": "Iron Saints", "faction": "Goliath"},
    {"name": "The Ash Queens", "faction": "Escher"},
    {"name": "Sump Dogs", "faction": "Orlock"},
    {"name": "Cold Circuit", "faction": "Van Saar"},
    {"name": "Candle Choir", "faction": "Cawdor"},
    {"name": "The Unseen", "faction": "Delaque"},
]
GANG_STORIES: Final = (
    "The lights failed in the second turn, and **nobody** found the switch. Our juve fell off the "
    "same gantry twice, and has asked for a raise.",
    "### Smoke on the walkway\n\nBoth leaders met on the bridge, both guns jammed, and it was "
    "settled with *a length of pipe*.",
    "What we learnt:\n\n- Count the ladders before you climb.\n- Never stand by a barrel.",
)
