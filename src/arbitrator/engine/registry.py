"""Finding games by their entry points. The built-in ones use the same groups as anybody's."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, Literal

from .refusal import Refusal
from .ruleset import RuleSet
from .words import listed

Part = Literal["pages", "bots", "exports", "imports", "hooks", "demos"]
"""What a game may have beside its rules. Each is the entry point group `arbitrator.<part>`."""


@cache
def _entry_points(group: str) -> Mapping[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=f"arbitrator.{group}")}


@cache
def rule_set(ruleset_id: str) -> RuleSet[Any]:
    points = _entry_points("rulesets")
    if ruleset_id not in points:
        known = listed(sorted(points), "or")
        raise Refusal("unknown_ruleset", f"There is no game “{ruleset_id}”. Choose {known}.")
    rules: RuleSet[Any] = points[ruleset_id].load()
    return rules


def installed() -> list[RuleSet[Any]]:
    return [rule_set(ruleset_id) for ruleset_id in _entry_points("rulesets")]


@cache
def part_of(ruleset_id: str, part: Part) -> Any:
    """A game's part, or None. A variant that lacks it gets that of the game whose state it uses."""
    points = _entry_points(part)
    if ruleset_id in points:
        return points[ruleset_id].load()
    for state in rule_set(ruleset_id).state.__mro__:
        for original in points:
            if rule_set(original).state is state:
                return points[original].load()
    return None
