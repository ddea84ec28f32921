"""A gang's list of fighters. It is optional: nothing ever demands one (N1)."""

from collections.abc import Iterable
from typing import Any, Final, get_args

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import unused_name
from arbitrator.engine.limits import MAX_FIGHTERS, Figure, Label, Name
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..state import NecromundaState
from .gang import Condition, Fighter, Gang

_CONDITIONS: Final = [Choice(name, name.capitalize()) for name in get_args(Condition)]


class FighterListed(Public[NecromundaState], frozen=True, tag="fighter_listed"):
    """A fighter is added, or replaces the one with the same id."""

    gang: SeatId
    fighter: Fighter
    quietly: bool = False

    def apply(self, state: NecromundaState) -> NecromundaState:
        listed = {f.id: f for f in (*state.gangs[self.gang].fighters, self.fighter)}
        return with_fighters(state, self.gang, tuple(listed.values()))

    def describe(self, name: Namer) -> str:
        fighter = self.fighter
        details = f"{fighter.cost} credits, {fighter.xp} XP, {fighter.condition}"
        return "" if self.quietly else f"{name(self.gang)} listed {fighter.name} ({details})."


class FighterStruckOff(Public[NecromundaState], frozen=True, tag="fighter_struck_off"):
    gang: SeatId
    fighter: Fighter

    def apply(self, state: NecromundaState) -> NecromundaState:
        rest = tuple(f for f in state.gangs[self.gang].fighters if f.id != self.fighter.id)
        return state.with_gang(self.gang, fighters=rest)

    def describe(self, name: Namer) -> str:
        return f"{name(self.gang)} struck {self.fighter.name} off their list."


class ListFighter(Command[NecromundaState], frozen=True):
    """Adds a fighter, or edits the one that `fighter` names."""

    during = ("setup", "running")
    tool = True

    name: Name
    fighter: str | None = None
    role: Label | UnsetType | None = UNSET
    cost: Figure | UnsetType = UNSET
    xp: Figure | UnsetType = UNSET
    condition: Condition | UnsetType = UNSET

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        gang = state.gangs[viewer.mover]
        if not too_many(len(gang.fighters) + 1):
            unused = unused_name("Fighter", (fighter.name for fighter in gang.fighters))
            fields = [Field("name", "Name", example=unused), *_details(Fighter("", ""))]
            yield Action(cls, "tool", "Add a fighter", fields=fields)
        for fighter in gang.fighters:
            fields = [Field("name", "Name", default=fighter.name), *_details(fighter)]
            yield Action(cls, "tool", f"Save {fighter.name}", {"fighter": fighter.id}, fields)

    def decide(self, turn: Turn[NecromundaState]) -> None:
        gang, name = turn.state.gangs[turn.seat], self.name.strip()
        if self.fighter is None:
            ensure(too_many(len(gang.fighters) + 1))
            was = Fighter(str(next_id(gang)), "")
        else:
            was = _fighter(gang, self.fighter)
        if name.casefold() != was.name.casefold() and (namesake := gang.fighter_called(name)):
            raise Refusal("duplicate_name", f"You already have a fighter called {namesake.name}.")
        edits = self.edits("name", "role", "cost", "xp", "condition")
        turn.emit(FighterListed(gang.id, replace(was, **edits)))


class StrikeOffFighter(Command[NecromundaState], frozen=True):
    during = ("setup", "running")
    tool = True

    fighter: str

    @classmethod
    def offers(cls, state: NecromundaState, viewer: Viewer) -> Iterable[Action]:
        for fighter in state.gangs[viewer.mover].fighters:
            yield Action(cls, "tool", f"Strike {fighter.name} off", {"fighter": fighter.id})

    def decide(self, turn: Turn[NecromundaState]) -> None:
        turn.emit(FighterStruckOff(turn.seat, _fighter(turn.state.gangs[turn.seat], self.fighter)))


def too_many(fighters: int) -> Refusal | None:
    if fighters > MAX_FIGHTERS:
        return Refusal("gang_full", f"A gang can list at most {MAX_FIGHTERS} fighters.")
    return None


def with_fighters(
    state: NecromundaState, gang: SeatId, fighters: tuple[Fighter, ...]
) -> NecromundaState:
    """The gang has this list. A captive is known by name, so theirs follows any renaming."""
    names, captives = {f.id: f.name for f in fighters}, dict(state.captives)
    for captive in state.captives.values():
        was = state.gangs[gang].fighter_called(captive.name) if captive.owner == gang else None
        if was and names.get(was.id, was.name) != was.name:
            captives[captive.id] = replace(captive, name=names[was.id])
    return replace(state, captives=captives).with_gang(gang, fighters=fighters)


def update_fighter(turn: Turn[NecromundaState], gang: SeatId, name: str, **changes: Any) -> None:
    """Keep the list in step with what befalls a fighter, if they are listed and alive."""
    fighter = turn.state.gangs[gang].fighter_called(name)
    if fighter and fighter.condition != "dead":
        turn.emit(FighterListed(gang, replace(fighter, **changes), quietly=True))


def _details(fighter: Fighter) -> list[Field]:
    return [
        Field("role", "Role", default=fighter.role),
        Field("cost", "Cost", default=fighter.cost),
        Field("xp", "XP", default=fighter.xp),
        Field("condition", "Status", _CONDITIONS, fighter.condition),
    ]


def _fighter(gang: Gang, fighter_id: str) -> Fighter:
    for fighter in gang.fighters:
        if fighter.id == fighter_id:
            return fighter
    raise Refusal("unknown_fighter", "That fighter is not on your list.")


def next_id(gang: Gang) -> int:
    return max((int(fighter.id) for fighter in gang.fighters), default=0) + 1
