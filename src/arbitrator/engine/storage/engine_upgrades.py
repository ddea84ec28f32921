"""The engine's own upgrades, which every game's events go through before the game's."""

from typing import Final

from .upgrades import Json, Notes, Upgrade


def _keep_the_words(changed: Json, notes: Notes) -> list[Json]:
    """Store the log's wording. Version 1 built it from names and values that upgrades change."""
    titles = changed.pop("titles")
    changes = changed["changes"].items()
    changed["words"] = [f"“{titles[key]}” to {_in_words(value)}" for key, value in changes]
    return [changed]


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value)


UPGRADES: Final = (Upgrade(events=[("settings_changed", _keep_the_words)]),)
ENGINE_VERSION: Final = len(UPGRADES) + 1
