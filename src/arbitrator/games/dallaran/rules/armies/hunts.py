"""The artifact that each army hunts, which is also the faction that it counts as (A2)."""

from collections.abc import Iterable

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Name
from arbitrator.engine.refusal import Forbidden, Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from ..state import DallaranState


class ArtifactChosen(Public[DallaranState], frozen=True, tag="artifact_chosen"):
    seat: SeatId
    hunts: str
    by_default: bool = False

    def apply(self, state: DallaranState) -> DallaranState:
        return state.with_army(self.seat, hunts=self.hunts, by_default=self.by_default)

    def describe(self, name: Namer) -> str:
        why = ", which fewest are after" if self.by_default else ""
        return f"{name(self.seat)} now hunts the {self.hunts} artifact{why}."


def faction_choices(state: DallaranState) -> list[Choice]:
    return [Choice(faction, faction) for faction in state.tables.faction_names]


def faction_named(state: DallaranState, name: str) -> str:
    for faction in state.tables.faction_names:
        if faction.casefold() == name.strip().casefold():
            return faction
    known = listed(state.tables.faction_names, "or")
    raise Refusal("unknown_faction", f"There is no “{name}” artifact. Choose {known}.")


def _factions_of(state: DallaranState, seat: SeatId) -> set[str]:
    """Those that the army's faction names, or with none given, its name."""
    described = state.seats[seat]
    return state.tables.factions_in(described.faction or described.name)


def usual_hunt(state: DallaranState, seat: SeatId) -> tuple[str, bool]:
    """The artifact of the army's own faction, or else, by default, the one that fewest are after.

    Among those, a default keeps clear of armies with a claim, and then stays as it is.
    """
    names = state.tables.faction_names
    if len(own := _factions_of(state, seat).intersection(names)) == 1:
        return own.pop(), False
    rivals = [state.armies[s] for s in state.remaining if s != seat and s in state.armies]
    current = state.armies[seat].hunts if seat in state.armies else None

    def crowding(faction: str) -> tuple[int, int, bool]:
        hunters = [army for army in rivals if army.hunts == faction]
        return len(hunters), sum(not army.by_default for army in hunters), faction != current

    return min(names, key=crowding), True


def _why_by_default(state: DallaranState, seat: SeatId) -> str:
    typed, named = state.seats[seat].faction, _factions_of(state, seat)
    if len(possible := sorted(named.intersection(state.tables.faction_names))) > 1:
        return f"“{typed or state.name_of(seat)}” could be {listed(possible, 'or')}"
    if named:
        return f"There is no artifact for {listed(sorted(named), 'or')}"
    return f"“{typed}” is not a faction that the app knows" if typed else "No faction was given"


def open_defaults(state: DallaranState) -> dict[SeatId, str]:
    """The armies that hunt by default and may still choose, each with the reason."""
    choosing = (seat for seat in state.newcomers if ChooseArtifact.may(state, seat))
    return {s: _why_by_default(state, s) for s in choosing if state.armies[s].by_default}


def keep_hunting(turn: Turn[DallaranState]) -> None:
    """Choose an army's artifact again, where later armies or new tables call for another."""
    while change := _next_change(turn.state):
        turn.emit(change)


def _next_change(state: DallaranState) -> ArtifactChosen | None:
    for seat, army in state.armies.items():
        yields = army.by_default and state.status == "setup"
        if yields or army.hunts not in state.tables.faction_names:
            usual = usual_hunt(state, seat)
            if usual != (army.hunts, army.by_default):
                return ArtifactChosen(seat, *usual)
    return None


class ChooseArtifact(Command[DallaranState], frozen=True):
    """Open only until a player's first planet, or they would hunt whichever they had found."""

    during = ("setup", "running")

    hunts: Name

    @staticmethod
    def may(state: DallaranState, seat: SeatId) -> bool:
        """A late joiner may have been granted a planet. In set-up, nobody has seen a card."""
        return seat in state.newcomers and (state.status == "setup" or not state.held_by(seat))

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if cls.may(state, viewer.mover):
            hunts = state.armies[viewer.mover].hunts
            hint = "Your army counts as this faction for planets' effects too."
            field = Field("hunts", "Artifact", faction_choices(state), hunts, hint=hint)
            yield Action(cls, "optional", "Choose the artifact that you hunt", fields=[field])

    def decide(self, turn: Turn[DallaranState]) -> None:
        if not self.may(turn.state, turn.seat):
            raise Forbidden("Your hunt has begun. Only the arbitrator can change it now.")
        turn.emit(ArtifactChosen(turn.seat, faction_named(turn.state, self.hunts)))
