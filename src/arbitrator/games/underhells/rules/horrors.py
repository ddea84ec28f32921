"""Roaming Horrors: the Malstrain's hold over them, and the roll that brings one on (U5)."""

from collections.abc import Iterable
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.battles.commands import AboutBattle
from arbitrator.engine.dice import Faces
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.real_dice import RealDice
from arbitrator.engine.mappings import inserted
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.games.necromunda.rules.battles.battle import Battle, BattleId

from .state import QUIET, Haunting, Sighting, UnderhellsState

MAX_SIGHTINGS: Final = 100

_MODIFIERS: Final = [
    Choice(-1, "−1", "Lesser"),
    Choice(0, "0", "As rolled"),
    Choice(1, "+1", "Worse"),
]


class HorrorsSwayed(Public[UnderhellsState], frozen=True, tag="horrors_swayed"):
    battle: BattleId
    gang: SeatId
    modifier: int

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        was = haunting(state, self.battle)
        modifiers = {**was.modifiers, self.gang: self.modifier}
        return _with_haunting(state, self.battle, replace(was, modifiers=modifiers))

    def describe(self, name: Namer) -> str:
        choice = f"{self.modifier:+}" if self.modifier else "no modifier"
        return f"{name(self.gang)} chose {choice} on Roaming Horror rolls in battle {self.battle}."


class HorrorSighted(Public[UnderhellsState], frozen=True, tag="horror_sighted"):
    battle: BattleId
    sighting: Sighting
    dice_unused: bool = False
    """Whether a die was typed for how many come, and the table gives a fixed number."""

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        was = haunting(state, self.battle)
        sightings = (*was.sightings, self.sighting)
        return _with_haunting(state, self.battle, replace(was, sightings=sightings))

    def describe(self, name: Namer) -> str:
        seen = self.sighting
        news = f"A Roaming Horror in battle {self.battle}, on {seen.roll}: {seen.horror}."
        if self.dice_unused:
            return f"{news} Their number is fixed, so the die that was typed for it does not count."
        return news


def haunting(state: UnderhellsState, battle: BattleId) -> Haunting:
    return state.hauntings.get(battle) or QUIET


def _with_haunting(state: UnderhellsState, battle: BattleId, now: Haunting) -> UnderhellsState:
    return replace(state, hauntings=inserted(state.hauntings, battle, now))


class SwayHorrors(AboutBattle[UnderhellsState, Battle], frozen=True):
    """Open until the first Horror roll, as the app cannot see the rule's first Priority roll."""

    stages = ("accepted",)

    modifier: Annotated[int, Meta(ge=-1, le=1)]

    @classmethod
    def objection(cls, state: UnderhellsState, viewer: Viewer, battle: Battle) -> Refusal | None:
        if state.foundings[viewer.mover].allegiance != "malstrain":
            return Refusal("not_malstrain", "Only a Malstrain gang can sway the Horrors.")
        if haunting(state, battle.id).sightings:
            return Refusal("battle_begun", "The Horrors are already roaming, so it is too late.")
        return None

    @classmethod
    def offers_for(cls, state: UnderhellsState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        chosen = haunting(state, battle.id).modifiers.get(viewer.mover, 0)
        field = Field("modifier", "On all Roaming Horror rolls", _MODIFIERS, chosen)
        hint = "Choose before the first Priority roll."
        yield Action(cls, "optional", "Sway the Horrors", {"battle": battle.id}, [field], hint)

    def decide_for(self, turn: Turn[UnderhellsState], battle: Battle) -> None:
        turn.emit(HorrorsSwayed(battle.id, turn.seat, self.modifier))


class RollHorror(AboutBattle[UnderhellsState, Battle], frozen=True):
    by = "either"
    stages = ("accepted",)

    dice: Faces = ()
    number_dice: RealDice = ()
    """For how many come, where the table asks."""

    @classmethod
    def objection(cls, state: UnderhellsState, viewer: Viewer, battle: Battle) -> Refusal | None:
        if len(haunting(state, battle.id).sightings) >= MAX_SIGHTINGS:
            return Refusal("too_many_horrors", f"A battle has at most {MAX_SIGHTINGS} such rolls.")
        return None

    @classmethod
    def offers_for(cls, state: UnderhellsState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        fields = [
            Field("dice", "D66: tens, then units", hint="Such as 42.", group="Real dice"),
            Field("number_dice", "How many: D3", hint="If it is needed.", group="Real dice"),
        ]
        label, fixed = "Roll for a Roaming Horror", {"battle": battle.id}
        yield Action(cls, "optional" if viewer.seat else "tool", label, fixed, fields)

    def decide_for(self, turn: Turn[UnderhellsState], battle: Battle) -> None:
        state, gang = turn.state, turn.actor.seat
        tens, units = turn.roll("2D6", "Roaming Horror roll", gang, self.dice).faces
        roll = 10 * min(6, max(1, tens + haunting(state, battle.id).modifier)) + units
        horror = state.here.horror(roll)
        fixed = horror.number.isdecimal()
        real = () if fixed else self.number_dice
        number = turn.roll(horror.number, "Number of Horrors", gang, real).total
        name = horror.one if number == 1 and horror.one else horror.name
        sighting = Sighting((tens, units), roll, f"{number} {name}")
        turn.emit(HorrorSighted(battle.id, sighting, fixed and bool(self.number_dice)))
