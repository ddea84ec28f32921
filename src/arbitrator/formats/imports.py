"""What a game makes of other tools' files."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from arbitrator.engine.commands import Command
from arbitrator.engine.history.log import LogEntry
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.registry import part_of
from arbitrator.engine.ruleset import RuleSet
from arbitrator.engine.seats import SeatId

from .campaigns.munda_manager import Territory, Underway
from .rosters.roster import Roster


class RosterChoices(Struct, frozen=True):
    """What a player has said in the preview of their roster."""

    painted: Collection[str] = ()
    """The ids of the units that they ticked."""
    answers: Mapping[str, str] | None = None
    """Which value to keep wherever both have changed. With None, the file's is taken."""
    shown: Mapping[str, str] = {}
    """The campaign's values that those answers were given for."""


@dataclass(frozen=True, kw_only=True)
class RosterImport:
    """How a roster becomes a player's move. `exchange/roster.html` draws its preview."""

    body: Callable[[Roster, RosterChoices], dict[str, Any]]
    preview: Callable[[Any, SeatId, Any], object] = lambda view, seat, command: None
    """What the command would come to, for that template."""
    doubts: Collection[str] = ()
    """The tags of the events whose sentences a program is given as warnings."""

    def move(self, rules: RuleSet[Any], roster: Roster, choices: RosterChoices) -> Command[Any]:
        return rules.read_command(self.body(roster, choices))

    def warnings(self, entry: LogEntry | None) -> list[str]:
        told = zip(entry.sentences, entry.tags, strict=True) if entry else ()
        return [sentence for sentence, tag in told if tag in self.doubts]


@dataclass(frozen=True, kw_only=True)
class Takeover:
    """How a campaign that is under way in Munda Manager is taken over."""

    ruleset: str
    kind: str
    """It is for campaigns whose kind holds these lower-case words. The longest match wins."""
    moves: Callable[[Underway, Mapping[str, SeatId]], Iterable[dict[str, Any]]]
    """The arbitrator's commands that enter it, given each gang's seat."""
    warnings: Callable[[Underway], Iterable[str]]
    territories: Callable[[Underway], list[Territory]] = lambda underway: []
    """The territories that are imported."""
    start: Callable[[int], dict[str, Any]] | None = None
    """The command that opens a given cycle, if no more needs to be entered first."""


@dataclass(frozen=True, kw_only=True)
class Imports:
    roster: RosterImport | None = None
    takeover: Takeover | None = None
    details: Mapping[str, Callable[[str], object]] = field(default_factory=dict)
    """For each extra field of a newcomer, a test that spots its values in a headerless list."""


def imports_of(ruleset: str) -> Imports:
    imports: Imports = part_of(ruleset, "imports") or Imports()
    return imports


def roster_import(rules: RuleSet[Any]) -> RosterImport:
    if found := imports_of(rules.id).roster:
        return found
    raise Refusal("no_rosters", f"{rules.name} has no use for a roster.")
