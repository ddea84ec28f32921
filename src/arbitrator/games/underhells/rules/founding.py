"""Founding a gang for the descent: its Allegiance, its Ferrymen's enclave and what it may spend."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Kind
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import likeness, nearest
from arbitrator.engine.limits import Figure, Label
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed
from arbitrator.games.necromunda.rules.gangs import founding
from arbitrator.games.necromunda.rules.gangs.figures import enter

from .state import Founding, Spending, UnderhellsState
from .tables import ALLEGIANCES, Allegiance, Enclave

_SPELLINGS: Final[dict[str, Allegiance]] = {
    "archeohunter": "archeo-hunter",
    "archaeohunter": "archeo-hunter",
    "malstrain": "malstrain",
}


class AllegianceChosen(Public[UnderhellsState], frozen=True, tag="allegiance_chosen"):
    gang: SeatId
    allegiance: Allegiance
    enclave: str | None
    list_lapsed: bool = False
    """Whether the gang's founding list relied on an allowance that it no longer has."""

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        was = state.foundings.get(self.gang)
        spending = was.spending if was and was.allegiance == self.allegiance else None
        return _with_founding(state, self.gang, Founding(self.allegiance, self.enclave, spending))

    def describe(self, name: Namer) -> str:
        guides = f", with Ferrymen of the {self.enclave} enclave" if self.enclave else ""
        chosen = f"The Allegiance of {name(self.gang)} is {self.allegiance.capitalize()}{guides}."
        if self.list_lapsed:
            return f"{chosen} Its list relied on the Malstrain allowance, and needs a new check."
        return chosen


class FoundingChecked(Public[UnderhellsState], frozen=True, tag="founding_checked"):
    gang: SeatId
    spending: Spending

    def apply(self, state: UnderhellsState) -> UnderhellsState:
        founding = replace(state.foundings[self.gang], spending=self.spending)
        return _with_founding(state, self.gang, founding)

    def describe(self, name: Namer) -> str:
        left, lost = self.spending.left, self.spending.lost
        unused = f" and loses {lost:,} of the Malstrain allowance" if lost else ""
        return (
            f"The founding list of {name(self.gang)} is legal: it leaves {left:,} credits{unused}."
        )


def _with_founding(state: UnderhellsState, gang: SeatId, founding: Founding) -> UnderhellsState:
    return replace(state, foundings={**state.foundings, gang: founding})


def enclave_in_words(enclave: Enclave) -> str:
    effects = [
        f"+{enclave.points} Exploration points at each cycle's end" if enclave.points else "",
        f"{enclave.gear} credits of gear at each cycle's end" if enclave.gear else "",
        enclave.reminder,
    ]
    return "; ".join(filter(None, effects))


def allegiance_named(typed: str) -> Allegiance | None:
    """
    >>> allegiance_named("Archaeo Hunters"), allegiance_named("Goliath")
    ('archeo-hunter', None)
    """
    return _SPELLINGS.get(likeness(typed))


def _usual_allegiance(gang_type: str) -> Allegiance:
    """
    >>> [_usual_allegiance(typed) for typed in ("Malstrain Genestealers", "Malstrian", "Orlock")]
    ['malstrain', 'malstrain', 'archeo-hunter']
    """
    malstrain = any(nearest(word, ("malstrain",)) for word in gang_type.casefold().split())
    return "malstrain" if malstrain else "archeo-hunter"


def _chosen(state: UnderhellsState, gang: SeatId, side: str, enclave: str) -> AllegianceChosen:
    """An Allegiance and an enclave as people type them.

    Left empty, it is the Allegiance that the gang's type names, or else Archeo-hunter.
    """
    usual = _usual_allegiance(state.seats[gang].faction)
    allegiance = allegiance_named(side) if side.strip() else usual
    if allegiance is None:
        raise Refusal(
            "unknown_allegiance", f"“{side}” is no Allegiance. Choose Archeo-hunter or Malstrain."
        )
    if not enclave.strip():
        return AllegianceChosen(gang, allegiance, None)
    known = {likeness(each.name): each.name for each in state.tables.enclaves}
    if likeness(enclave) not in known:
        raise Refusal("unknown_enclave", f"The enclave must be {listed(known.values(), 'or')}.")
    # A form keeps its enclave when the Allegiance is switched, and the Malstrain have no Ferrymen.
    guides = known[likeness(enclave)] if allegiance == "archeo-hunter" else None
    return AllegianceChosen(gang, allegiance, guides)


def _enclave_choices(state: UnderhellsState) -> list[Choice]:
    return [Choice(each.name, each.name, enclave_in_words(each)) for each in state.tables.enclaves]


def _allegiance_fields(state: UnderhellsState, founding: Founding) -> list[Field]:
    mounts = f"{state.tables.malstrain_allowance:,} more credits, for vehicles and mounts"
    sides = [
        Choice("archeo-hunter", "Archeo-hunter", "A free Ferryman team"),
        Choice("malstrain", "Malstrain", mounts),
    ]
    fields = [Field("allegiance", "Allegiance", sides, founding.allegiance)]
    if enclaves := _enclave_choices(state):
        known = state.tables.enclave(founding.enclave)
        label, hint = "The Ferrymen's enclave", "Archeo-hunters only."
        fields.append(Field("enclave", label, enclaves, known and known.name, hint=hint))
    return fields


def _past_founding(state: UnderhellsState, viewer: Viewer) -> Refusal | None:
    if state.gangs[viewer.mover].figure("battles") and not viewer.arbitrator:
        return Refusal("founded", "Your gang has fought, so only the arbitrator can change this.")
    return None


class AddGang(founding.AddGang[UnderhellsState], frozen=True, tag="add_player"):
    allegiance: Label = ""
    enclave: Label = ""

    @classmethod
    def fields(cls, state: UnderhellsState) -> Sequence[Field]:
        return [*super().fields(state), *_allegiance_fields(state, Founding(ALLEGIANCES[0]))]

    def enrol(self, turn: Turn[UnderhellsState], seat: SeatId) -> None:
        super().enrol(turn, seat)
        turn.emit(_chosen(turn.state, seat, self.allegiance, self.enclave))


class ChooseAllegiance(Command[UnderhellsState], frozen=True):
    during = ("setup", "running")

    allegiance: Label
    enclave: Label = ""

    @classmethod
    def offers(cls, state: UnderhellsState, viewer: Viewer) -> Iterable[Action]:
        if not _past_founding(state, viewer):
            fields = _allegiance_fields(state, state.foundings[viewer.mover])
            kind: Kind = "optional" if state.status == "setup" else "tool"
            yield Action(cls, kind, "Choose your Allegiance", fields=fields)

    def decide(self, turn: Turn[UnderhellsState]) -> None:
        ensure(_past_founding(turn.state, turn.actor))
        state, gang = turn.state, turn.seat
        chosen = _chosen(state, gang, self.allegiance, self.enclave)
        lapsed = chosen.allegiance != "malstrain" and _relies_on_allowance(state, gang)
        turn.emit(replace(chosen, list_lapsed=lapsed))
        if lapsed:
            _set_founding_figures(turn, state.settings.founding_budget, _granted(state, gang))


def _relies_on_allowance(state: UnderhellsState, gang: SeatId) -> bool:
    """Whether the gang's figures are still a founding list's, and one only the Malstrain afford."""
    extra, figure = allowance(state, gang), state.gangs[gang].figure
    if not extra or figure("battles"):
        return False
    if spending := state.foundings[gang].spending:
        return spending.mounted > 0
    return 0 < figure("rating") - state.settings.founding_budget <= extra


def _granted(state: UnderhellsState, gang: SeatId) -> int:
    """A late joiner's credits that no founding list left over, such as a grant (C9)."""
    if state.status != "running":
        return 0
    spending = state.foundings[gang].spending
    return max(0, state.gangs[gang].figure("credits") - (spending.left if spending else 0))


def _set_founding_figures(turn: Turn[UnderhellsState], rating: int, credits: int) -> None:
    figures = {"rating": rating, "credits": credits, "wealth": rating + credits}
    enter(turn, turn.seat, figures)


def lacks_enclave(state: UnderhellsState, gang: SeatId) -> bool:
    guided = state.ferrymen_stay and state.foundings[gang].allegiance == "archeo-hunter"
    return guided and bool(state.tables.enclaves) and not state.enclave(gang)


class ChooseEnclave(Command[UnderhellsState], frozen=True):
    """For a gang that set out without naming one."""

    enclave: Label

    @classmethod
    def offers(cls, state: UnderhellsState, viewer: Viewer) -> Iterable[Action]:
        if lacks_enclave(state, viewer.mover):
            choices = _enclave_choices(state)
            field = Field("enclave", "Enclave", choices, example=choices[0].value)
            yield Action(cls, "optional", "Choose your Ferrymen's enclave", fields=[field])

    def decide(self, turn: Turn[UnderhellsState]) -> None:
        if not lacks_enclave(turn.state, turn.seat):
            raise Refusal("no_enclave_due", "You have no Ferrymen that still need an enclave.")
        chosen = _chosen(turn.state, turn.seat, "archeo-hunter", self.enclave)
        if chosen.enclave is None:
            raise Refusal("unknown_enclave", "Name the enclave.")
        turn.emit(chosen)


def allowance(state: UnderhellsState, gang: SeatId) -> int:
    malstrain = state.foundings[gang].allegiance == "malstrain"
    return state.tables.malstrain_allowance if malstrain else 0


def checked(budget: int, allowance: int, general: int, mounted: int) -> Spending:
    """The allowance pays only for what is mounted, and the budget for anything.

    >>> checked(1000, 400, general=900, mounted=450)
    Spending(general=900, mounted=450, left=50, lost=0)
    """
    left = budget - general - max(0, mounted - allowance)
    if left < 0:
        why = f"The founding budget is {budget:,}"
        if allowance:
            why += f", and the Malstrain's {allowance:,} more pay only for vehicles and mounts"
        raise Refusal("over_budget", f"That list is {-left:,} credits over. {why}.")
    return Spending(general, mounted, left, max(0, allowance - mounted))


class CheckFounding(Command[UnderhellsState], frozen=True):
    """A legal list sets the gang's rating, and what it leaves becomes the gang's credits."""

    during = ("setup", "running")

    general: Figure
    mounted: Figure = 0

    @classmethod
    def offers(cls, state: UnderhellsState, viewer: Viewer) -> Iterable[Action]:
        if _past_founding(state, viewer):
            return
        budget, extra = state.settings.founding_budget, allowance(state, viewer.mover)
        label = "Spent on everything else" if extra else "Credits spent"
        fields = [Field("general", label, example=budget, hint=f"Up to {budget:,}.")]
        if extra:
            hint = f"Crew, vehicles, Mounted fighters and their Wargear. {extra:,} are free."
            fields.insert(0, Field("mounted", "Spent on vehicles and mounts", hint=hint))
        kind: Kind = "optional" if state.status == "setup" else "tool"
        hint = "If it is legal, it sets your Gang Rating and credits."
        yield Action(cls, kind, "Check your founding list", fields=fields, hint=hint)

    def decide(self, turn: Turn[UnderhellsState]) -> None:
        state, gang = turn.state, turn.seat
        ensure(_past_founding(state, turn.actor))
        budget = state.settings.founding_budget
        spending = checked(budget, allowance(state, gang), self.general, self.mounted)
        credits = spending.left + _granted(state, gang)
        turn.emit(FoundingChecked(gang, spending))
        _set_founding_figures(turn, self.general + self.mounted, credits)
