"""The terms in which any game states a battle's result."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Final

from msgspec import Meta, Struct

from ..seats import SeatId

DRAW: Final = "draw"
CONFIRM: Final = "confirm"
VOID: Final = "void"
FORFEIT: Final = "forfeit:"
"""It is followed by the id of the seat that failed to play."""

ConfirmResults = Annotated[bool, Meta(title="Results wait for an opponent's confirmation")]


class Remark(Struct, frozen=True):
    """A player's own words: a dispute, a story or a proposal."""

    by: SeatId
    text: str


class BattleSummary(Struct, frozen=True, kw_only=True):
    """One battle of any game, for pages and exports that know nothing of that game."""

    id: str
    round: int
    title: str
    """As a heading."""
    stage: str
    """The game's own name for it, such as `reported` or `called_off`."""
    sides: Sequence[SeatId]
    kind: str = ""
    scenario: str = ""
    stake: str = ""
    winners: Sequence[SeatId] = ()
    draw: bool = False
    result: str = ""
    """A sentence, once a result has been reported."""
    dispute: Remark | None = None
    stories: Mapping[SeatId, str] = {}

    @property
    def status(self) -> str:
        return "drawn" if self.draw else self.stage.replace("_", " ")
