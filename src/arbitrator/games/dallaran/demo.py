"""The campaign that `arbitrator demo` shows."""

from typing import Final

from arbitrator.engine.campaign import Charter
from arbitrator.forecast.scenes import Scene

_ARMIES: Final = [
    {"name": "Ninth Lancers", "faction": "Imperium"},
    {"name": "Forge Kappa", "faction": "Mechanicum"},
    {"name": "Pale Host", "faction": "Eldar"},
    {"name": "The Sundered", "faction": "Chaos"},
    {"name": "Hive Morrow", "faction": "Tyranid"},
]
_ARMY_STORIES: Final = (
    "### The ridge at dawn\n\nIt changed hands three times. By the last turn **one squad a side** "
    "was left to dispute it.",
    "The reserves came in late, on the wrong flank, and facing the wrong way. The dispatches will "
    "call it *a feint*.",
)


SCENE: Final = Scene(
    Charter(
        "The Dallaran Crusade",
        [{**army, "painted": 50 * (n % 3)} for n, army in enumerate(_ARMIES)],
    ),
    round=12,
    ready=lambda view: view.board.invasions and len(view.board.battles) >= 2,
    announcement="The round closes on **club night**. Declare your painting by then.",
    stories=_ARMY_STORIES,
)
