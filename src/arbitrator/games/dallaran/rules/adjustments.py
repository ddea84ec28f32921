"""The arbitrator's adjustments to planets and armies, each with a public reason (C12)."""

from collections.abc import Iterable
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Subject, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Figure, Label, Reason
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import counted

from .armies import hunts, joining
from .board.cluster import Cause, change_planet
from .board.pieces import Planet, PlanetId
from .orders import fronts, sealing
from .rounds import finale
from .state import DallaranState, News

NOBODY: Final = "nobody"
_FALLS: Final = "It falls if the holder changes."
REASON: Final = Field("reason", "Reason", example="Agreed at the club", hint="Everyone sees it.")


class RulingMade(News, frozen=True, tag="ruling_made"):
    what: str
    reason: str

    def describe(self, name: Namer) -> str:
        return f"The arbitrator adjusted {self.what} (reason: {self.reason})."


class PointsGranted(Public[DallaranState], frozen=True, tag="points_granted"):
    seat: SeatId
    points: int

    def apply(self, state: DallaranState) -> DallaranState:
        granted = state.armies[self.seat].granted + self.points
        if score := state.scores.get(self.seat):
            scores = {**state.scores, self.seat: replace(score, granted=granted)}
            state = replace(state, scores=scores)
        return state.with_army(self.seat, granted=granted)

    def describe(self, name: Namer) -> str:
        verb = "gains" if self.points > 0 else "loses"
        return f"{name(self.seat)} {verb} {counted(abs(self.points), 'campaign point')}."


def joker_out(state: DallaranState) -> Refusal | None:
    if state.joker:
        return Refusal("joker_out", "The wrap-up is waiting for the Joker. Settle that first.")
    return None


def holder_choices(state: DallaranState) -> list[Choice]:
    return [*seat_choices(state, state.remaining), Choice(NOBODY, "Nobody")]


def holder_named(state: DallaranState, holder: str) -> SeatId | None:
    return None if holder == NOBODY else state.player(SeatId(holder))


def overrule(turn: Turn[DallaranState], planets: Iterable[Planet], cause: Cause) -> None:
    """Change planets out of turn. A battle still to be fought for one is set up afresh."""
    for planet in planets:
        change_planet(turn, planet, cause)
    for battle in turn.state.now.open_battles:
        if (then := battle.planet) and then.holding != turn.state.planets[then.id].holding:
            fronts.recall(turn, then.id)


class AdjustPlanet(Command[DallaranState], frozen=True):
    by = "arbitrator"
    during = ("setup", "running")
    tool = True

    planet: PlanetId
    holder: Label
    """A player, or "nobody"."""
    reason: Reason
    hq: bool | None = False
    shrine: bool | None = False
    """Null leaves a building as it is, unless the planet changes hands."""
    filled_in: bool = False
    """Whether the form opened with the holder's buildings ticked. Those pass to nobody else."""

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        if joker_out(state):
            return
        planets = state.planet_choices(state.planets.values())
        holders = holder_choices(state)
        answers = [Choice(True, "Yes"), Choice(False, "No")]
        same = "Left empty, it stays if the holder does."
        fields = [
            Field("planet", "Planet", planets, example=planets[0].value),
            Field("holder", "Holder", holders, example=holders[0].value),
            Field("hq", "It has their HQ", answers, hint=same),
            Field("shrine", "It has their Shrine", answers, hint=same),
            REASON,
        ]
        hint, warning = _when_it_counts(state), finale.catch_up_warning(state)
        yield Action(cls, "tool", "Set who holds a planet", {}, fields, hint, warning)

    @classmethod
    def offers_about(
        cls, state: DallaranState, viewer: Viewer, subject: Subject
    ) -> Iterable[Action]:
        """For one planet, the form opens with the planet as it is."""
        planet = state.planets.get(PlanetId(subject.id)) if subject.field == "planet" else None
        if not planet or joker_out(state):
            return
        fields = [
            Field("holder", "Holder", holder_choices(state), planet.holder or NOBODY),
            Field("hq", "It has their HQ", default=planet.hq, hint=_FALLS if planet.hq else ""),
            Field(
                "shrine",
                "It has their Shrine",
                default=planet.shrine,
                hint=_FALLS if planet.shrine else "",
            ),
            REASON,
        ]
        label = f"Set who holds {planet.name}"
        fixed = {"planet": planet.id, "filled_in": True}
        hint, warning = _when_it_counts(state), finale.catch_up_warning(state)
        yield Action(cls, "tool", label, fixed, fields, hint, warning)

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        ensure(joker_out(state))
        holder = holder_named(state, self.holder)
        was = state.planet(self.planet)
        planet = was.handed_to(holder)
        hq = planet.hq if self.hq is None else self.hq
        shrine = planet.shrine if self.shrine is None else self.shrine
        if self.filled_in and holder != was.holder:
            hq, shrine = hq and not was.hq, shrine and not was.shrine
        if not holder and (hq or shrine):
            raise Refusal("no_holder", "A free planet has no buildings.")
        turn.emit(RulingMade(planet.name, self.reason))
        overrule(turn, [replace(planet, hq=hq, shrine=shrine)], "ruling")
        sealing.warn_of_changes(turn, state)
        if state.rounds_are_over:
            finale.catch_up(turn)


def _when_it_counts(state: DallaranState) -> str:
    when = "at once" if state.rounds_are_over else "at the next wrap-up"
    return f"A new holder sees its card, and scores it, {when}."


class AdjustArmy(Command[DallaranState], frozen=True):
    """Also settles a dispute over the army's painted points, changed or not."""

    by = "arbitrator"
    during = ("setup", "running")
    tool = True

    player: SeatId
    reason: Reason
    painted: Figure | None = None
    points: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    hunts: Label = ""

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        warning = finale.catch_up_warning(state)
        for seat in state.remaining:
            army, name = state.armies[seat], state.name_of(seat)
            if army.dispute:
                painted = Field("painted", "Painted points", default=army.painted)
                label = f"Rule on the painted points of {name}"
                hint = f"{state.name_of(army.dispute.by)}: {army.dispute.text}"
                yield Action(cls, "tool", label, {"player": seat}, [painted, REASON], hint, warning)
        if seats := state.remaining:
            same = "Left empty, it stays."
            fields = [
                Field("player", "Whose", seat_choices(state, seats), example=seats[0]),
                Field("points", "Campaign points to add", default=0, hint="Or a minus, to take."),
                Field("painted", "Painted points", hint=same),
                Field("hunts", "Artifact hunted", hunts.faction_choices(state), hint=same),
                REASON,
            ]
            yield Action(cls, "tool", "Adjust an army", fields=fields, warning=warning)

    def decide(self, turn: Turn[DallaranState]) -> None:
        state = turn.state
        seat = state.player(self.player)
        army = state.armies[seat]
        turn.emit(RulingMade(state.name_of(seat), self.reason))
        if self.points:
            turn.emit(PointsGranted(seat, self.points))
        if self.hunts:
            turn.emit(hunts.ArtifactChosen(seat, hunts.faction_named(state, self.hunts)))
        if self.painted is not None:
            turn.emit(joining.PaintedDeclared(seat, army.painted, self.painted))
            if army.dispute:
                turn.emit(joining.PaintedDisputed(seat, None))
        if state.rounds_are_over:
            finale.catch_up(turn, repainted=None if self.painted is None else seat)
