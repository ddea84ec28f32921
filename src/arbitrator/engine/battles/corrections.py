"""Players putting a result right between themselves (C3): one proposes, and the others agree.

A game subclasses `Correction` to hold its kind of result, `CorrectionProposed` to store that, and
`AnswerCorrection` to act on it.
"""

from collections.abc import Iterable
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from ..actions import Action, Field
from ..commands import Command
from ..events import Event, Namer, Public
from ..limits import Name
from ..mappings import without
from ..refusal import Refusal
from ..seats import SeatId, Viewer
from ..state import Correction, S, State
from ..turn import Turn
from ..words import listed
from .results import Remark

C = TypeVar("C", bound=Correction)

LABEL: Final = "Propose a correction"
HINT: Final = "It applies once the other side agrees. No arbitrator is needed."
REASON: Final = Field("reason", "What was wrong?", example="The wrong winner is named")


class CorrectionProposed(Public[State], frozen=True):
    """It takes the place of any earlier proposal for the battle."""

    battle: str
    correction: Correction

    def apply(self, state: State) -> State:
        state = _with(state, self.battle, self.correction)
        return replace(state, corrections_proposed=self.correction.number)

    def describe(self, name: Namer) -> str:
        correction = self.correction
        proposed = f"{name(correction.by)} proposed a correction ({correction.reason}):"
        return " ".join((proposed, *correction.words))


class CorrectionAgreed(Public[State], frozen=True, tag="correction_agreed"):
    battle: str
    seat: SeatId

    def apply(self, state: State) -> State:
        correction = state.corrections[self.battle]
        others = tuple(seat for seat in correction.waiting_for if seat != self.seat)
        agreed = (*correction.agreed, self.seat)
        return _with(state, self.battle, replace(correction, waiting_for=others, agreed=agreed))

    def describe(self, name: Namer) -> str:
        return f"{name(self.seat)} agreed to the correction."


class CorrectionClosed(Public[State], frozen=True, tag="correction_closed"):
    battle: str
    why: str = ""

    def apply(self, state: State) -> State:
        return replace(state, corrections=without(state.corrections, self.battle))

    def describe(self, name: Namer) -> str:
        return self.why


EVENTS: Final[tuple[type[Event[Any]], ...]] = (CorrectionAgreed, CorrectionClosed)


def _with(state: State, battle: str, correction: Correction) -> State:
    return replace(state, corrections={**state.corrections, battle: correction})


def proposal(
    kind: type[C],
    turn: Turn[State],
    sides: Iterable[SeatId],
    reason: str,
    words: Iterable[str],
    **result: Any,
) -> C:
    """The mover's correction, with a game's own fields for its `result`."""
    return kind(
        number=turn.state.corrections_proposed + 1,
        by=turn.seat,
        reason=reason.strip(),
        words=tuple(words),
        waiting_for=_must_agree(turn.state, sides, turn.seat),
        agreed=(),
        **result,
    )


def _must_agree(state: State, sides: Iterable[SeatId], proposer: SeatId) -> tuple[SeatId, ...]:
    return tuple(seat for seat in sides if seat != proposer and not state.has_left(seat))


def _awaited(state: State, correction: Correction) -> tuple[SeatId, ...]:
    return _must_agree(state, correction.waiting_for, correction.by)


def _agreed_by_all_who_remain(state: State, correction: Correction) -> bool:
    """The last side that it waited for may have left the campaign."""
    return bool(correction.agreed) and not _awaited(state, correction)


def nobody_to_agree(state: State, sides: Iterable[SeatId], proposer: SeatId) -> Refusal | None:
    if not _must_agree(state, sides, proposer):
        return Refusal("nobody_to_agree", "No other side is left to agree. Dispute it instead.")
    return None


def as_dispute(correction: Correction) -> Remark:
    return Remark(correction.by, f"{correction.reason} (proposed: {' '.join(correction.words)})")


def close_proposal(turn: Turn[State], battle: str) -> None:
    """The battle's result has been amended, so a proposal about it has lapsed."""
    if battle in turn.state.corrections:
        turn.emit(CorrectionClosed(battle))


class AnswerCorrection(Command[S], frozen=True):
    """Another side agrees or disagrees, or the proposer takes it back."""

    during = ("running", "finished")

    battle: Name
    agree: bool
    correction: int | None = None
    """The proposal meant, so that a page left open cannot agree to a later one."""

    @classmethod
    def obstacle(cls, state: S, battle: str, correction: Any) -> str | None:
        """Why the correction takes the arbitrator after all, as when it touches other players."""
        raise NotImplementedError

    def correct(self, turn: Turn[S], correction: Any) -> None:
        """Amend the result, which closes the proposal."""
        raise NotImplementedError

    def refer(self, turn: Turn[S], correction: Any) -> None:
        """Put the result before the arbitrator, as a dispute."""
        raise NotImplementedError

    @classmethod
    def offers(cls, state: S, viewer: Viewer) -> Iterable[Action]:
        for battle, correction in state.corrections.items():
            fixed = {"battle": battle, "correction": correction.number}
            yes, no = {**fixed, "agree": True}, {**fixed, "agree": False}
            if viewer.seat == correction.by:
                if _agreed_by_all_who_remain(state, correction):
                    yield Action(cls, "optional", "Apply it: all who remain have agreed", yes)
                awaited = listed(map(state.name_of, _awaited(state, correction)))
                hint = f"It is waiting for {awaited}." if awaited else "Nobody is left to answer."
                yield Action(cls, "optional", "Take the correction back", no, hint=hint)
            elif viewer.seat in correction.waiting_for:
                hint = cls.obstacle(state, battle, correction) or ""
                yield Action(cls, "optional", "Agree to the correction", yes, hint=hint)
                yield Action(cls, "optional", "Disagree: the arbitrator will rule", no)

    def decide(self, turn: Turn[S]) -> None:
        correction, who = turn.state.corrections.get(self.battle), turn.state.name_of(turn.seat)
        if not correction or self.correction not in (None, correction.number):
            raise Refusal("stale", "That correction is no longer open. Look at the battle again.")
        if turn.seat == correction.by and not self.agree:
            turn.emit(CorrectionClosed(self.battle, f"{who} took their correction back."))
        elif turn.seat == correction.by and _agreed_by_all_who_remain(turn.state, correction):
            self._carry_out(turn, correction)
        elif turn.seat not in correction.waiting_for:
            raise Refusal("not_awaited", "That correction is not waiting for your answer.")
        elif self.agree:
            turn.emit(CorrectionAgreed(self.battle, turn.seat))
            if not _awaited(turn.state, turn.state.corrections[self.battle]):
                self._carry_out(turn, correction)
        else:
            turn.emit(CorrectionClosed(self.battle, f"{who} disagreed with the correction."))
            self.refer(turn, correction)

    def _carry_out(self, turn: Turn[S], correction: Correction) -> None:
        if obstacle := self.obstacle(turn.state, self.battle, correction):
            turn.emit(CorrectionClosed(self.battle, obstacle))
            self.refer(turn, correction)
        else:
            self.correct(turn, correction)
