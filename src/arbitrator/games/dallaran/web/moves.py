"""The viewer's offers, sorted by the planet or battle beside which they are drawn."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from arbitrator.web.forms import Form
from arbitrator.web.page import Page

from ..rules.board.pieces import Battle


class BattleMoves(NamedTuple):
    roll: Form | None
    agree: Form | None
    mission_heading: str
    """The title of the fold that holds those two."""
    mission_returned: bool
    optional: Sequence[Form]
    due: Sequence[Form]


def battle_moves(battle: Battle, offers: Sequence[Form]) -> BattleMoves:
    by_type = {form.action.type: form for form in offers}
    roll, agree = by_type.get("roll_mission"), by_type.get("agree_mission")
    heading = "Use a real die, or agree on a mission" if roll else "Name the mission"
    return BattleMoves(
        roll=roll,
        agree=agree,
        mission_heading="Change the mission" if battle.mission else heading,
        mission_returned=any(form.returned for form in (roll, agree) if form),
        optional=[f for f in offers if f.action.kind == "optional" and f not in (roll, agree)],
        due=[form for form in offers if form.action.kind == "due"],
    )


def planet_moves(page: Page) -> Mapping[str, list[Form]]:
    """The moves that are made by tapping a planet, by planet."""
    moves: dict[str, list[Form]] = {}
    for form in page.moves:
        for field in form.action.fields:
            for choice in field.choices if field.name == "planet" else ():
                moves.setdefault(str(choice.value), []).append(form)
    return moves


def fixing(forms: Iterable[Form], field: str, value: str) -> list[Form]:
    """The offers in which a field is already given this value."""
    return [form for form in forms if form.action.fixed.get(field) == value]
