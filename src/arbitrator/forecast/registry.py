"""Finding a game's bots."""

from arbitrator.engine.registry import part_of

from .any_game import MODEL as ANY_GAME
from .model import Model


def model_of(ruleset: str) -> Model:
    """A game with no bots of its own gets some that have no habits."""
    model: Model = part_of(ruleset, "bots") or ANY_GAME
    return model
