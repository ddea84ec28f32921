"""The journal: one entry for each accepted command, newest first, only ever added to."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from typing import Any, Self

from msgspec import Struct
from rpds import HashTrieSet, List

from ..events import DiceRolled, Event, Namer, Public, Undoable
from ..seats import SeatId, Viewer
from ..state import State


class Entry(Struct, frozen=True):
    number: int
    at: datetime
    actor: Viewer
    events: tuple[Event[Any], ...]

    @property
    def undoable(self) -> Undoable:
        return max((event.how_undoable() for event in self.events), default=Undoable.ASIDE)

    def audience(self) -> Collection[SeatId] | None:
        """The seats that may know of any of it, or None for everyone."""
        seats: set[SeatId] = set()
        for event in self.events:
            audience = event.audience()
            if audience is None:
                return None
            seats.update(audience)
        return seats

    def seen_by(self, viewer: Viewer) -> list[Event[Any]]:
        return [
            event
            for event in self.events
            if (audience := event.audience()) is None or viewer.own_seat in audience
        ]


class Undone(Public[State], frozen=True, tag="undone"):
    """A marker: the state is folded again without entry `number`."""

    undoable = Undoable.ASIDE

    number: int
    by: SeatId | None
    what: str
    reason: str
    spare: tuple[DiceRolled, ...] = ()
    """Rolls that stand although their step does not. Repeating the step uses them again."""

    def describe(self, name: Namer) -> str:
        who = name(self.by) if self.by else "The arbitrator"
        return f"{who} undid “{self.what}”" + (f" Reason: {self.reason}" if self.reason else "")


def take_spare(
    spare: tuple[DiceRolled, ...], wanted: DiceRolled
) -> tuple[DiceRolled | None, tuple[DiceRolled, ...]]:
    """The first spare roll of the same kind as `wanted`, if there is one, and the others."""
    for place, roll in enumerate(spare):
        if _kind(roll) == _kind(wanted):
            return roll, spare[:place] + spare[place + 1 :]
    return None, spare


def _kind(roll: DiceRolled) -> tuple[str, SeatId | None, str]:
    return roll.code or roll.purpose, roll.seat, roll.dice


class Journal(Struct, frozen=True):
    entries: "List[Entry]" = List()
    undone: "HashTrieSet[int]" = HashTrieSet()
    events: int = 0
    public: int = 0
    private: Mapping[SeatId | None, int] = {}
    """How many entries each seat can see beyond the public ones."""
    spare: tuple[DiceRolled, ...] = ()
    """The rolls that undone steps left behind, in the order in which they were made."""

    def __len__(self) -> int:
        return len(self.entries)

    def add(self, entry: Entry) -> Self:
        undone, public, private, spare = self.undone, self.public, self.private, self.spare
        for event in entry.events:
            if type(event) is Undone:
                undone = undone.insert(event.number)
                spare = event.spare + spare
            elif spare and type(event) is DiceRolled:
                _, spare = take_spare(spare, event)
        if (audience := entry.audience()) is None:
            public += 1
        else:
            private = {**private, **{seat: private.get(seat, 0) + 1 for seat in audience}}
        events = self.events + len(entry.events)
        return type(self)(self.entries.push_front(entry), undone, events, public, private, spare)

    def version(self, viewer: Viewer) -> int:
        """How many entries this viewer can see. It does not move when only a secret does."""
        return self.public + self.private.get(viewer.own_seat, 0)

    def newest_first(self) -> Iterator[Entry]:
        # Iterating an rpds list is lazy, so reading the latest few costs only those few.
        return iter(self.entries)

    def standing(self) -> Iterator[Entry]:
        """The entries that have not been undone, newest first."""
        return (entry for entry in self.newest_first() if entry.number not in self.undone)

    def history(self) -> list[Entry]:
        """The entries that have not been undone, oldest first. The state is folded from these."""
        return list(self.standing())[::-1]
