"""Monsters in play: who moves them (S8), their wounds and their deaths."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Final, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, seat_choices
from arbitrator.engine.dice import Formula
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.mappings import without
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted

from .fighters import Deed, acting, named, off_table
from .state import Beast, Fighter, Kill, NestState
from .steps import Number, Step, kind_of

T = TypeVar("T")

NOBODY: Final = "nobody"
BEHAVIOUR: Final = (
    "It charges the closest fighter if it can, or else makes a full move towards them, using cover."
)


class MonsterActivated(Public[NestState], frozen=True, tag="monster_activated"):
    monster: int
    title: str
    mover: SeatId | None
    freely: bool

    def apply(self, state: NestState) -> NestState:
        return state.with_monster(self.monster, activated=True, mover=self.mover)

    def describe(self, name: Namer) -> str:
        if self.freely:
            return f"The arbitrator plays {self.title}."
        who = f"{name(self.mover)} moves {self.title}" if self.mover else f"{self.title} activates"
        return f"{who}. {BEHAVIOUR}"


class MonsterWounded(Public[NestState], frozen=True, tag="monster_wounded"):
    monster: int
    title: str
    wounds: int
    """Those that it has left."""

    def apply(self, state: NestState) -> NestState:
        return state.with_monster(self.monster, wounds=self.wounds)

    def describe(self, name: Namer) -> str:
        return f"{self.title} has {counted(self.wounds, 'wound')} left."


class MonsterKilled(Public[NestState], frozen=True, tag="monster_killed"):
    monster: int
    kill: Kill
    killer: Fighter | None

    def apply(self, state: NestState) -> NestState:
        monsters = without(state.monsters, self.monster)
        kill = replace(self.kill, monster=self.monster)
        return replace(state, monsters=monsters, kills=(*state.kills, kill))

    def describe(self, name: Namer) -> str:
        title = f"{self.kill.name} ({self.monster})"
        if not self.killer:
            return f"{title} died, with no killer."
        return f"{named(self.killer, name)} killed {title}: {counted(self.kill.points, 'point')}."


def _which(monsters: Sequence[Beast]) -> Field:
    choices = [Choice(monster.id, monster.title) for monster in monsters]
    return Field("monster", "Monster", choices, example=monsters[0].id)


def _at_random(turn: Turn[NestState], options: Sequence[T], purpose: str, code: str) -> T:
    """Pick one of the options by a die roll, so that the log shows it and undo cannot change it."""
    if len(options) == 1:
        return options[0]
    return options[turn.roll(Formula(1, len(options)), purpose, code=code).total - 1]


def needs_nearest(state: NestState) -> bool:
    """Whether it matters whose fighter is nearest: another player then moves the monster."""
    return len(state.present) > 1 and not state.settings.arbitrator_plays_monsters


class ActivateMonster(Step, frozen=True):
    phases = ("action",)
    rolls = True

    monster: Number
    nearest: SeatId | None = None
    """The gang whose fighter is nearest to it."""

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if ready := _ready(state):
            fields = [_which(ready)]
            if needs_nearest(state):
                gangs = seat_choices(state, state.present)
                fields.append(Field("nearest", "Nearest fighter", gangs, example=gangs[0].value))
            hint = "The monster nearest to a fighter goes first."
            yield Action(cls, "optional", "Activate a monster", fields=fields, hint=hint)

    def decide(self, turn: Turn[NestState]) -> None:
        state, monster = turn.state, turn.state.monster(self.monster)
        if monster.activated:
            raise Refusal("activated", f"{monster.title} has already activated in this round.")
        mover = None
        if needs_nearest(state):
            if not self.nearest:
                raise Refusal("nearest_needed", "Say whose fighter is nearest to it.")
            ensure(off_table(state, self.nearest))
            others = [gang for gang in state.present if gang != self.nearest]
            mover = _at_random(turn, others, "Who moves the monster", "mover")
        freely = state.settings.arbitrator_plays_monsters
        turn.emit(MonsterActivated(monster.id, monster.title, mover, freely))


class TieBroken(Public[NestState], frozen=True, tag="tie_broken"):
    title: str

    def describe(self, name: Namer) -> str:
        return f"Of the monsters equally near, {self.title} goes first."


class BreakTie(Step, frozen=True):
    phases = ("action",)
    rolls = True

    monsters: Annotated[tuple[Number, ...], Meta(max_length=250)]

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if len(ready := _ready(state)) > 1:
            choices, example = _which(ready).choices, [monster.id for monster in ready[:2]]
            field = Field("monsters", "Monsters equally near a fighter", choices, example=example)
            yield Action(cls, "optional", "Pick which goes first", fields=[field])

    def decide(self, turn: Turn[NestState]) -> None:
        tied = [turn.state.monster(monster) for monster in sorted(set(self.monsters))]
        if len(tied) < 2:
            raise Refusal("no_tie", "A tie takes at least two monsters.")
        first = _at_random(turn, tied, "Which monster goes first", "first_monster")
        turn.emit(TieBroken(first.title))


def _ready(state: NestState) -> list[Beast]:
    return [monster for monster in state.monsters.values() if not monster.activated]


class WoundMonster(Step, frozen=True):
    """Takes or gives back wounds. At none the monster still lives: the Injury dice decide."""

    repeatable = True
    timeless = True

    monster: Number
    wounds: Annotated[int, Meta(ge=-30, le=30)] = 1

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        monsters = state.monsters.values()
        for wounds, label, able in (
            (1, "Wound a monster", [m for m in monsters if m.wounds]),
            (-1, "Give a wound back", [m for m in monsters if m.wounds < m.card.profile.wounds]),
        ):
            if able:
                yield Action(cls, "optional", label, {"wounds": wounds}, [_which(able)])

    def decide(self, turn: Turn[NestState]) -> None:
        monster = turn.state.monster(self.monster)
        left = min(max(monster.wounds - self.wounds, 0), monster.card.profile.wounds)
        if left == monster.wounds:
            raise Refusal("no_change", f"{monster.title} still has {counted(left, 'wound')} left.")
        turn.emit(MonsterWounded(monster.id, monster.title, left))


class KillMonster(Deed, frozen=True, kw_only=True):
    """Records a kill. `who` may be `nobody`, as after a fall (S11)."""

    monster: Number

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if monsters := list(state.monsters.values()):
            who = cls.who_fields(state, viewer, state.present, Choice(NOBODY, "No killer"))
            kind = kind_of(cls, state, viewer)
            yield Action(cls, kind, "Kill a monster", fields=[_which(monsters), *who])

    def decide(self, turn: Turn[NestState]) -> None:
        monster = turn.state.monster(self.monster)
        killer = None if self.who == NOBODY else acting(turn, self.who, self.name)
        gang, fighter = (killer.gang, killer.id) if killer else (None, None)
        card = monster.card
        kill = Kill(card.name, card.size, monster.points, card.bounty, gang, fighter)
        turn.emit(MonsterKilled(monster.id, kill, killer))
