"""Reading what a player types of real dice (C1): the faces or their total, and never a guess."""

import re
from collections.abc import Sequence
from typing import Annotated, Final

from msgspec import Meta

from ..actions import Field
from ..dice import D66, MAX_DICE, Formula, Roll
from ..refusal import Refusal, ensure
from ..words import counted

RealDice = Annotated[
    Annotated[tuple[int, ...], Meta(max_length=MAX_DICE)]
    | Annotated[int, Meta(ge=1)]
    | Annotated[str, Meta(max_length=3 * MAX_DICE)],
    Meta(extra_json_schema={"format": "dice"}),
]
"""A list of faces, the total of the dice, or the text that a player typed for either."""

FACES_OR_TOTAL: Final = "The faces, with nothing between them, or what they add up to."

_SEPARATORS: Final = re.compile(r"[\s,;+&/.]+")


class EachDie(Field, frozen=True):
    """A field that a page draws as a box for each die, so that nobody can type a total."""

    boxes: int = 2


def dice_field(name: str, label: str, dice: Formula | str, group: str = "") -> Field:
    """A field for `RealDice`, whose hint says what to type."""
    formula = Formula.parse(dice) if isinstance(dice, str) else dice
    if formula.count > 1 and formula.die_sides > 9:  # Their faces cannot be run together.
        hint = "A box for each die."
        return EachDie(name, label, hint=hint, group=group, boxes=formula.count)
    if formula.count > 1:
        return Field(name, label, hint=FACES_OR_TOTAL, group=group)
    hint = "Tens, then units, such as 42." if formula.sides == D66 else "What the die shows."
    return Field(name, label, hint=hint, group=group)


def read_roll(formula: Formula, real: Sequence[int] | int | str, purpose: str) -> Roll:
    """The roll that was typed. It has no faces if only their total was.

    >>> [read_roll(Formula(2, 6), typed, "Income").faces for typed in ("3 5", "35", "8")]
    [(3, 5), (3, 5), ()]
    """
    if isinstance(real, str):
        numbers = _numbers(real, purpose)
        if len(numbers) == 1:
            return _read_one_number(formula, numbers[0], purpose)
        real = [int(number) for number in numbers]
    if isinstance(real, int):
        return _from_total(formula, real, purpose)
    ensure(formula.impossible(real, purpose))
    return formula.showing(real)


def read_faces(real: RealDice, purpose: str) -> tuple[int, ...]:
    """The faces, for a roll in which they matter. One number could be a total, and is refused."""
    if isinstance(real, tuple):
        return real
    numbers = _numbers(str(real), purpose)
    if len(numbers) == 1:
        advice = "Give each die's face on its own, and not their total."
        raise Refusal("faces_needed", f"{purpose} depends on the faces. {advice}")
    return tuple(map(int, numbers))


def _numbers(text: str, purpose: str) -> list[str]:
    numbers = [part for part in _SEPARATORS.split(text) if part]
    if not numbers or not all(number.isdecimal() for number in numbers):
        raise Refusal("unreadable_dice", f"{purpose}: type what the dice showed, in digits.")
    return numbers


def _digits(number: int | str) -> list[int]:
    return [int(digit) for digit in str(number)]


def _read_one_number(formula: Formula, digits: str, purpose: str) -> Roll:
    """A phone's keypad has no space bar, so one number is a total or else a digit for each die."""
    number, faces = int(digits), _digits(digits)
    if formula.count < 2 or formula.impossible(faces, purpose):
        return _from_total(formula, number, purpose)
    for total in formula.totals:
        if number in (total, formula.result(total)):
            raise _ambiguous(formula, faces, total, purpose)
    return formula.showing(faces)


def _from_total(formula: Formula, total: int, purpose: str) -> Roll:
    if formula.count < 2:
        faces = _digits(total) if formula.sides == D66 else [total]
        ensure(formula.impossible(faces, purpose))
        return formula.showing(faces)
    if total not in formula.totals:
        dice = counted(formula.count, f"D{formula.sides}", f"D{formula.sides}s")
        totals = f"{formula.totals[0]} to {formula.totals[-1]}"
        advice = f"Type the faces of the {dice}, or their total, from {totals}."
        raise Refusal("impossible_total", f"{purpose}: the dice cannot show {total}. {advice}")
    return Roll(formula, (), formula.result(total), total)


def _ambiguous(formula: Formula, faces: Sequence[int], total: int, purpose: str) -> Refusal:
    typed = "".join(map(str, faces))
    as_faces = " and ".join(f"a {face}" for face in faces)
    return Refusal(
        "ambiguous_dice",
        f"{purpose}: {typed} could be {as_faces}, or {typed} in all. "
        f"For {as_faces}, type {_plain_spelling(formula, formula.dice_total(faces))}. "
        f"For {typed} in all, type {_plain_spelling(formula, total)}.",
    )


def _plain_spelling(formula: Formula, total: int) -> str:
    """How to type a total so that it reads only one way. On two dice, 11 looks like two faces."""
    if formula.impossible(_digits(total), ""):
        return str(total)
    if formula.sides > 9:
        return "the faces, with a space between"
    higher = min(formula.sides, total - 1)
    return f"the faces, higher first, as in {higher}{total - higher}"
