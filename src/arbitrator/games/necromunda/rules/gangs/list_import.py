"""Bringing a gang up to date from the list that its player keeps elsewhere (N1)."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Final, Literal, cast

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import MAX_FIGHTERS, Figure, Label
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted, listed

from ..state import NecromundaState
from ..views import NecromundaView
from .fighters import too_many, with_fighters
from .figures import enter
from .founding import described
from .gang import Fighter
from .imported_list import GangList, OutsideFighter
from .ledger import floor
from .list_merge import Conflict, Merge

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


class ListRemembered(Public[NecromundaState], frozen=True, tag="list_remembered"):
    """The file as it was, against which the next import is merged."""

    gang: SeatId
    file: GangList

    def apply(self, state: NecromundaState) -> NecromundaState:
        file = self.file.after(state.imported.get(self.gang, GangList()))
        return replace(state, imported={**state.imported, self.gang: file})

    def describe(self, name: Namer) -> str:
        return ""


class ConflictSettled(Public[NecromundaState], frozen=True, tag="import_conflict_settled"):
    conflict: Conflict
    kept: bool

    def describe(self, name: Namer) -> str:
        conflict = self.conflict
        both = f"{conflict.file} in the file, but {conflict.campaign} here"
        choice = "The campaign's stays." if self.kept else "The file's is taken."
        return f"{conflict.what}: {both}. {choice}"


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
    answers: Mapping[str, Literal["campaign", "file"]] | None = None
    """Whose value to take in each conflict, by its key. Left out, it is always the file's."""
    shown: Mapping[str, str] = {}
    """The campaign's value in each, as it was shown. An answer holds only while that does."""

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        """Its body comes from a file, so there is no form to offer."""
        return ()

    def file(self) -> GangList:
        given = {key: value for key in _FIGURES if (value := getattr(self, key)) is not None}
        figures = {key: max(value, floor(key)) for key, value in given.items()}
        return GangList(figures, (self.faction or "").strip() or None, self.outlaw, self.fighters)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        file, answers = self.file(), self.answers or {}
        ensure(_unusable(file))
        keep = [key for key, answer in answers.items() if answer == "campaign"]
        view = cast("NecromundaView", turn.rules.view(turn.state, turn.actor))
        merge = Merge(view.recorded(turn.seat), file, keep)
        ensure(too_many(len(merge.fighters)) or self._unanswered(merge))
        # The House comes first, as it can change the bonuses that a Reputation includes.
        was = described(turn.state, turn.seat)
        if (now := replace(was, faction=merge.faction, outlaw=merge.outlaw)) != was:
            turn.emit(now)
        if merge.figures:
            enter(turn, turn.seat, merge.figures)
        if file.fighters is not None:
            added, dropped = tuple(merge.added), tuple(merge.dropped)
            turn.emit(FightersImported(turn.seat, merge.fighters, added, dropped))
        for conflict in merge.conflicts:
            turn.emit(ConflictSettled(conflict, conflict.key in keep))
        turn.emit(ListRemembered(turn.seat, file))

    def _unanswered(self, merge: Merge) -> Refusal | None:
        for conflict in merge.conflicts:
            changed = self.shown.get(conflict.key, conflict.campaign) != conflict.campaign
            if self.answers is not None and (changed or conflict.key not in self.answers):
                why = f"{conflict.what} has changed both here and in the file. Choose one."
                return Refusal("conflict", why)
        return None


def _unusable(file: GangList) -> Refusal | None:
    if file == GangList():
        return Refusal("no_change", "There is nothing to import.")
    if file.fighters and len({fighter.id for fighter in file.fighters}) < len(file.fighters):
        return Refusal("duplicate_fighter", "Two fighters in the list have the same id.")
    return None
