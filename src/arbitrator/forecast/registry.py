"""Finding a game's bots."""

from arbitrator.engine.registry import part_of

from .any_game import MODEL as ANY_GAME
from .model import Model


def model_of(ruleset: str) -> Model:
    """The game's forecast model, or the fallback for a game that registers none."""
    model: Model = part_of(ruleset, "bots") or ANY_GAME
    return model
