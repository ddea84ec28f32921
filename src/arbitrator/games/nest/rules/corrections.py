"""Giving a kill, a casket or the first arrival to the right fighter. Later play stands."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.limits import Label, Name
from arbitrator.engine.refusal import Refusal
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from .ending import GameScored, judge, newcomers
from .fighters import Paperwork, fighter_choices, identified, named
from .monsters import NOBODY
from .state import NEST_POINTS, Casket, Fighter, FighterId, Kill, NestState
from .steps import Number


class KillCorrected(Public[NestState], frozen=True, tag="kill_corrected"):
    kill: Kill
    killer: Fighter | None

    def apply(self, state: NestState) -> NestState:
        kills = (self.kill if kill.monster == self.kill.monster else kill for kill in state.kills)
        return replace(state, kills=tuple(kills))

    def describe(self, name: Namer) -> str:
        killer = named(self.killer, name) if self.killer else "nobody"
        return f"Correction: {killer} killed {self.kill.title}."


class CasketCorrected(Public[NestState], frozen=True, tag="casket_corrected"):
    casket: Casket
    fighter: Fighter

    def apply(self, state: NestState) -> NestState:
        casket = self.casket
        return state.with_casket(casket.id, finder=casket.finder, carrier=casket.carrier)

    def describe(self, name: Namer) -> str:
        roles = ((self.casket.finder, "found"), (self.casket.carrier, "holds"))
        deeds = " and ".join(deed for who, deed in roles if who == self.fighter.id)
        return f"Correction: {named(self.fighter, name)} {deeds} casket {self.casket.id}."


class FirstToNestCorrected(Public[NestState], frozen=True, tag="first_to_nest_corrected"):
    fighter: Fighter
    points: dict[SeatId, int]
    """For each gang that has now reached the nest."""

    def apply(self, state: NestState) -> NestState:
        for gang in state.gangs:
            points = self.points.get(gang, 0)
            state = state.with_gang(gang, reached_nest=gang in self.points, nest_points=points)
        return replace(state, first_to_nest=self.fighter.id)

    def describe(self, name: Namer) -> str:
        return f"Correction: {named(self.fighter, name)} was first to the nest."


def _name(state: NestState, fighter: FighterId | None) -> str:
    return state.fighters[fighter].name if fighter else "nobody"


def _unchanged() -> Refusal:
    return Refusal("no_change", "That is what the game already says.")


class Correction(Paperwork, frozen=True, kw_only=True):
    """A step that credits a deed to another fighter, even one whose gang has left the table."""

    who: Name
    """A fighter's id, or a gang's id for a fighter who is named here."""
    name: Label = ""

    @staticmethod
    def who_fields(state: NestState, label: str, *others: Choice) -> list[Field]:
        new = [Choice(gang, "Another fighter", state.name_of(gang)) for gang in state.gangs]
        choices = [*fighter_choices(state, state.gangs), *new, *others]
        return [
            Field("who", label, choices, example=new[0].value),
            Field("name", "If another fighter, their name", hint="Empty: they are given a number."),
        ]

    def correct(self, turn: Turn[NestState]) -> None:
        raise NotImplementedError

    def decide(self, turn: Turn[NestState]) -> None:
        self.correct(turn)
        state = turn.state
        if state.verdict and (verdict := judge(state)) != state.verdict:  # Points have moved.
            turn.emit(GameScored(verdict, tuple(newcomers(state)), state.windfalls))


class CorrectKill(Correction, frozen=True, kw_only=True):
    """Gives a kill, with its points and bounty, to another fighter or to `nobody`."""

    monster: Number

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if kills := state.kills[::-1]:
            choices = [Choice(k.monster, k.title, f"by {_name(state, k.fighter)}") for k in kills]
            which = Field("monster", "Kill", choices, example=kills[0].monster)
            who = cls.who_fields(state, "Who made it", Choice(NOBODY, "No killer"))
            yield Action(cls, "tool", "Correct a kill", fields=[which, *who])

    def correct(self, turn: Turn[NestState]) -> None:
        was = next((kill for kill in turn.state.kills if kill.monster == self.monster), None)
        if not was:
            raise Refusal("unknown_kill", f"Monster {self.monster} has not been killed.")
        killer = None if self.who == NOBODY else identified(turn, self.who, self.name)
        gang, fighter = (killer.gang, killer.id) if killer else (None, None)
        if fighter == was.fighter:
            raise _unchanged()
        turn.emit(KillCorrected(replace(was, gang=gang, fighter=fighter), killer))


class CorrectCasket(Correction, frozen=True, kw_only=True):
    """Changes who found a casket or who holds it. One on the ground stays there."""

    casket: Number
    found: bool = True
    holds: bool = True

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if caskets := [casket for casket in state.caskets.values() if casket.finder]:
            choices = [Choice(c.id, f"Casket {c.id}", cls._story(state, c)) for c in caskets]
            fields = [
                Field("casket", "Casket", choices, example=caskets[0].id),
                *cls.who_fields(state, "The right fighter"),
                Field("found", "They picked it up first", default=True, hint="For the XP."),
                Field("holds", "They have it now", default=True, hint="Unless it was dropped."),
            ]
            yield Action(cls, "tool", "Correct a casket", fields=fields)

    @staticmethod
    def _story(state: NestState, casket: Casket) -> str:
        return f"found by {_name(state, casket.finder)}, held by {_name(state, casket.carrier)}"

    def correct(self, turn: Turn[NestState]) -> None:
        was = casket = turn.state.casket(self.casket)
        if not was.finder:
            raise Refusal("casket_not_found", f"Nobody has picked up casket {was.id}.")
        fighter = identified(turn, self.who, self.name)
        if self.found:
            casket = replace(casket, finder=fighter.id)
        if self.holds and was.carrier:
            casket = replace(casket, carrier=fighter.id)
        if casket == was:
            raise _unchanged()
        turn.emit(CasketCorrected(casket, fighter))


class CorrectFirstToNest(Correction, frozen=True, kw_only=True):
    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if state.first_to_nest:
            label = f"Who was first, if not {_name(state, state.first_to_nest)}"
            fields = cls.who_fields(state, label)
            yield Action(cls, "tool", "Correct who was first to the nest", fields=fields)

    def correct(self, turn: Turn[NestState]) -> None:
        state = turn.state
        if not state.first_to_nest:
            raise Refusal("not_reached", "Nobody has reached the nest.")
        was = state.fighters[state.first_to_nest]
        fighter = identified(turn, self.who, self.name)
        if fighter.id == was.id:
            raise _unchanged()
        turn.emit(FirstToNestCorrected(fighter, _nest_points(state, was.gang, fighter.gang)))


def _nest_points(state: NestState, was: SeatId, first: SeatId) -> dict[SeatId, int]:
    """The gangs that have reached the nest, with their points, once another was first (S7).

    If both had reached it, only the order was wrong. Otherwise the arrival moves to the right
    gang, though the wrong one keeps its own if the last count has it there.
    """
    points = {gang.id: gang.nest_points for gang in state.gangs.values() if gang.reached_nest}
    counted_there = any(state.fighters[fighter].gang == was for fighter in state.at_nest)
    if first not in points and not counted_there:
        del points[was]
    elif state.settings.first_gang_only:
        points[was] = 0
    return {**points, first: NEST_POINTS}
