"""Accepting a challenge or declining it (N3, N4)."""

from collections.abc import Iterable

from msgspec.structs import replace

from arbitrator.engine.actions import Action, Field
from arbitrator.engine.battles.commands import AboutBattle
from arbitrator.engine.events import Namer, Public
from arbitrator.engine.input.names import not_one_of
from arbitrator.engine.refusal import Forbidden, Refusal, ensure
from arbitrator.engine.seats import SeatId, Viewer
from arbitrator.engine.turn import Turn

from ..battles.battle import Battle, BattleId
from ..captives.taking import settle_concession
from ..state import N, NecromundaState
from .issuing import refunded
from .scenarios import scenario_choices, settle_scenario


class ChallengeAccepted(Public[NecromundaState], frozen=True, tag="challenge_accepted"):
    battle: BattleId
    sides: tuple[SeatId, ...]

    def apply(self, state: NecromundaState) -> NecromundaState:
        return state.with_battle(self.battle, stage="accepted")

    def describe(self, name: Namer) -> str:
        return f"{name(self.sides[1])} accepted the challenge from {name(self.sides[0])}."


class ChallengeDeclined(Public[NecromundaState], frozen=True, tag="challenge_declined"):
    """Each game reacts to a penalised decline with its own penalty."""

    battle: BattleId
    sides: tuple[SeatId, ...]
    penalised: bool

    def apply(self, state: NecromundaState) -> NecromundaState:
        battle, queue = state.open[self.battle], state.queue
        if not self.penalised:
            received = queue.received[battle.defender]
            state = refunded(state, battle).with_queue(
                barred=queue.barred | {(battle.challenger, battle.defender)},
                binding=queue.binding.union(received[: received.index(battle.id)]),
            )
        return state.with_closed(self.battle, stage="declined", penalised=self.penalised)

    def describe(self, name: Namer) -> str:
        cost = "" if self.penalised else ", at no cost: it was not their first this cycle"
        return f"{name(self.sides[1])} declined the challenge from {name(self.sides[0])}{cost}."


def is_penalised(state: NecromundaState, battle: Battle) -> bool:
    """Only the first challenge that a gang receives in a cycle costs anything to decline."""
    received = map(state.battle, state.queue.received[battle.defender])
    return next(each for each in received if not each.annulled).id == battle.id


def as_declined(state: NecromundaState, battle: Battle) -> Battle:
    """The challenge as declining it now would leave it."""
    return replace(battle, stage="declined", penalised=is_penalised(state, battle))


def cost_of_declining(state: NecromundaState, battle: Battle) -> str:
    declined = as_declined(state, battle)
    cost = state.prizes(declined) if declined.penalised else ""
    return cost or "it costs nothing"


def decline(turn: Turn[NecromundaState], battle: Battle) -> None:
    penalised = is_penalised(turn.state, battle)
    turn.emit(ChallengeDeclined(battle.id, battle.sides, penalised))
    if penalised:
        settle_concession(turn, battle)


class AboutChallenge(AboutBattle[N, Battle], frozen=True):
    """A move that only the challenged gang can make, before it has answered."""

    stages = ("issued",)

    @classmethod
    def objection(cls, state: N, viewer: Viewer, battle: Battle) -> Refusal | None:
        if battle.defender != viewer.seat:
            return Forbidden(f"That challenge is for {state.name_of(battle.defender)} to answer.")
        return None


class AcceptChallenge(AboutChallenge[NecromundaState], frozen=True):
    """Accepting settles the scenario. If the two would like different ones, they roll off (D9)."""

    scenario: str | None = None
    """The one that the defender would like. Left out, it is the challenger's."""

    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        fields = []
        if len(battle.options) > 1 and battle.chooser != battle.challenger:
            label = "Choose the scenario" if battle.chooser else "Which would you rather play?"
            theirs = f"{state.name_of(battle.challenger)} would like {battle.preference}."
            hint = "" if battle.chooser else f"{theirs} If you differ, a roll-off decides."
            choices = scenario_choices(state, battle.options)
            fields.append(Field("scenario", label, choices, battle.preference, hint=hint))
        yield Action(cls, "due", "Accept the challenge", {"battle": battle.id}, fields)

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        wish = battle.preference if self.scenario is None else self.scenario
        ensure(not_one_of("scenario", battle.options, wish))
        turn.emit(ChallengeAccepted(battle.id, battle.sides))
        if wish != battle.preference:
            decider = battle.chooser or turn.roll_off(battle.sides, "battlefield")[0]
            wish = wish if decider == battle.defender else battle.preference
        settle_scenario(turn, battle, wish)


class DeclineChallenge(AboutChallenge[NecromundaState], frozen=True):
    @classmethod
    def offers_for(cls, state: NecromundaState, viewer: Viewer, battle: Battle) -> Iterable[Action]:
        label = f"Decline: {cost_of_declining(state, battle)}"
        yield Action(cls, "optional", label, {"battle": battle.id})

    def decide_for(self, turn: Turn[NecromundaState], battle: Battle) -> None:
        decline(turn, battle)
