"""A round: one reveal distance for the table (S4), then an End phase in which the blips move."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.dice import Faces, Formula
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.real_dice import RealDice, dice_field
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted

from .ending import PlayEnded
from .reveals import choice_pending
from .state import BlipMove, NestState
from .steps import EACH_FACE, OWN_DICE, Step, kind_of

REVEAL_DICE: Final = dice_field("dice", "Reveal distance (2D6)", "2D6", OWN_DICE)
_BLIP_DICE: Final = Field(
    "dice", "A D6 for each blip, lowest number first", hint=EACH_FACE, group=OWN_DICE
)
_CLOCK: Final = Formula(1, 12)


class RoundBegan(Public[NestState], frozen=True, tag="round_began"):
    round: int
    reveal_distance: int

    def apply(self, state: NestState) -> NestState:
        return replace(
            state,
            round=self.round,
            phase="action",
            reveal_distance=self.reveal_distance,
            moves=(),
            moved=frozenset(),
            gangs={id_: replace(gang, calls_time=False) for id_, gang in state.gangs.items()},
            monsters={
                id_: replace(monster, activated=False, charged=False, mover=None)
                for id_, monster in state.monsters.items()
            },
        )

    def describe(self, name: Namer) -> str:
        return f'Round {self.round} began. Blips are revealed within {self.reveal_distance}".'


class BlipsMoved(Public[NestState], frozen=True, tag="blips_moved"):
    round: int
    moves: tuple[BlipMove, ...]

    def apply(self, state: NestState) -> NestState:
        return replace(state, phase="end", moves=self.moves)

    def describe(self, name: Namer) -> str:
        moved = f", and {counted(len(self.moves), 'blip')} must move" if self.moves else ""
        return f"Round {self.round} reached its End phase{moved}."


def begin_round(turn: Turn[NestState], real: RealDice) -> None:
    distance = turn.roll("2D6", "Reveal distance", real=real, code="reveal_distance").total
    turn.emit(RoundBegan(turn.state.round + 1, distance))


def _move(turn: Turn[NestState], blip: int, real: Sequence[int]) -> BlipMove:
    """Roll one blip's move. The roll is coded by blip, so it is kept through an undo (S9)."""
    match turn.roll("D6", f"Blip {blip}", real=real, code=f"move:{blip}").total:
        case 1:
            return BlipMove(blip, 10, "towards")
        case 2 | 3:
            return BlipMove(blip, 5, "towards")
        case 4 | 5:
            clock = turn.roll(_CLOCK, f"Blip {blip} scatters", code=f"scatter:{blip}")
            return BlipMove(blip, 5, "scatter", clock.total)
        case _:
            return BlipMove(blip, 5, "chosen")


class RoundStep(Step, frozen=True):
    round: int | None = None
    """The round in which it was offered. A phone that has been asleep must not end a later one."""

    def too_late(self, state: NestState) -> Refusal | None:
        if self.round not in (None, state.round):
            return Refusal("stale", f"The game has moved on: this is round {state.round}.")
        return None

    def objection(self, state: NestState) -> Refusal | None:
        return self.too_late(state) or choice_pending(state)


class EndRound(RoundStep, frozen=True):
    phases = ("action",)
    rolls = True

    dice: Faces = ()

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if choice_pending(state):
            return
        kind, fixed = kind_of(cls, state, viewer), {"round": state.round}
        if state.cleared:
            yield Action(cls, kind, "End the game: the table is clear", fixed)
        else:
            # The terms ignore how many blips are left, so that a reveal does not change them.
            yield Action(cls, kind, "End phase", fixed, [_BLIP_DICE])

    def decide(self, turn: Turn[NestState]) -> None:
        blips = turn.state.blips
        ensure(self.objection(turn.state))
        if self.dice:
            ensure(Formula(len(blips), 6).impossible(self.dice, "Moving the blips"))
        moves = tuple(_move(turn, blip, self.dice[n : n + 1]) for n, blip in enumerate(blips))
        turn.emit(BlipsMoved(turn.state.round, moves))


class NextRound(RoundStep, frozen=True):
    phases = ("end",)
    rolls = True

    dice: RealDice = ()

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if choice_pending(state):
            return
        kind, fixed = kind_of(cls, state, viewer), {"round": state.round}
        if _last_round(state):
            yield Action(cls, kind, "End the game: that was the last round", fixed)
        else:
            yield Action(cls, kind, f"Start round {state.round + 1}", fixed, [REVEAL_DICE])

    def decide(self, turn: Turn[NestState]) -> None:
        ensure(self.objection(turn.state))
        if not _last_round(turn.state):
            begin_round(turn, self.dice)
        elif self.dice:
            raise Refusal("dice_not_needed", "That was the last round, so nothing is rolled.")
        else:
            turn.emit(PlayEnded("round_limit"))


def _last_round(state: NestState) -> bool:
    return state.settings.round_limit is not None and state.round >= state.settings.round_limit
