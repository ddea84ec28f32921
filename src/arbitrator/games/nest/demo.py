"""The campaign that `arbitrator demo` shows."""

from datetime import timedelta
from typing import Final

from arbitrator.engine.campaign import Charter
from arbitrator.forecast.scenes import Scene

_GANGS: Final = [
    {"name": "Iron Saints", "faction": "Goliath"},
    {"name": "The Ash Queens", "faction": "Escher"},
]
SCENE: Final = Scene(
    Charter("Something in the Vents", [{**gang, "rating": 1200} for gang in _GANGS]),
    round=1,
    ready=lambda view: len(view.board.monsters) >= 2 and view.board.kills,
    pace=timedelta(minutes=30),
    also=["kill_monster"],
)
