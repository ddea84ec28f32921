"""Fighters, who can be named as they act: no roster is needed (S11)."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field, Subject, seat_choices
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import unused_name
from arbitrator.engine.limits import MAX_FIGHTERS, Count, Label, Name
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn
from arbitrator.engine.words import listed

from .state import Fighter, FighterId, NestState
from .steps import IN_PLAY, Step


class FighterNoted(Public[NestState], frozen=True, tag="fighter_noted"):
    """A fighter is added, or replaces the one with the same id."""

    fighter: Fighter
    news: str = ""

    def apply(self, state: NestState) -> NestState:
        return replace(state, fighters={**state.fighters, self.fighter.id: self.fighter})

    def describe(self, name: Namer) -> str:
        return f"{named(self.fighter, name)} {self.news}." if self.news else ""


def named(fighter: Fighter, name: Namer) -> str:
    return f"{fighter.name} of {name(fighter.gang)}"


def enlist(turn: Turn[NestState], gang: SeatId, name: str = "", **details: Any) -> Fighter:
    crew = turn.state.crew(gang)
    if len(crew) >= MAX_FIGHTERS:
        raise Refusal("gang_full", f"A gang can have at most {MAX_FIGHTERS} fighters.")
    ensure(_name_taken(turn.state, gang, name))
    name = name.strip() or _next_name(crew)
    fighter = Fighter(FighterId(f"{gang}-{len(crew) + 1}"), gang, name, **details)
    turn.emit(FighterNoted(fighter))
    return fighter


def _next_name(crew: list[Fighter]) -> str:
    return unused_name("Fighter", (fighter.name for fighter in crew), len(crew) + 1)


def identified(turn: Turn[NestState], who: str, name: str = "") -> Fighter:
    """The fighter with this id; or, given a gang's id, its fighter of this name, new if need be."""
    state = turn.state
    known = None if who in state.gangs else state.fighter(FighterId(who))
    gang = known.gang if known else SeatId(who)
    fighter = known or _by_name(state.crew(gang), name) or enlist(turn, gang, name)
    if fighter.unnamed or not fighter.took_part:
        fighter = replace(fighter, took_part=True, unnamed=False)
        turn.emit(FighterNoted(fighter))
    return fighter


def acting(turn: Turn[NestState], who: str, name: str = "") -> Fighter:
    """The `identified` fighter, who is acting now, so their gang must be on the table."""
    fighter = identified(turn, who, name)
    ensure(off_table(turn.state, fighter.gang))
    return fighter


def off_table(state: NestState, gang: SeatId) -> Refusal | None:
    if not state.gang(gang).on_table:
        return Refusal("left_table", f"{state.name_of(gang)} has left the table.")
    return None


def fighter_choices(state: NestState, gangs: Iterable[SeatId]) -> list[Choice]:
    return [Choice(f.id, f.name, state.name_of(g), g) for g in gangs for f in state.crew(g)]


class Deed(Step, frozen=True, kw_only=True):
    """Something that one fighter did."""

    timeless = True

    who: Name
    """A fighter's id, or a gang's id for a fighter who is named here."""
    name: Label = ""

    @staticmethod
    def who_fields(
        state: NestState, viewer: Viewer, gangs: list[SeatId], *others: Choice
    ) -> list[Field]:
        gangs = sorted(gangs, key=lambda gang: gang != viewer.seat)
        known = fighter_choices(state, gangs)
        new = [Choice(gang, "Another fighter", state.name_of(gang)) for gang in gangs]
        return [
            Field("who", "Fighter", [*known, *new, *others], example=known[0].value),
            Field("name", "The other fighter's name", hint="Empty: they are given a number."),
        ]


class Paperwork(Step, frozen=True):
    """A step that edits the records. It is open after play, until the result is filed."""

    during = ("setup", "running", "finished")
    phases = ("setup", *IN_PLAY, "tally", "rewards")
    tool = True
    timeless = True

    @classmethod
    def barred(cls, state: NestState, viewer: Viewer) -> Refusal | None:
        refusal = super().barred(state, viewer)
        if not refusal and state.parent and state.parent.filed:
            return Refusal("filed", "The result has been filed. Ask the arbitrator to amend it.")
        return refusal


class AddFighter(Paperwork, frozen=True):
    gang: SeatId
    name: Name

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if gangs := [gang for gang in state.gangs if len(state.crew(gang)) < MAX_FIGHTERS]:
            fields = [
                Field("gang", "Gang", seat_choices(state, gangs), example=gangs[0]),
                Field("name", "Name", example=_next_name(state.crew(gangs[0]))),
            ]
            yield Action(cls, "tool", "Add a fighter", fields=fields)

    def decide(self, turn: Turn[NestState]) -> None:
        fighter = enlist(turn, turn.state.gang(self.gang).id, self.name)
        turn.emit(FighterNoted(fighter, "joined the crew"))


class EditFighter(Paperwork, frozen=True):
    """Changes a fighter's details. Whatever is left out stays as it is."""

    fighter: FighterId
    name: Name | None = None
    leader: bool | None = None
    took_part: bool | None = None
    other_xp: Count | None = None

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        return (cls._offer(fighter) for fighter in state.fighters.values())

    @classmethod
    def offers_about(cls, state: NestState, viewer: Viewer, subject: Subject) -> Iterable[Action]:
        fighter = state.fighters.get(FighterId(subject.id))
        return [cls._offer(fighter)] if fighter and subject.field == "fighter" else []

    @classmethod
    def _offer(cls, fighter: Fighter) -> Action:
        fields = [
            Field("name", "Name", default=fighter.name),
            Field("other_xp", "Other XP", default=fighter.other_xp, hint="As for a rival downed."),
            Field("leader", "Leads the crew", default=fighter.leader),
            Field("took_part", "Took part", default=fighter.took_part),
        ]
        return Action(cls, "tool", f"Save {fighter.name}", {"fighter": fighter.id}, fields)

    def decide(self, turn: Turn[NestState]) -> None:
        state, was = turn.state, turn.state.fighter(self.fighter)
        fighter = replace(
            was,
            name=(self.name or was.name).strip(),
            leader=was.leader if self.leader is None else self.leader,
            took_part=was.took_part if self.took_part is None else self.took_part,
            other_xp=was.other_xp if self.other_xp is None else self.other_xp,
            unnamed=False,
        )
        ensure(_name_taken(state, was.gang, fighter.name, but=was))
        if not fighter.took_part and _has_acted(state, was.id):
            raise Refusal("took_part", f"{was.name} has done something, so did take part.")
        for other in state.crew(was.gang):
            if fighter.leader and other.leader and other != was:
                turn.emit(FighterNoted(replace(other, leader=False)))
        turn.emit(FighterNoted(fighter, _describe_changes(was, fighter)))


def _describe_changes(was: Fighter, now: Fighter) -> str:
    changes = (
        (was.name != now.name, f"is the new name for {was.name}"),
        (was.leader != now.leader, "leads the crew" if now.leader else "does not lead the crew"),
        (was.took_part != now.took_part, "took part" if now.took_part else "took no part"),
        (was.other_xp != now.other_xp, f"has {now.other_xp} other XP"),
    )
    return listed(news for changed, news in changes if changed) or "is unchanged"


def _has_acted(state: NestState, fighter: FighterId) -> bool:
    handlers = (who for c in state.caskets.values() for who in (c.finder, c.carrier))
    killers = (kill.fighter for kill in state.kills)
    return fighter in (state.first_to_nest, *state.at_nest, *handlers, *killers)


def _by_name(crew: list[Fighter], name: str) -> Fighter | None:
    return next((f for f in crew if f.name.casefold() == name.strip().casefold()), None)


def _name_taken(
    state: NestState, gang: SeatId, name: str, but: Fighter | None = None
) -> Refusal | None:
    if (namesake := _by_name(state.crew(gang), name)) and namesake != but:
        whose = state.name_of(gang)
        return Refusal("duplicate_name", f"{whose} already has a fighter called {namesake.name}.")
    return None
