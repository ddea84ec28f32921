"""The rules in plain words, so that a page can say why something happened."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Final

import msgspec

COMMON_RULES: Final = files(__package__) / "explanations.toml"


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    events: frozenset[str] = frozenset()
    """The tags of the events that it explains."""
    ruling: str = ""
    """Its id, such as C4, if it is our decision and not the game's own rule."""


def read_rules(*sources: Traversable) -> list[Rule]:
    """The rules in these TOML files, each of which is a list of `[[rule]]` tables."""
    documents = (msgspec.toml.decode(s.read_bytes(), type=dict[str, list[Rule]]) for s in sources)
    return [rule for document in documents for rule in document["rule"]]
