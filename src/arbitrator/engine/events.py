"""Events: outcomes, in the past tense. They are the record, and are never decided again."""

from collections.abc import Callable, Collection
from enum import IntEnum
from types import ModuleType
from typing import Any, ClassVar, Generic

from msgspec import Struct, StructMeta

from .seats import SeatId
from .state import S, State
from .words import listed, snake_case

Namer = Callable[[SeatId], str]


class Undoable(IntEnum):
    """Who may take an event back. A command is as hard to undo as its hardest event."""

    ASIDE = 0
    """Not a move: it is never undone, and undo reaches past it."""
    FREELY = 1
    BY_ARBITRATOR = 2
    """Something was rolled or shown."""
    NEVER = 3


class _OwnTag(StructMeta):
    """Gives each event class its own tag. msgspec would let a subclass inherit its parent's."""

    def __new__(cls, *definition: Any, tag: Any = snake_case, **options: Any) -> Any:
        return super().__new__(cls, *definition, tag=tag, **options)


class Event(Struct, Generic[S], frozen=True, metaclass=_OwnTag):
    """The base of all events. Subclass `Public` or `Secret`: there is no default audience.

    Give it a `tag`, the name under which it is stored. With none, that follows the class's name.
    """

    undoable: ClassVar[Undoable] = Undoable.FREELY

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    def how_undoable(self) -> Undoable:
        """Who may undo this event. Override it where events of one type differ."""
        return self.undoable

    def audience(self) -> Collection[SeatId] | None:
        """The seats that may know of this, or None for everyone."""
        raise NotImplementedError

    def apply(self, state: S) -> S:
        """The next state. It never rolls, reads a table or checks legality."""
        return state

    def describe(self, name: Namer) -> str:
        """The log's sentence for the audience, or "" for bookkeeping."""
        raise NotImplementedError


class Public(Event[S], frozen=True):
    def audience(self) -> None:
        return None


class Secret(Event[S], frozen=True):
    """Known to one seat alone."""

    seat: SeatId

    def audience(self) -> Collection[SeatId]:
        return (self.seat,)


class DiceRolled(Public[State], frozen=True, tag="dice_rolled", omit_defaults=True):
    undoable = Undoable.BY_ARBITRATOR

    purpose: str
    seat: SeatId | None
    dice: str
    faces: tuple[int, ...]
    real: bool
    """Whether a player typed what real dice showed."""
    code: str = ""
    """Which roll it is, for a game that keeps rolls through an undo. `purpose` can be reworded."""
    typed_total: int | None = None
    """What real dice added up to, where that was typed in place of their faces."""

    def describe(self, name: Namer) -> str:
        whose = f" for {name(self.seat)}" if self.seat else ""
        kind = "real dice" if self.real else "the app"
        shown = listed(map(str, self.faces)) or f"a total of {self.typed_total}"
        return f"{self.purpose}{whose}: {shown} on {self.dice} ({kind})."


def events_in(*modules: ModuleType) -> tuple[type[Event[Any]], ...]:
    """Every event type that these modules define."""
    return tuple(
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Event)
        and value.__module__ == module.__name__
    )
