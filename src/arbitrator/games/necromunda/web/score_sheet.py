"""The report's questions as a table, with a column for each gang."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from arbitrator.engine.seats import SeatId
from arbitrator.web.forms import Control, Form

_OVERRIDES: Final = ("credits", "reputation", "exploration")
"""The app works these out unless they are given."""


class Row(NamedTuple):
    label: str
    hint: str
    """Empty where each gang has its own."""
    cells: Sequence[Control | None]


class ScoreSheet(NamedTuple):
    lead: Sequence[Control]
    """What is asked straight after the winner: caskets, and who was freed."""
    tallies: Sequence[Row]
    overrides: Sequence[Row]
    captives: Sequence[Control]
    rest: Sequence[Control]
    """What an amendment asks at the end."""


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
    """A question that decides a payout has no group."""
    return any(control.field.group for control in by_gang.values())


def _row(by_gang: dict[str, Control], sides: Sequence[SeatId]) -> Row:
    first, *others = (control.field for control in by_gang.values())
    shared = all(field.hint == first.hint for field in others)
    return Row(first.label, first.hint if shared else "", [by_gang.get(gang) for gang in sides])
