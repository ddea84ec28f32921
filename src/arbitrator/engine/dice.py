"""Dice as the rulebooks write them, and the source of chance that is handed to the engine."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Annotated, Final, Self, TypeVar

from msgspec import Meta, Struct

from .limits import MAX_NAME
from .refusal import Refusal
from .words import counted

T = TypeVar("T")

MAX_DICE: Final = 250

Faces = Annotated[tuple[int, ...], Meta(max_length=MAX_DICE, extra_json_schema={"format": "dice"})]
"""What real dice showed, where their total would mean nothing. See also `real_dice.RealDice`."""

_NOTATION = re.compile(
    r"(?P<constant>\d{1,6})"
    r"|(?P<count>[1-9]\d{0,2})?D(?P<sides>[2-9])(?:[×X*](?P<times>\d{1,4}))?(?:\+(?P<plus>\d{1,6}))?"
)


class Dice:
    """Chance. Live play hands in `SystemRandom`; bots and tests hand in a seeded `Random`."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def face(self, sides: int) -> int:
        return self._random.randrange(sides) + 1

    def pick(self, items: Sequence[T]) -> T:
        return self._random.choice(items)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self._random.sample(items, len(items))


class Formula(Struct, frozen=True):
    """A number of like dice, summed, multiplied and added to.

    >>> Formula.parse("2D6×5").total([3, 4])
    35
    """

    count: int
    sides: int
    times: int = 1
    plus: int = 0

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(notation: str) -> "Formula":
        short = len(notation) <= MAX_NAME  # Whatever is accepted stays in the cache.
        if not (match := short and _NOTATION.fullmatch(notation.upper().replace(" ", ""))):
            raise ValueError(
                f"“{notation[:MAX_NAME]}” is not a dice roll such as 2D6×10, D3+1 or 2"
            )
        if match["constant"]:
            return Formula(0, 0, plus=int(match["constant"]))
        count, times, plus = match["count"] or 1, match["times"] or 1, match["plus"] or 0
        return Formula(int(count), int(match["sides"]), int(times), int(plus))

    @lru_cache(maxsize=1024)  # noqa: B019 - a formula is a small value, and the cache is bounded
    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        count = self.count if self.count > 1 else ""
        times = f"×{self.times}" if self.times != 1 else ""
        return f"{count}D{self.sides}{times}{f'+{self.plus}' if self.plus else ''}"

    def repeated(self, repeats: int) -> Self:
        """The roll made once for each of several things, as one handful of dice."""
        return type(self)(self.count * repeats, self.sides, self.times, self.plus * repeats)

    @property
    def totals(self) -> range:
        """What the dice can add up to, before they are multiplied or added to."""
        return range(self.count, self.count * self.sides + 1)

    def result(self, dice_total: int) -> int:
        return dice_total * self.times + self.plus

    def total(self, faces: Sequence[int]) -> int:
        return self.result(sum(faces))

    def showing(self, faces: Sequence[int]) -> "Roll":
        return Roll(self, tuple(faces), self.total(faces))

    def impossible(self, faces: Sequence[int], purpose: str) -> Refusal | None:
        """Why these dice cannot have shown these faces."""
        if len(faces) != self.count:
            needed = counted(self.count, "die", "dice")
            advice = "Give one face for each die." if self.count else "Leave the dice empty."
            return Refusal("wrong_dice", f"{purpose} takes {needed}, not {len(faces)}. {advice}")
        for face in faces:
            if not 1 <= face <= self.sides:
                return Refusal("impossible_face", f"{purpose}: a D{self.sides} has no {face}.")
        return None


class Roll(Struct, frozen=True):
    formula: Formula
    faces: tuple[int, ...]
    total: int
    typed_total: int | None = None
    """What real dice added up to, where that was typed in place of their faces."""

    @property
    def double(self) -> bool:
        return len(set(self.faces)) < len(self.faces)
