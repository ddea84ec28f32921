"""Bringing a gang up to date from the list that its player keeps elsewhere (N1)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from arbitrator.engine.actions import Action
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Figure, Label, Name
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted, listed

from .fighters import MAX_FIGHTERS, next_id, too_many, with_fighters
from .gang import Condition, Fighter, Gang
from .gangs import FiguresEntered, described
from .ledger import floor
from .state import NecromundaState

_FIGURES: Final = ("rating", "credits", "wealth", "reputation")


class FightersImported(Public[NecromundaState], frozen=True, tag="fighters_imported"):
    gang: SeatId
    fighters: tuple[Fighter, ...]
    """The whole list."""
    added: tuple[str, ...]
    dropped: tuple[str, ...]

    def apply(self, state: NecromundaState) -> NecromundaState:
        return with_fighters(state, self.gang, self.fighters)

    def describe(self, name: Namer) -> str:
        added = f" New: {listed(self.added)}." if self.added else ""
        dropped = f" Gone: {listed(self.dropped)}." if self.dropped else ""
        size = counted(len(self.fighters), "fighter")
        return f"{name(self.gang)} imported their list, which has {size}.{added}{dropped}"


class OutsideFighter(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    """The other tool's, which stays the same from one export to the next."""
    name: Name
    role: Label = ""
    cost: Figure = 0
    xp: Figure = 0
    condition: Condition = "ready"


class ImportGang(Command[NecromundaState], frozen=True):
    """Whatever is left out stays as it is. Fighters who were listed by hand are never dropped."""

    during = ("setup", "running")
    tool = True

    rating: Figure | None = None
    credits: Figure | None = None
    wealth: Figure | None = None
    reputation: Figure | None = None
    faction: Label | None = None
    outlaw: bool | None = None
    fighters: Annotated[tuple[OutsideFighter, ...], Meta(max_length=MAX_FIGHTERS)] | None = None

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        """Its body comes from a file, so there is no form to offer."""
        return ()

    def decide(self, turn: Turn[NecromundaState]) -> None:
        self._describe(turn)  # First, as it can change the bonuses that a Reputation includes.
        given = {key: value for key in _FIGURES if (value := getattr(self, key)) is not None}
        if given:
            figures = {key: max(value, floor(key)) for key, value in given.items()}
            turn.emit(FiguresEntered(turn.seat, figures))
        if self.fighters is not None:
            turn.emit(_merged(turn.state, turn.state.gangs[turn.seat], self.fighters))
        if not turn.events:
            raise Refusal("no_change", "There is nothing to import.")

    def _describe(self, turn: Turn[NecromundaState]) -> None:
        was = described(turn.state, turn.seat)
        faction = (self.faction or "").strip() or was.faction
        outlaw = was.outlaw if self.outlaw is None else self.outlaw
        if (now := replace(was, faction=faction, outlaw=outlaw)) != was:
            turn.emit(now)


def _merged(
    state: NecromundaState, gang: Gang, theirs: Sequence[OutsideFighter]
) -> FightersImported:
    if len({fighter.id for fighter in theirs}) < len(theirs):
        raise Refusal("duplicate_fighter", "Two fighters in the list have the same id.")
    held = {c.name.casefold() for c in state.captives.values() if c.owner == gang.id}
    ids, fighters, added = count(next_id(gang)), {}, []
    for new, old in _paired(gang, theirs):
        name = new.name.strip()
        # The other tool does not know that a fighter is held captive here.
        captured = (old.name if old else name).casefold() in held and new.condition != "dead"
        condition: Condition = "captured" if captured else new.condition
        own_id = old.id if old else str(next(ids))
        fighters[own_id] = Fighter(
            own_id, name, new.role.strip(), new.cost, new.xp, condition, new.id
        )
        added += [] if old else [name]
    rest = [fighter for fighter in gang.fighters if fighter.id not in fighters]
    merged = (*fighters.values(), *(fighter for fighter in rest if not fighter.outside_id))
    ensure(too_many(len(merged)))
    dropped = tuple(fighter.name for fighter in rest if fighter.outside_id)
    return FightersImported(gang.id, merged, tuple(added), dropped)


def _paired(
    gang: Gang, theirs: Sequence[OutsideFighter]
) -> Iterator[tuple[OutsideFighter, Fighter | None]]:
    """Each with the fighter imported under that id, or else a namesake listed by hand."""
    imported = {f.outside_id: f for f in gang.fighters if f.outside_id}
    by_hand = {f.name.casefold(): f for f in gang.fighters if not f.outside_id}
    for new in theirs:
        yield new, imported.get(new.id) or by_hand.pop(new.name.strip().casefold(), None)
