"""Finding rule sets. The built-in games use the same entry point group as anybody's."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from .refusal import Refusal
from .ruleset import RuleSet
from .words import listed


@cache
def _entry_points() -> Mapping[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="arbitrator.rulesets")}


@cache
def rule_set(ruleset_id: str) -> RuleSet[Any]:
    if ruleset_id not in _entry_points():
        known = listed(sorted(_entry_points()), "or")
        raise Refusal("unknown_ruleset", f"There is no game “{ruleset_id}”. Choose {known}.")
    rules: RuleSet[Any] = _entry_points()[ruleset_id].load()
    return rules


def installed() -> list[RuleSet[Any]]:
    return [rule_set(ruleset_id) for ruleset_id in _entry_points()]
