"""The arbitrator's look at a player's secrets, which the whole club is told of (C11)."""

from collections.abc import Iterable

from arbitrator.engine.actions import Action, Field, seat_choices
from arbitrator.engine.commands import Command
from arbitrator.engine.events import Namer, Public, Undoable
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..state import DallaranState


class SecretsLookedAt(Public[DallaranState], frozen=True, tag="secrets_looked_at"):
    """It stays in the log whatever is undone, since the arbitrator still knows what they saw."""

    undoable = Undoable.ASIDE

    seat: SeatId

    def apply(self, state: DallaranState) -> DallaranState:
        seen = state.secrets.dossier(self.seat, state.planets)
        return state.with_secrets(looks={**state.secrets.looks, self.seat: seen})

    def describe(self, name: Namer) -> str:
        return f"The arbitrator looked at the secrets of {name(self.seat)}."


class LookAtSecrets(Command[DallaranState], frozen=True):
    by = "arbitrator"
    tool = True

    player: SeatId

    @classmethod
    def offers(cls, state: DallaranState, viewer: Viewer) -> Iterable[Action]:
        seats = seat_choices(state, state.seats)
        who = Field("player", "Whose", seats, example=seats[0].value)
        hint = "Their order, cards, briefings and objective, as they are now. The log tells all."
        yield Action(cls, "tool", "Look at a player's secrets", fields=[who], hint=hint)

    def decide(self, turn: Turn[DallaranState]) -> None:
        turn.emit(SecretsLookedAt(turn.state.seat(self.player).id))
