"""Reaching the nest and controlling it (S7)."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from .fighters import Deed, acting, enlist, fighter_choices, named, off_table
from .state import NEST_POINTS, Fighter, FighterId, HeadCount, NestState
from .steps import Step

AT_NEST: Final = 'Within 3" of the nest'
VALID: Final = "Standing or Pinned, and not Broken."
MOST_UNNAMED: Final = 30

Unnamed = Annotated[int, Meta(ge=0, le=MOST_UNNAMED)]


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
        return state.with_count(self.fighters)

    def describe(self, name: Namer) -> str:
        return who_controls(self.controller, name)


def who_controls(controller: SeatId | None, name: Namer) -> str:
    return f"{name(controller) if controller else 'Nobody'} controls the nest."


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


def _unnamed(turn: Turn[NestState], gang: SeatId, number: int) -> list[Fighter]:
    """That many of a gang's unnamed fighters. Those of earlier counts are used first."""
    ensure(off_table(turn.state, gang))
    known = [fighter for fighter in turn.state.crew(gang) if fighter.unnamed][:number]
    return known + [enlist(turn, gang, unnamed=True) for _ in range(number - len(known))]


def named_choices(state: NestState) -> list[Choice]:
    """The fighters who are counted by name."""
    unnamed = [fighter.id for fighter in state.fighters.values() if fighter.unnamed]
    return [c for c in fighter_choices(state, state.present) if c.value not in unnamed]


def gangs_with_unnamed(state: NestState) -> list[SeatId]:
    """The gangs to ask for a number. A crew from a campaign's list has all its names."""
    counted = state.head_count.unnamed
    listed = {fighter.gang for fighter in state.fighters.values() if fighter.listed_as}
    return [gang for gang in state.present if gang in counted or gang not in listed]


def unnamed_label(state: NestState, gang: SeatId) -> str:
    return f"{state.name_of(gang)}: others there, not named"


def _unnamed_fields(state: NestState) -> Iterator[Field]:
    counted, gangs = state.head_count.unnamed, gangs_with_unnamed(state)
    for gang in gangs:
        if gang in counted:
            yield Field(f"unnamed.{gang}", unnamed_label(state, gang), default=counted[gang])
    for gang in gangs:
        if gang not in counted:
            yield Field(f"unnamed.{gang}", state.name_of(gang), group="Others there, not yet named")


class WithCount(Step, frozen=True):
    """A step that says which valid fighters are within 3" of the nest."""

    at_nest: Annotated[tuple[FighterId, ...], Meta(max_length=400)] | None = None
    """The named fighters there. By default, those of the current count."""
    unnamed: Mapping[SeatId, Unnamed] = {}
    """How many each gang has there besides. They take the place of the last count's unnamed."""

    def _head_count(self, state: NestState) -> HeadCount:
        if self.at_nest is not None:
            return HeadCount(tuple(dict.fromkeys(self.at_nest)), self.unnamed)
        standing = state.head_count
        return HeadCount(standing.named, {**standing.unnamed, **self.unnamed})

    def count(self, turn: Turn[NestState]) -> None:
        state = turn.state
        count = self._head_count(state)
        there = [acting(turn, state.fighter(each).id) for each in count.named]
        for gang, number in count.unnamed.items():
            if number:
                there += _unnamed(turn, gang, number)
        ids = tuple(fighter.id for fighter in there)
        turn.emit(NestCounted(ids, turn.state.with_count(ids).controller))
        for fighter in there:  # Whoever is there has reached it, even if nobody said so.
            if not turn.state.gangs[fighter.gang].reached_nest:
                _reach(turn, fighter)


class CountNest(WithCount, frozen=True):
    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        ticked = list(state.head_count.named)
        named = Field("at_nest", AT_NEST, named_choices(state), ticked, hint=VALID)
        fields = [named, *_unnamed_fields(state)]
        yield Action(cls, "optional", "Count who holds the nest", fields=fields)

    def decide(self, turn: Turn[NestState]) -> None:
        self.count(turn)
