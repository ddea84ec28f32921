"""Caskets, picked up and dropped."""

from collections.abc import Iterable

from arbitrator.engine.actions import Action, Choice, Field
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.refusal import Refusal, ensure
from arbitrator.engine.seats import Viewer
from arbitrator.engine.turn import Turn

from .fighters import Deed, acting, named, off_table
from .state import Casket, Fighter, NestState
from .steps import Number, Step


class CasketPickedUp(Public[NestState], frozen=True, tag="casket_picked_up"):
    casket: int
    fighter: Fighter

    def apply(self, state: NestState) -> NestState:
        finder = state.caskets[self.casket].finder or self.fighter.id
        return state.with_casket(self.casket, carrier=self.fighter.id, finder=finder)

    def describe(self, name: Namer) -> str:
        return f"{named(self.fighter, name)} picked up casket {self.casket}."


class CasketDropped(Public[NestState], frozen=True, tag="casket_dropped"):
    casket: int
    fighter: Fighter

    def apply(self, state: NestState) -> NestState:
        return state.with_casket(self.casket, carrier=None)

    def describe(self, name: Namer) -> str:
        return f"{named(self.fighter, name)} dropped casket {self.casket}."


def _which(caskets: list[Casket]) -> Field:
    choices = [Choice(c.id, f"Casket {c.id}", c.item.name if c.item else "") for c in caskets]
    return Field("casket", "Casket", choices, example=caskets[0].id)


class PickUpLoot(Deed, frozen=True, kw_only=True):
    casket: Number

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if lying := [casket for casket in state.caskets.values() if not casket.carrier]:
            fields = [_which(lying), *cls.who_fields(state, viewer, state.present)]
            yield Action(cls, "optional", "Pick up a casket", fields=fields)

    def decide(self, turn: Turn[NestState]) -> None:
        if carrier := turn.state.casket(self.casket).carrier:
            who = named(turn.state.fighters[carrier], turn.state.name_of)
            raise Refusal("casket_carried", f"{who} already has casket {self.casket}.")
        turn.emit(CasketPickedUp(self.casket, acting(turn, self.who, self.name)))


class DropLoot(Step, frozen=True):
    timeless = True

    casket: Number

    @staticmethod
    def objection(state: NestState, casket: Casket) -> Refusal | None:
        if not casket.carrier:
            return Refusal("casket_not_carried", f"Nobody is carrying casket {casket.id}.")
        return off_table(state, state.fighters[casket.carrier].gang)

    @classmethod
    def offers(cls, state: NestState, viewer: Viewer) -> Iterable[Action]:
        if carried := [c for c in state.caskets.values() if not cls.objection(state, c)]:
            yield Action(cls, "optional", "Drop a casket", fields=[_which(carried)])

    def decide(self, turn: Turn[NestState]) -> None:
        casket = turn.state.casket(self.casket)
        ensure(self.objection(turn.state, casket))
        assert casket.carrier, "only a carried casket can be dropped"
        turn.emit(CasketDropped(casket.id, turn.state.fighters[casket.carrier]))
