"""Reaching the nest and controlling it (S7)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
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


def _unnamed(turn: Turn[NestState], gang: SeatId, number: int) -> list[Fighter]:
    """That many of a gang's unnamed fighters. Those of earlier counts are used first."""
    ensure(off_table(turn.state, gang))
    known = [fighter for fighter in turn.state.crew(gang) if fighter.unnamed][:number]
    return known + [enlist(turn, gang, unnamed=True) for _ in range(number - len(known))]


def _unnamed_fields(state: NestState) -> Iterator[Field]:
    """A crew that came from a campaign's list has all its names, so it is not asked for more."""
    there = (state.fighters[fighter] for fighter in state.at_nest)
    counted = Counter(fighter.gang for fighter in there if fighter.unnamed)
    for gang in state.present:
        label = f"{state.name_of(gang)}: others there, not named"
        if counted[gang]:
            yield Field(f"unnamed.{gang}", label, default=counted[gang])
    for gang in state.present:
        if not counted[gang] and not any(fighter.listed_as for fighter in state.crew(gang)):
            yield Field(f"unnamed.{gang}", state.name_of(gang), group="Others there, not yet named")


class WithCount(Step, frozen=True):
    """A step that says which valid fighters are within 3" of the nest."""

    at_nest: Annotated[tuple[FighterId, ...], Meta(max_length=400)] | None = None
    """Left out, those of the last count."""
    unnamed: Mapping[SeatId, Annotated[int, Meta(ge=0, le=30)]] = {}
    """How many each gang has there besides. They take the place of the last count's unnamed."""

    @staticmethod
    def count_fields(state: NestState) -> list[Field]:
        if not state.present:
            return []
        unnamed = [fighter.id for fighter in state.fighters.values() if fighter.unnamed]
        choices = [c for c in fighter_choices(state, state.present) if c.value not in unnamed]
        ticked = [fighter for fighter in state.at_nest if fighter not in unnamed]
        hint = "Standing or Pinned, and not Broken."
        ticks = Field("at_nest", 'Within 3" of the nest', choices, ticked, hint=hint)
        return [ticks, *_unnamed_fields(state)]

    def count(self, turn: Turn[NestState]) -> None:
        state = turn.state
        if self.at_nest is None:
            last = (state.fighters[fighter] for fighter in state.at_nest)
            there = [each for each in last if not (each.unnamed and each.gang in self.unnamed)]
        else:
            there = [acting(turn, state.fighter(each).id) for each in dict.fromkeys(self.at_nest)]
        for gang, number in self.unnamed.items():
            if number:
                there += _unnamed(turn, gang, number)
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
