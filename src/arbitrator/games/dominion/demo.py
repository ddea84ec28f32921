"""The campaign that `arbitrator demo` shows."""

from typing import Final

from arbitrator.engine.campaign import Charter
from arbitrator.forecast.scenes import Scene
from arbitrator.games.necromunda.demo import GANG_STORIES, GANGS

SCENE: Final = Scene(
    Charter("The Sump Wars", GANGS),
    round=3,
    ready=lambda view: len(view.board.battles) >= 2 and view.board.to_challenge,
    announcement="Club night is **Thursday, from 7**. The new sump terrain is on table 2.",
    stories=GANG_STORIES,
)
