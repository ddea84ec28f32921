"""Reaching the nest and controlling it (S7)."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from .fighters import Deed, acting, enlist, fighter_choices, named, off_table
from .state import NEST_POINTS, Fighter, FighterId, NestState
from .steps import Step


class NestReached(Public[NestState], frozen=True, tag="nest_reached"):
    fighter: Fighter
    points: int

    def apply(self, state: NestState) -> NestState:
        state = state.with_gang(self.fighter.gang, reached_nest=True, nest_points=self.points)
        return replace(state, first_to_nest=state.first_to_nest or self.fighter.id)

    def describe(self, name: Namer) -> str:
        points = f": {self.points} points" if self.points else ", too late to score"
        return f"{named(self.fighter, name)} reached the nest{points}."


class NestCounted(Public[NestState], frozen=True, tag="nest_counted"):
    fighters: tuple[FighterId, ...]
    controller: SeatId | None

    def apply(self, state: NestState) -> NestState:
        return replace(state, at_nest=self.fighters)

    def describe(self, name: Namer) -> str:
        return f"{name(self.controller) if self.controller else 'Nobody'} controls the nest."


def _reach(turn: Turn[NestState], fighter: Fighter) -> None:
    too_late = turn.state.settings.first_gang_only and turn.state.first_to_nest
    turn.emit(NestReached(fighter, 0 if too_late else NEST_POINTS))


class ReachNest(Deed, frozen=True, kw_only=True):
    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if gangs := [gang for gang in state.present if not state.gangs[gang].reached_nest]:
            fields = cls.who_fields(state, viewer, gangs)
            yield Action(cls, "optional", "Reach the nest", fields=fields, hint='Within 3".')

    def decide(self, turn: Turn[NestState]) -> None:
        fighter = acting(turn, self.who, self.name)
        if turn.state.gangs[fighter.gang].reached_nest:
            gang = turn.state.name_of(fighter.gang)
            raise Refusal("already_reached", f"{gang} has already reached the nest.")
        _reach(turn, fighter)


class WithCount(Step, frozen=True):
    """A step that says which valid fighters are within 3" of the nest."""

    at_nest: Annotated[tuple[FighterId, ...], Meta(max_length=400)] | None = None
    """Left out, those of the last count."""
    unnamed: Mapping[SeatId, Annotated[int, Meta(ge=0, le=30)]] = {}
    """How many more each gang has there. They are given numbers."""

    @staticmethod
    def count_fields(state: NestState) -> list[Field]:
        if not state.present:
            return []
        choices, hint = fighter_choices(state, state.present), "Standing or Pinned, and not Broken."
        return [
            Field("at_nest", 'Within 3" of the nest', choices, list(state.at_nest), hint=hint),
            *(
                Field(f"unnamed.{gang}", state.name_of(gang), group="Others there, not yet named")
                for gang in state.present
            ),
        ]

    def count(self, turn: Turn[NestState]) -> None:
        listed = turn.state.at_nest if self.at_nest is None else dict.fromkeys(self.at_nest)
        there = [acting(turn, turn.state.fighter(fighter).id) for fighter in listed]
        for gang, number in self.unnamed.items():
            if number:
                ensure(off_table(turn.state, gang))
                there += [enlist(turn, gang) for _ in range(number)]
        ids = tuple(fighter.id for fighter in there)
        turn.emit(NestCounted(ids, replace(turn.state, at_nest=ids).controller))
        for fighter in there:  # Whoever is there has reached it, even if nobody said so.
            if not turn.state.gangs[fighter.gang].reached_nest:
                _reach(turn, fighter)


class CountNest(WithCount, frozen=True):
    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        yield Action(cls, "optional", "Count who holds the nest", fields=cls.count_fields(state))

    def decide(self, turn: Turn[NestState]) -> None:
        self.count(turn)
