"""The campaign that `arbitrator demo` shows."""

from typing import Final

from arbitrator.engine.campaign import Charter
from arbitrator.forecast.scenes import Scene
from arbitrator.games.necromunda.demo import GANG_STORIES, GANGS

SCENE: Final = Scene(
    Charter(
        "Into Secundus",
        [
            {**gang, "allegiance": side}
            for gang, side in zip(GANGS, ["archeo-hunter", "malstrain"] * 3, strict=True)
        ],
    ),
    round=4,
    ready=lambda view: len(view.board.battles) >= 2,
    announcement="Bring a torch: this week’s games are all played **in the dark**.",
    stories=GANG_STORIES,
)
