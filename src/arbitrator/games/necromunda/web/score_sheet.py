"""The report's questions as a table, with a column for each gang."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from arbitrator.engine.seats import SeatId
from arbitrator.web.forms import Control, Form

_OVERRIDES: Final = ("credits", "reputation", "exploration")
"""Rewards that the app works out, unless the players type them."""


class Row(NamedTuple):
    label: str
    hint: str
    """Empty if the gangs' hints differ."""
    cells: Sequence[tuple[SeatId, Control | None]]


class ScoreSheet(NamedTuple):
    lead: Sequence[Control]
    """What is asked straight after the winner: caskets, and who was freed."""
    tallies: Sequence[Row]
    overrides: Sequence[Row]
    captives: Sequence[Control]
    rest: Sequence[Control]
    """What an amendment asks at the end."""


def has_score_sheet(form: Form) -> bool:
    """Whether it asks for a whole result, as a report, a correction and an amendment do."""
    return any(field.name == "winner" for field in form.action.fields)


def score_sheet(form: Form, sides: Sequence[SeatId]) -> ScoreSheet:
    questions: dict[str, dict[str, Control]] = {}
    lead, captives, rest = [], [], []
    for name, control in form.controls.items():
        match name.split("."):
            case ["sides", gang, question]:
                questions.setdefault(question, {})[gang] = control
            case ["sides", *_]:
                captives.append(control)
            case ["scenario" | "caskets"] | ["rescued", _]:
                lead.append(control)
            case _ if name != "winner":
                rest.append(control)
    folded = [name for name in _OVERRIDES if _may_be_folded(questions.get(name, {}))]
    overrides = [_row(questions.pop(name), sides) for name in folded]
    tallies = [_row(by_gang, sides) for by_gang in questions.values()]
    return ScoreSheet(lead, tallies, overrides, captives, rest)


def _may_be_folded(by_gang: dict[str, Control]) -> bool:
    """A question that must be answered to work out a payout has no group, and stays in view."""
    return any(control.field.group for control in by_gang.values())


def _row(by_gang: dict[str, Control], sides: Sequence[SeatId]) -> Row:
    first, *others = (control.field for control in by_gang.values())
    shared = all(field.hint == first.hint for field in others)
    cells = [(gang, by_gang.get(gang)) for gang in sides]
    return Row(first.label, first.hint if shared else "", cells)
