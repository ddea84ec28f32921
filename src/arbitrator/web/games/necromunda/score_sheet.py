"""The report's questions as a table, with a column for each gang."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from arbitrator.engine.seats import SeatId

from ...forms import Control, Form

_OVERRIDES: Final = ("credits", "reputation", "exploration")
"""The app works these out unless they are given."""


class Row(NamedTuple):
    label: str
    hint: str
    """Empty where each gang has its own."""
    cells: Sequence[Control | None]


class ScoreSheet(NamedTuple):
    tallies: Sequence[Row]
    overrides: Sequence[Row]
    captives: Sequence[Control]
    rest: Sequence[Control]
    """What is asked about the whole battle, but for its winner."""


def score_sheet(form: Form, sides: Sequence[SeatId]) -> ScoreSheet:
    questions: dict[str, dict[str, Control]] = {}
    captives, rest = [], []
    for name, control in form.controls.items():
        match name.split("."):
            case ["sides", gang, question]:
                questions.setdefault(question, {})[gang] = control
            case ["sides", *_]:
                captives.append(control)
            case _ if name != "winner":
                rest.append(control)
    rows = {question: _row(by_gang, sides) for question, by_gang in questions.items()}
    overrides = [rows.pop(question) for question in _OVERRIDES if question in rows]
    return ScoreSheet(list(rows.values()), overrides, captives, rest)


def _row(by_gang: dict[str, Control], sides: Sequence[SeatId]) -> Row:
    first, *others = (control.field for control in by_gang.values())
    shared = all(field.hint == first.hint for field in others)
    return Row(first.label, first.hint if shared else "", [by_gang.get(gang) for gang in sides])
