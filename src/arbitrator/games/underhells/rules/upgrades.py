"""How what earlier versions stored of an Underhells campaign is read today."""

from typing import Final

from arbitrator.engine.storage.upgrades import Notes, Upgrade
from arbitrator.games.necromunda.rules import upgrades as shared


def _income_code(words: str, notes: Notes) -> tuple[str, str]:
    if words.endswith(" salvage"):
        return "salvage", words.removesuffix(" salvage")
    return "income", words


UPGRADES: Final = (Upgrade(entry=shared.remember_import, events=shared.to_version_2(_income_code)),)
