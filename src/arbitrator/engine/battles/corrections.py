"""Players putting a result right between themselves (C3): one proposes, and the others agree."""

from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar, Final, Generic, TypeVar

from msgspec.structs import replace

from ..actions import Action, Field
from ..commands import Command
from ..events import Event, Namer, Public
from ..limits import Name
from ..mappings import without
from ..refusal import Refusal
from ..seats import SeatId, Viewer
from ..state import Correction, State
from ..turn import Turn
from ..words import listed
from .commands import AboutResult
from .reports import DisputeResult
from .results import Remark
from .state import B, G

C = TypeVar("C", bound=Correction)


class CorrectionProposed(Public[State], frozen=True):
    """It replaces any earlier proposal. A game subclasses it to store its own `Correction`."""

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


def close_proposal(turn: Turn[State], battle: str) -> None:
    """The battle's result has been amended, so a proposal about it has lapsed."""
    if battle in turn.state.corrections:
        turn.emit(CorrectionClosed(battle))


class ProposeCorrection(AboutResult[G, B], frozen=True):
    """A game adds fields for the result and a `reason`, and emits a `CorrectionProposed`."""

    @classmethod
    def correction_fields(cls, state: G, battle: B) -> list[Field]:
        raise NotImplementedError

    @classmethod
    def objection(cls, state: G, viewer: Viewer, battle: B) -> Refusal | None:
        if not _must_agree(state, battle.sides, viewer.mover):
            return Refusal("nobody_to_agree", "No other side is left to agree. Dispute it instead.")
        return None

    @classmethod
    def offers_for(cls, state: G, viewer: Viewer, battle: B) -> Iterable[Action]:
        reason = Field("reason", "What was wrong?", example="The wrong winner is named")
        fields = [*cls.correction_fields(state, battle), reason]
        hint = "It applies once the other side agrees. No arbitrator is needed."
        yield Action(cls, "tool", "Propose a correction", {"battle": battle.id}, fields, hint)


class AnswerCorrection(Command[G], Generic[G, B], frozen=True):
    """Another side agrees or disagrees, or the proposer takes it back."""

    during = ("running", "finished")
    dispute: ClassVar[type[DisputeResult[Any, Any]]] = DisputeResult
    """The game's own, whose event puts a correction before the arbitrator."""

    battle: Name
    agree: bool
    correction: int | None = None
    """The proposal meant, so that a page left open cannot agree to a later one."""

    def correct(self, turn: Turn[G], battle: B, correction: Any) -> None:
        """Amend the result, which closes the proposal."""
        raise NotImplementedError

    @classmethod
    def obstacle(cls, state: G, battle: B, correction: Any) -> str | None:
        """Why the correction takes the arbitrator after all, as when it touches other players."""
        return None

    @classmethod
    def warning(cls, state: G, battle: B) -> str:
        """What agreeing does that cannot be undone."""
        return ""

    @classmethod
    def offers(cls, state: G, viewer: Viewer) -> Iterable[Action]:
        for battle_id, correction in state.corrections.items():
            battle = state.battle(battle_id)
            fixed = {"battle": battle_id, "correction": correction.number}
            yes, no = {**fixed, "agree": True}, {**fixed, "agree": False}
            agree = partial(Action, cls, "optional", fixed=yes, warning=cls.warning(state, battle))
            if viewer.seat == correction.by:
                if _agreed_by_all_who_remain(state, correction):
                    yield agree("Apply it: all who remain have agreed")
                awaited = listed(map(state.name_of, _awaited(state, correction)))
                hint = f"It is waiting for {awaited}." if awaited else "Nobody is left to answer."
                yield Action(cls, "optional", "Take the correction back", no, hint=hint)
            elif viewer.seat in correction.waiting_for:
                hint = cls.obstacle(state, battle, correction) or ""
                yield agree("Agree to the correction", hint=hint)
                yield Action(cls, "optional", "Disagree: the arbitrator will rule", no)

    def decide(self, turn: Turn[G]) -> None:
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
            self._refer(turn, correction, f"{who} disagreed with the correction.")

    def _carry_out(self, turn: Turn[G], correction: Correction) -> None:
        battle = turn.state.battle(self.battle)
        if obstacle := self.obstacle(turn.state, battle, correction):
            self._refer(turn, correction, obstacle)
        else:
            self.correct(turn, battle, correction)

    def _refer(self, turn: Turn[G], correction: Correction, why: str) -> None:
        """Turn the proposal into a dispute, for the arbitrator to rule on."""
        turn.emit(CorrectionClosed(self.battle, why))
        text = f"{correction.reason} (proposed: {' '.join(correction.words)})"
        battle = turn.state.battle(self.battle)
        turn.emit(self.dispute.event(turn.state, battle, Remark(correction.by, text)))
