"""What holds for a battle's result in any game: who confirms or disputes it (C3), and how the
arbitrator ends a battle that has none (C7). A game keeps its own battles and their events."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Final

from msgspec import Meta, Struct

from ..actions import Choice
from ..refusal import Refusal
from ..seats import SeatId, Viewer

DRAW: Final = "draw"
VOID: Final = "void"
FORFEIT: Final = "forfeit:"
"""It is followed by the id of the seat that failed to play."""

ConfirmResults = Annotated[bool, Meta(title="Results wait for an opponent's confirmation")]

STAGE_NEWS: Final[Mapping[str, str]] = {
    "reported": "has been reported, and the result waits for confirmation",
    "fought": "has already been reported. If it is wrong, propose a correction or dispute it",
    "forfeited": "was forfeited",
    "void": "is void",
}
"""What to say of a battle when a move comes too late for it. A game adds its other stages."""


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


def own_report(viewer: Viewer, reporter: SeatId | None) -> Refusal | None:
    """Nobody confirms what they reported themselves."""
    if viewer.seat and viewer.seat == reporter:
        return Refusal(
            "own_report", "That is your own report, so it is for another side to confirm."
        )
    return None


def reported_again(shown: object, standing: object) -> Refusal | None:
    """A confirmation names the report that it was offered for. A program need not."""
    if shown not in (None, standing):
        return Refusal("stale", "The result has been reported again since. Look at it first.")
    return None


def dispute_words(viewer: Viewer, stage: str, reporter: SeatId | None) -> tuple[str, str]:
    """The label and the hint for disputing a result."""
    if stage != "reported":
        return "Dispute the result", "This flags it for the arbitrator."
    label = "Take your report back" if viewer.seat == reporter else "Dispute the result"
    return label, "Nothing is paid, and either side can then report it again."


def already_disputed(stage: str, dispute: Remark | None) -> Refusal | None:
    """A disputed claim is simply reported afresh, so only a result that counts stays disputed."""
    if dispute and stage == "fought":
        return Refusal("already_disputed", "The result is already before the arbitrator.")
    return None


def not_disputed(dispute: Remark | None) -> Refusal | None:
    return None if dispute else Refusal("not_disputed", "That battle has no disputed result.")


def unknown_ending(endings: Iterable[Choice], how: str, title: str) -> Refusal | None:
    values = [str(ending.value) for ending in endings]
    if how not in values:
        return Refusal("unknown_ending", f"For {title}, choose one of: {', '.join(values)}.")
    return None
