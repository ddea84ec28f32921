"""The bots' habits in each game. They choose among what the rules offer, and hold no rule."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from arbitrator.engine.registry import rule_set

from ..model import Model
from .other import MODEL as ANY_GAME


@cache
def model_of(ruleset: str) -> Model:
    """A game's model is the module of the same name. Any other game gets bots with no habits."""
    name = f"{__name__}.{rule_set(ruleset).id}"
    model: Model = import_module(name).MODEL if find_spec(name) else ANY_GAME
    return model
