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
D66: Final = 66
"""As a number of sides, it stands for two D6 that are read as tens and units."""

Faces = Annotated[tuple[int, ...], Meta(max_length=MAX_DICE, extra_json_schema={"format": "dice"})]
"""What real dice showed, where their total would mean nothing. A form takes each digit for one
face, so dice with more than nine sides need `real_dice.RealDice`."""

_NOTATION = re.compile(
    r"(?P<constant>\d{1,6})"
    r"|(?P<count>[1-9]\d{0,2})?D(?P<sides>66|20|1\d|[2-9])"
    r"(?:[×X*](?P<times>\d{1,4}))?(?:\+(?P<plus>\d{1,6}))?"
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
    >>> Formula.parse("D66").total([4, 2])
    42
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

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        count = self.count if self.count > 1 else ""
        times = f"×{self.times}" if self.times != 1 else ""
        plus = f"+{self.plus}" if self.plus else ""
        return f"{count}D{self.sides}{times}{plus}"

    def repeated(self, repeats: int) -> Self:
        """The roll made once for each of several things, as one handful of dice."""
        return type(self)(self.count * repeats, self.sides, self.times, self.plus * repeats)

    @property
    def die_sides(self) -> int:
        """The sides of the dice that are thrown."""
        return 6 if self.sides == D66 else self.sides

    @property
    def dice_thrown(self) -> int:
        return 2 * self.count if self.sides == D66 else self.count

    @property
    def totals(self) -> Sequence[int]:
        """What the dice can add up to, before they are multiplied or added to."""
        if self.sides != D66:
            return range(self.count, self.count * self.sides + 1)
        span = range(11 * self.count, 66 * self.count + 1)
        # One alone has gaps, as from 16 to 21. The units of several fill them.
        return [total for total in span if 1 <= total % 10 <= 6] if self.count == 1 else span

    def dice_total(self, faces: Sequence[int]) -> int:
        return 10 * sum(faces[::2]) + sum(faces[1::2]) if self.sides == D66 else sum(faces)

    def result(self, dice_total: int) -> int:
        return dice_total * self.times + self.plus

    def total(self, faces: Sequence[int]) -> int:
        return self.result(self.dice_total(faces))

    def showing(self, faces: Sequence[int]) -> "Roll":
        return Roll(self, tuple(faces), self.total(faces))

    def impossible(self, faces: Sequence[int], purpose: str) -> Refusal | None:
        """Why these dice cannot have shown these faces."""
        if len(faces) != self.dice_thrown:
            needed = counted(self.dice_thrown, "die", "dice")
            advice = "Give one face for each die." if self.count else "Leave the dice empty."
            return Refusal("wrong_dice", f"{purpose} takes {needed}, not {len(faces)}. {advice}")
        for face in faces:
            if not 1 <= face <= self.die_sides:
                return Refusal("impossible_face", f"{purpose}: a D{self.die_sides} has no {face}.")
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
