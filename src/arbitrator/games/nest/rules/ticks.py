"""Ticks that every phone shares: the blips that have been moved, and the last count at the nest.

A tick states its result, so sending it twice changes nothing, and it leaves the others alone.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from .control import AT_NEST, VALID, Unnamed, gangs_with_unnamed, named_choices, unnamed_label
from .fighters import off_table
from .rounds import RoundStep
from .state import FighterId, NestState
from .steps import Number, Step, Tick


class BlipTicked(Tick, frozen=True, tag="blip_ticked"):
    round: int
    blip: int
    moved: bool

    def apply(self, state: NestState) -> NestState:
        if state.phase != "end" or state.round != self.round:
            return state
        moved = state.moved | {self.blip} if self.moved else state.moved - {self.blip}
        return replace(state, moved=moved)


class FighterTicked(Tick, frozen=True, tag="fighter_ticked"):
    fighter: FighterId
    there: bool

    def apply(self, state: NestState) -> NestState:
        fighter = state.fighters.get(self.fighter)
        if state.phase != "tally" or not fighter or fighter.unnamed:
            return state
        return replace(state, fighter_ticks={**state.fighter_ticks, self.fighter: self.there})


class UnnamedCounted(Tick, frozen=True, tag="unnamed_counted"):
    gang: SeatId
    number: int

    def apply(self, state: NestState) -> NestState:
        if state.phase != "tally":
            return state
        return replace(state, unnamed_ticks={**state.unnamed_ticks, self.gang: self.number})


class TickBlip(RoundStep, frozen=True, kw_only=True):
    """Ticks or unticks a blip. Both offers list every blip, so two phones can send one tick."""

    phases = ("end",)
    tool = True

    blip: Number
    moved: bool = True

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if blips := [Choice(move.blip, f"Blip {move.blip}") for move in state.moves]:
            fields = [Field("blip", "Blip", blips, example=blips[0].value)]
            for moved, label in ((True, "Tick a blip as moved"), (False, "Untick a blip")):
                yield Action(cls, "tool", label, {"round": state.round, "moved": moved}, fields)

    def decide(self, turn: Turn[NestState]) -> None:
        state = turn.state
        ensure(self.too_late(state))
        if all(move.blip != self.blip for move in state.moves):
            raise Refusal("unknown_blip", f"Blip {self.blip} has no move in this End phase.")
        turn.emit(BlipTicked(state.round, self.blip, self.moved))


class TickFighter(Step, frozen=True):
    """Whether a fighter is at the nest, for the last count."""

    phases = ("tally",)
    tool = True

    fighter: FighterId
    there: bool = True

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if named := named_choices(state):
            fields = [Field("fighter", AT_NEST, named, example=named[0].value, hint=VALID)]
            for there, label in ((True, "Tick a fighter at the nest"), (False, "Untick a fighter")):
                yield Action(cls, "tool", label, {"there": there}, fields)

    def decide(self, turn: Turn[NestState]) -> None:
        fighter = turn.state.fighter(self.fighter)
        ensure(off_table(turn.state, fighter.gang))
        if fighter.unnamed:
            raise Refusal("unnamed", f"{fighter.name} is counted among the gang's unnamed.")
        turn.emit(FighterTicked(fighter.id, self.there))


class CountUnnamed(Step, frozen=True):
    """How many fighters a gang has at the nest besides those ticked, for the last count."""

    phases = ("tally",)
    tool = True

    gang: SeatId
    number: Unnamed

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        for gang in gangs_with_unnamed(state):
            number = Field("number", unnamed_label(state, gang), example=1)
            yield Action(cls, "tool", "Count unnamed fighters", {"gang": gang}, [number])

    def decide(self, turn: Turn[NestState]) -> None:
        ensure(off_table(turn.state, self.gang))
        turn.emit(UnnamedCounted(self.gang, self.number))
